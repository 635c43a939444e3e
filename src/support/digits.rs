//! Decimal commas and grouped thousands.

use super::text::shorten;

/// Marks that group thousands and are never a decimal point.
const SPACERS: [char; 7] = [' ', '_', '\'', '’', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Whether `mark` splits the text as a thousands separator would.
pub(crate) fn is_grouped(text: &str, mark: char) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((head, rest)) = text.trim_start_matches(['-', '+', '−']).split_once(mark) else {
        return false;
    };
    (1..=3).contains(&head.len())
        && digits(head)
        && !head.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && digits(group))
}

/// A lone number with a decimal point and no grouping. Any other text comes back as it is, trimmed.
pub(crate) fn standardise(text: &str) -> Result<String, String> {
    let text = text.trim();
    let number = text.trim_end_matches('%').trim_end();
    let suffix = &text[number.len()..];
    if number.matches(',').count() == 1 && is_grouped(number, ',') {
        let (whole, decimal) = (text.replace(',', ""), text.replace(',', "."));
        return Err(format!("“{}” is ambiguous; write {whole} or {decimal}", shorten(text)));
    }
    // The last point or comma is the decimal one, unless it repeats.
    let decimal = number.rfind(['.', ',']).filter(|&at| number.matches(&number[at..=at]).count() == 1);
    let (whole, fraction) = number.split_at(decimal.unwrap_or(number.len()));
    let grouping = SPACERS.into_iter().chain([',', '.']).find(|&mark| is_grouped(whole, mark));
    let plain = whole.replace(grouping.as_slice(), "") + &fraction.replace(',', ".");
    let is_number = plain.replace('−', "-").parse::<f64>().is_ok() && !number.ends_with(',');
    Ok(if is_number { plain + suffix } else { text.to_owned() })
}

/// Whether the byte `at` is a comma that cannot separate two numbers, as in `0,01` and `1,000`: nobody
/// writes the second with a leading zero.
pub(crate) fn comma_is_in_number(text: &str, at: usize) -> bool {
    let after_digit = text[..at].ends_with(|c: char| c.is_ascii_digit());
    after_digit && matches!(text.as_bytes()[at..], [b',', b'0', b'0'..=b'9', ..])
}
