//! LeadingOnes: the number of ones before the first zero.

use super::{Family, Problem, Statistic};
use crate::link::Choice;
use crate::mdp::Landscape;

pub(super) const FAMILY: Family = Family {
    key: "leadingones",
    choices: &[Choice::new("leadingones", "LeadingOnes")],
    takes_argument: false,
    max_bits: 1_000_000,
    build: |n, _| {
        let landscape = Landscape::rising(n + 1);
        Ok(Problem { name: "LeadingOnes".into(), statistic: Statistic::LeadingOnes, landscape })
    },
};
