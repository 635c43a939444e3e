//! Cliff_d: OneMax with a drop d states before the optimum, from where it rises again.

use super::problem::{Family, Problem, read_width};

pub(super) const FAMILY: Family = Family {
    key: "cliff",
    examples: &["cliff:3"],
    max_bits: 100_000,
    build: |n, argument| {
        let width = read_width("the width D of cliff:D", argument, n)?;
        let fitness = |ones: usize| ones as f64 - if ones <= n - width { 0.0 } else { width as f64 - 0.5 };
        Ok(Problem::of_ones(&format!("Cliff {width}"), n, fitness)?)
    },
};
