//! LeadingOnes: the number of ones before the first zero.

use super::problem::{Family, Problem, Statistic};

pub(super) const FAMILY: Family = Family {
    key: "leadingones",
    examples: &["leadingones"],
    max_bits: 1_000_000,
    build: |n, _| Ok(Problem::maximising("LeadingOnes", n, Statistic::LeadingOnes)),
};
