//! OneMax: the number of ones.

use super::problem::{Family, Problem, Statistic};

pub(super) const FAMILY: Family = Family {
    key: "onemax",
    examples: &["onemax"],
    max_bits: 2_000_000,
    build: |n, _| Ok(Problem::maximising("OneMax", n, Statistic::Ones)),
};
