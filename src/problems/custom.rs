//! Any function of the number of ones s, typed as an expression.

use super::{Family, Problem, Statistic};
use crate::link::Choice;
use crate::mdp::Landscape;
use crate::support::expr::Expr;

/// Keeps sums and differences of fitness values, discounted or not, finite.
const MAX_FITNESS: f64 = 1e150;

pub(super) const FAMILY: Family = Family {
    key: "custom",
    choices: &[
        Choice::new("custom:max(s,n-s)", "TwoMax"),
        Choice::new("custom:if(s==0,n+1,s)", "Trap"),
        Choice::new("custom:if(s<=n-3,s,s-2.5)", "Cliff"),
    ],
    takes_argument: true,
    max_bits: 20_000,
    build,
};

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let expr = Expr::parse(argument, &["n", "s"])?;
    // Adding zero turns −0 into 0, which would otherwise sort apart from it.
    let fitness: Vec<f64> = (0..=n).map(|ones| expr.value(&[n as f64, ones as f64]) + 0.0).collect();
    if let Some(ones) = fitness.iter().position(|value| value.is_nan() || value.abs() > MAX_FITNESS) {
        return Err(format!("the fitness at s = {ones} is not a number between −1e150 and 1e150"));
    }
    let preset = FAMILY.choices.iter().find(|choice| choice.value.strip_prefix("custom:") == Some(argument));
    let name = preset.map_or(argument, |choice| choice.label).to_owned();
    Ok(Problem { name, statistic: Statistic::Ones, landscape: Landscape::new(fitness) })
}
