//! Jump_k: OneMax with a valley of k − 1 states before the optimum.

use super::problem::{Family, Problem};
use crate::support::parse::parse_integer_in;

pub(super) const FAMILY: Family =
    Family { key: "jump", examples: &["jump:2", "jump:3"], max_bits: 100_000, build };

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let gap = parse_integer_in(argument, &[("n", n as f64)]);
    let refusal = format!("the gap K of jump:K must be a whole number from 1 to n = {n}");
    let gap = gap.map_err(|cause| format!("{cause}; {refusal}"))?;
    let gap = (1..=n as u64).contains(&gap).then_some(gap as usize).ok_or(refusal)?;
    let fitness = |ones: usize| if ones <= n - gap || ones == n { gap + ones } else { n - ones };
    Ok(Problem::of_ones(&format!("Jump {gap}"), n, |ones| fitness(ones) as f64)?)
}
