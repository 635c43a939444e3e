//! Numbers as people read them: grouped thousands, a true minus sign, and never `NaN`.

use crate::support::text::SUPERSCRIPTS;

/// Stands where there is no number.
const MISSING: &str = "–";

/// Five significant digits at most; whole numbers up to a trillion in full.
pub(crate) fn number(value: f64) -> String {
    significant(value, 5)
}

/// At most `digits` significant digits after the whole part, without trailing zeros.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    if !value.is_finite() || value == 0.0 {
        return fixed(value, 0);
    }
    if !(1e-4..1e12).contains(&value.abs()) {
        return scientific(value, digits);
    }
    let decimals = digits as i32 - 1 - libm::log10(value.abs()).floor() as i32;
    without_trailing_zeros(&fixed(value, decimals.max(0) as usize)).to_owned()
}

/// Exactly `decimals` decimals, or powers of ten from a trillion on.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() {
        return MISSING.to_owned();
    }
    if value.is_infinite() {
        return format!("{}∞", sign(value < 0.0));
    }
    if value.abs() >= 1e12 {
        return scientific(value, 4);
    }
    let plain = format!("{:.decimals$}", value.abs());
    let rounds_to_zero = plain.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    let mut text = sign(value < 0.0 && !rounds_to_zero).to_owned();
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text + fraction
}

/// A fraction as a percentage with three significant digits: 0.0756 is `7.56%`.
pub(crate) fn percent(fraction: f64) -> String {
    let suffix = if fraction.is_finite() { "%" } else { "" };
    significant(100.0 * fraction, 3) + suffix
}

/// A count with its noun: `1 step`, `2,000 steps`.
pub(crate) fn count(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count as f64), if count == 1 { "" } else { "s" })
}

/// As [`count`] for several counts: `20 runs` if all are equal, else `5 to 20 runs`.
pub(crate) fn count_range(counts: impl Iterator<Item = u64>, noun: &str) -> Option<String> {
    let counts: Vec<u64> = counts.collect();
    let (&least, &most) = (counts.iter().min()?, counts.iter().max()?);
    let from = if least < most { format!("{} to ", number(least as f64)) } else { String::new() };
    Some(from + &count(most, noun))
}

/// Powers of ten, as in `1.126×10¹⁵`.
pub(crate) fn scientific(value: f64, digits: usize) -> String {
    let plain = format!("{:.*e}", digits.saturating_sub(1), value.abs());
    let Some((mantissa, exponent)) = plain.split_once('e') else {
        return fixed(value, 0);
    };
    let (sign, power) = (sign(value < 0.0), superscript(exponent));
    match without_trailing_zeros(mantissa) {
        "1" => format!("{sign}10{power}"),
        mantissa => format!("{sign}{mantissa}×10{power}"),
    }
}

fn superscript(exponent: &str) -> String {
    exponent.chars().map(|c| SUPERSCRIPTS[c.to_digit(10).unwrap_or(10) as usize]).collect()
}

fn sign(negative: bool) -> &'static str {
    if negative { "−" } else { "" }
}

fn without_trailing_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}
