//! Jump_k: OneMax with a valley of k − 1 states before the optimum.

use super::{Family, Problem, Statistic};
use crate::link::Choice;
use crate::mdp::Landscape;
use crate::support::parse::parse_integer;

pub(super) const FAMILY: Family = Family {
    key: "jump",
    choices: &[Choice::new("jump:2", "Jump, gap 2"), Choice::new("jump:3", "Jump, gap 3")],
    takes_argument: true,
    max_bits: 100_000,
    build,
};

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let gap = parse_integer(argument).ok().filter(|gap| (1..=n as u64).contains(gap));
    let gap =
        gap.ok_or_else(|| format!("the gap K of jump:K must be a whole number from 1 to n = {n}"))? as usize;
    let fitness = |ones: usize| if ones <= n - gap || ones == n { gap + ones } else { n - ones };
    let landscape = Landscape::new((0..=n).map(|ones| fitness(ones) as f64).collect());
    Ok(Problem { name: format!("Jump {gap}"), statistic: Statistic::Ones, landscape })
}
