//! Plateau_k: OneMax with k equally fit states before the optimum.

use super::problem::{Family, Problem, read_width};

pub(super) const FAMILY: Family = Family {
    key: "plateau",
    examples: &["plateau:3"],
    max_bits: 100_000,
    build: |n, argument| {
        let width = read_width("the width K of plateau:K", argument, n)?;
        let fitness = |ones: usize| (if ones == n { n } else { ones.min(n - width) }) as f64;
        Ok(Problem::of_ones(&format!("Plateau {width}"), n, fitness)?)
    },
};
