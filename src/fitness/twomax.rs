//! TwoMax: the number of ones or of zeros, whichever is greater.

use super::problem::{Family, Problem};

pub(super) const FAMILY: Family = Family {
    key: "twomax",
    examples: &["twomax"],
    max_bits: 20_000,
    build: |n, _| Ok(Problem::of_ones("TwoMax", n, |ones| ones.max(n - ones) as f64)?),
};
