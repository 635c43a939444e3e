//! Trap: OneMax, but the string of zeros is the optimum.

use super::problem::{Family, Problem};

pub(super) const FAMILY: Family = Family {
    key: "trap",
    examples: &["trap"],
    max_bits: 20_000,
    build: |n, _| Ok(Problem::of_ones("Trap", n, |ones| (if ones == 0 { n + 1 } else { ones }) as f64)?),
};
