//! Any function of the number of ones s, typed as an expression.

use super::problem::{Family, Problem};
use crate::support::expr::Expr;

pub(super) const FAMILY: Family = Family {
    key: "custom",
    examples: &["custom:max(s,n-s)", "custom:if(s==0,n+1,s)", "custom:if(s<=n-3,s,s-2.5)"],
    max_bits: 20_000,
    build,
};

/// The names that the examples have in the literature.
const NAMES: [&str; 3] = ["TwoMax", "Trap", "Cliff"];

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let expr = Expr::parse(argument, &["n", "s"])?;
    let example = FAMILY.examples.iter().position(|text| text.strip_prefix("custom:") == Some(argument));
    let name = example.map_or(argument, |index| NAMES[index]);
    Ok(Problem::of_ones(name, n, |ones| expr.value(&[n as f64, ones as f64]))?)
}
