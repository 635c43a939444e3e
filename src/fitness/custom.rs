//! Any function of the number of ones s, typed as an expression.

use super::problem::{Family, Problem};
use crate::support::expr::Expr;

pub(super) const FAMILY: Family =
    Family { key: "custom", examples: &["custom:floor(s/3)"], max_bits: 20_000, build };

fn build(n: usize, argument: &str) -> Result<Problem, String> {
    let expr = Expr::parse(argument, &["n", "s"])?;
    Ok(Problem::of_ones(argument, n, |ones| expr.value(&[n as f64, ones as f64]))?)
}
