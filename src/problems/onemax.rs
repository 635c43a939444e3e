//! OneMax: the number of ones.

use super::{Family, Problem, Statistic};
use crate::link::Choice;
use crate::mdp::Landscape;

pub(super) const FAMILY: Family = Family {
    key: "onemax",
    choices: &[Choice::new("onemax", "OneMax")],
    takes_argument: false,
    max_bits: 2_000_000,
    build: |n, _| {
        Ok(Problem { name: "OneMax".into(), statistic: Statistic::Ones, landscape: Landscape::rising(n + 1) })
    },
};
