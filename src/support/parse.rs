//! Values as people type them: `1e6`, `1 000`, `2,5`, `1/4`, `2%`, or an expression such as `n ln n`.

use super::digits::{is_grouped, standardise};
use super::expr::Expr;
use super::text::shorten;

/// The names that a value may use, each with what it stands for.
pub(crate) type Variables<'a> = &'a [(&'a str, f64)];

/// A finite real number. A decimal comma is a decimal point, unless it could separate thousands.
pub(crate) fn parse_number(text: &str) -> Result<f64, String> {
    parse_number_in(text, &[])
}

/// A whole number from 0 to 2⁶⁴ − 1, read exactly.
pub(crate) fn parse_integer(text: &str) -> Result<u64, String> {
    parse_integer_in(text, &[])
}

/// As [`parse_number`], or an expression in the variables.
pub(crate) fn parse_number_in(text: &str, variables: Variables) -> Result<f64, String> {
    evaluate(text, variables).map(|(value, _)| value)
}

/// As [`parse_integer`], or an expression in the variables, which is rounded to the nearest whole number.
pub(crate) fn parse_integer_in(text: &str, variables: Variables) -> Result<u64, String> {
    let plain = ungroup_count(text)?;
    if let Ok(value) = plain.parse() {
        return Ok(value);
    }
    let (value, uses_variables) = evaluate(&plain, variables)?;
    // 0.07 × 100 is a hair above 7.
    let is_whole = (value - value.round()).abs() <= 1e-14 * value.abs();
    if !is_whole && !uses_variables {
        return Err(format!("“{}” is not a whole number", shorten(text.trim())));
    }
    // Beyond 2⁵³ a float no longer tells neighbouring integers apart.
    if !(0.0..9_007_199_254_740_992.0).contains(&value.round()) {
        return Err(format!("“{}” is out of range", shorten(text.trim())));
    }
    Ok(value.round() as u64)
}

/// The text of a count without its grouping. There `1,000` is a thousand, and `1.000` may well be.
pub(crate) fn ungroup_count(text: &str) -> Result<String, String> {
    let text = text.trim();
    if is_grouped(text, ',') {
        Ok(text.replace(',', ""))
    } else if is_grouped(text, '.') && text.matches('.').count() == 1 {
        let (whole, decimal) = (text.replace('.', ""), text.trim_end_matches('0').trim_end_matches('.'));
        let other = if decimal == text { format!("{text}0") } else { decimal.to_owned() };
        Err(format!("“{text}” is ambiguous; write {whole} or {other}"))
    } else {
        standardise(text)
    }
}

/// The value, and whether it depends on a variable.
fn evaluate(text: &str, variables: Variables) -> Result<(f64, bool), String> {
    let text = text.trim();
    // Tables hold many thousands of plain numbers.
    let (value, uses_variables) = if let Ok(value) = text.parse::<f64>() {
        (value, false)
    } else {
        let (names, values): (Vec<&str>, Vec<f64>) = variables.iter().copied().unzip();
        match Expr::parse(text, &names) {
            Ok(expr) => (expr.value(&values), expr.uses_variables()),
            Err(cause) if !names.is_empty() || text.contains(|c: char| c.is_ascii_digit()) => {
                return Err(cause);
            }
            Err(_) => (f64::NAN, false),
        }
    };
    if !value.is_finite() {
        return Err(format!("“{}” is not a number", shorten(text)));
    }
    // Adding zero turns −0 into 0.
    Ok((value + 0.0, uses_variables))
}
