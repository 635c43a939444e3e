//! Numbers as people type them: `1e6`, `1 000`, `2,5`, `1/4`.

use crate::support::expr::Expr;
use crate::support::text::shorten;

/// Whether `mark` splits the text as a thousands separator would.
fn is_grouped(text: &str, mark: char) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((head, rest)) = text.trim_start_matches(['-', '+', '−']).split_once(mark) else {
        return false;
    };
    (1..=3).contains(&head.len())
        && digits(head)
        && !head.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && digits(group))
}

fn without_grouping(text: &str, marks: &[char]) -> String {
    let text = text.trim();
    let always = [' ', '_', '\'', '\u{a0}', '\u{202f}'];
    let mark = always.iter().chain(marks).find(|&&mark| is_grouped(text, mark));
    mark.map_or_else(|| text.to_owned(), |&mark| text.replace(mark, ""))
}

/// A finite real number. A decimal comma is a decimal point, unless it could separate thousands.
pub fn parse_number(text: &str) -> Result<f64, String> {
    let several_commas = text.matches(',').count() > 1;
    let plain = without_grouping(text, if several_commas { &[','] } else { &[] });
    if is_grouped(&plain, ',') {
        let (whole, decimal) = (plain.replace(',', ""), plain.replace(',', "."));
        return Err(format!("“{plain}” is ambiguous; write {whole} or {decimal}"));
    }
    let value = Expr::parse(&plain.replace(',', "."), &[]).map(|expr| expr.value(&[]));
    value.ok().filter(|value| value.is_finite()).ok_or_else(|| format!("“{}” is not a number", shorten(text)))
}

/// A whole number from 0 to 2⁶⁴ − 1, read exactly.
pub fn parse_integer(text: &str) -> Result<u64, String> {
    let plain = without_grouping(text, &[',']);
    if let Ok(value) = plain.parse() {
        return Ok(value);
    }
    if is_grouped(&plain, '.') {
        return Err(format!("“{}” is ambiguous; leave out the point", shorten(&plain)));
    }
    let value = parse_number(&plain)?;
    // Beyond 2⁵³ a float no longer tells neighbouring integers apart.
    if value.fract() == 0.0 && (0.0..9_007_199_254_740_992.0).contains(&value) {
        Ok(value as u64)
    } else {
        Err(format!("“{}” does not fit", shorten(text)))
    }
}
