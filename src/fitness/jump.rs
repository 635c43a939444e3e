//! Jump_k: OneMax with a valley of k − 1 states before the optimum.

use super::problem::{Family, Problem, read_width};

pub(super) const FAMILY: Family =
    Family { key: "jump", examples: &["jump:2", "jump:3"], max_bits: 100_000, build };

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let gap = read_width("the gap K of jump:K", argument, n)?;
    let fitness = |ones: usize| if ones <= n - gap || ones == n { gap + ones } else { n - ones };
    Ok(Problem::of_ones(&format!("Jump {gap}"), n, |ones| fitness(ones) as f64)?)
}
