//! Needle: every string is as fit as any other, but for the optimum.

use super::problem::{Family, Problem};

pub(super) const FAMILY: Family = Family {
    key: "needle",
    examples: &["needle"],
    max_bits: 20_000,
    build: |n, _| Ok(Problem::of_ones("Needle", n, |ones| f64::from(ones == n))?),
};
