//! The ways to write an action set.

use super::{MIN_RATE, Operator};
use crate::mdp::Actions;
use crate::support::expr::Expr;
use crate::support::text::shorten;

/// The most actions in a listed set.
pub const MAX_ACTIONS: usize = 20_001;

/// Reads `auto`, `paper`, `continuous`, `all`, or any form of [`parse_grid`].
pub fn parse_actions(text: &str, n: usize, operator: Operator) -> Result<Actions, String> {
    let text = text.trim().to_ascii_lowercase();
    let mut actions = match (text.as_str(), operator.takes_rate()) {
        ("continuous", true) => return Ok(Actions::Continuous),
        ("all", false) => return Ok(Actions::AllFlips),
        ("all", true) => return Err("all needs mutation=flips; every rate is continuous".into()),
        (form @ ("continuous" | "paper"), false) => {
            return Err(format!("{form} holds rates, but mutation=flips takes flip counts; try all or auto"));
        }
        ("auto", _) => automatic(n, operator),
        ("paper", _) => (1..=100).map(|step| f64::from(step) / 100.0).collect(),
        (grid, false) if !grid.starts_with("list") => {
            parse_grid(grid, Some(n))?.into_iter().map(f64::round).collect()
        }
        (grid, _) => parse_grid(grid, Some(n))?,
    };
    for action in &mut actions {
        *action = operator.check(*action, n).map_err(|fault| format!("holds {fault}"))?;
    }
    actions.dedup();
    Ok(Actions::Listed(actions.into()))
}

/// Reads `linear:LO:HI:COUNT`, `log:LO:HI:COUNT` or `list:A,B,C` into distinct finite numbers in rising order.
///
/// The numbers may be expressions, in `n` if there is one.
pub fn parse_grid(text: &str, n: Option<usize>) -> Result<Vec<f64>, String> {
    let (form, rest) = text.split_once(':').unwrap_or((text, ""));
    let number = |text: &str| {
        let value = Expr::parse(text.trim(), n.map(|_| "n").as_slice())?.value(&[n.unwrap_or(0) as f64]);
        if value.is_finite() {
            Ok(value + 0.0)
        } else {
            Err(format!("“{}” is no finite number", shorten(text)))
        }
    };
    let mut values = match form.trim().to_ascii_lowercase().as_str() {
        "list" => split_list(rest).take(MAX_ACTIONS + 1).map(number).collect::<Result<_, _>>()?,
        form @ ("linear" | "log") => {
            let &[low, high, count] = rest.splitn(4, ':').collect::<Vec<_>>().as_slice() else {
                return Err(format!("write {form}:LO:HI:COUNT, as in {form}:0.1:1:10"));
            };
            grid(form == "log", number(low)?, number(high)?, number(count)?)?
        }
        _ => {
            let forms = "auto, paper, continuous, all, linear:LO:HI:COUNT, log:LO:HI:COUNT or list:A,B,C";
            return Err(format!("“{}” is not known; it must be {forms}", shorten(text)));
        }
    };
    if values.is_empty() || values.len() > MAX_ACTIONS {
        let fault = if values.is_empty() { "is empty" } else { "is too long" };
        return Err(format!("the list {fault}; it must hold from 1 to {MAX_ACTIONS} actions"));
    }
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    Ok(values)
}

/// Splits at the commas and semicolons that stand outside brackets.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_i32;
    let separates = move |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && matches!(c, ',' | ';')
    };
    text.split(separates).filter(|item| !item.trim().is_empty())
}

/// `count` points from `low` to `high`, both included, at equal steps or equal ratios.
pub fn grid(logarithmic: bool, low: f64, high: f64, count: f64) -> Result<Vec<f64>, String> {
    if count.fract() != 0.0 || !(1.0..=MAX_ACTIONS as f64).contains(&count) {
        return Err(format!("COUNT must be a whole number from 1 to {MAX_ACTIONS}"));
    }
    if low > high || low.abs().max(high.abs()) > 1e100 {
        return Err("LO must be at most HI, and both within ±1e100".into());
    }
    if logarithmic && low < MIN_RATE {
        return Err("LO must be above 0 (at least 1e-90) in a log grid".into());
    }
    if count == 1.0 && low != high {
        return Err("a grid includes both ends, so COUNT must be at least 2".into());
    }
    let last = count as usize - 1;
    let point = |index: usize| match index {
        0 => low,
        _ if index == last => high,
        _ if logarithmic => (low * libm::pow(high / low, index as f64 / last as f64)).min(high),
        // In this form a grid from −10 to 10 hits 0 exactly.
        _ => ((low * (last - index) as f64 + high * index as f64) / last as f64).clamp(low, high),
    };
    Ok((0..=last).map(point).collect())
}

/// A set that follows n: fine around one flip, where a run spends most of its time, and coarser above.
fn automatic(n: usize, operator: Operator) -> Vec<f64> {
    let bits = n as f64;
    let mut flips = match operator {
        Operator::Standard | Operator::Flips => vec![],
        // These waste no iteration on a copy, so rates below 1/n pay.
        Operator::Resampling | Operator::Shift => vec![0.0, 0.25, 0.5, 0.75],
    };
    let mut next = 1.0_f64;
    while next < bits {
        flips.push(next);
        next = match operator {
            Operator::Flips if next < 8.0 => next + 1.0,
            // On OneMax an even count mostly does worse than its odd neighbours.
            Operator::Flips => 2.0 * (next * 0.6).floor() + 1.0,
            _ if next < 4.0 => next * if n < 20 { 1.06 } else { 1.125 },
            _ if next < 16.0 || n < 40 => next * 1.2,
            _ => next * 1.5,
        };
    }
    flips.push(bits);
    flips.into_iter().map(|flips| operator.action_for(flips, n)).collect()
}
