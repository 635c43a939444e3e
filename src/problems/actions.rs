//! The ways to write an action set.

use super::Operator;
use crate::{
    link::{Expr, shorten},
    mdp::Actions,
};

/// The most actions in a listed set.
pub const MAX_ACTIONS: usize = 10_000;

/// Reads `auto`, `paper`, `linear:LO:HI:COUNT`, `log:LO:HI:COUNT`, `list:A,B,C`, `continuous` or `all`.
pub fn parse_actions(text: &str, n: usize, operator: Operator) -> Result<Actions, String> {
    let text = text.to_lowercase();
    let (form, rest) = text.split_once(':').unwrap_or((&text, ""));
    let number = |text: &str| Ok::<f64, String>(Expr::parse(text.trim(), &["n"])?.value(&[n as f64]));
    let mut actions = match (form.trim(), rest, operator.takes_rate()) {
        ("continuous", "", true) => return Ok(Actions::Continuous),
        ("all", "", false) => return Ok(Actions::AllFlips),
        ("all", "", true) => return Err("all needs mutation=flips; every rate is continuous".into()),
        (form @ ("continuous" | "paper"), "", false) => {
            return Err(format!("{form} holds rates, but mutation=flips takes flip counts; try all or auto"));
        }
        ("auto", "", _) => automatic(n, operator),
        ("paper", "", _) => (1..=100).map(|step| f64::from(step) / 100.0).collect(),
        ("list", rest, _) => split_list(rest).map(number).collect::<Result<_, _>>()?,
        (form @ ("linear" | "log"), rest, takes_rate) => {
            let parts: Vec<f64> = rest.split(':').map(number).collect::<Result<_, _>>()?;
            let &[low, high, count] = parts.as_slice() else {
                return Err(format!("write {form}:LO:HI:COUNT, as in {form}:1/n:1:20"));
            };
            let grid = grid(form == "log", low, high, count)?;
            if takes_rate { grid } else { grid.into_iter().map(f64::round).collect() }
        }
        _ => {
            let forms = "auto, paper, continuous, all, linear:LO:HI:COUNT, log:LO:HI:COUNT or list:A,B,C";
            return Err(format!("“{}” is not known; it must be {forms}", shorten(&text)));
        }
    };
    if !(1..=MAX_ACTIONS).contains(&actions.len()) {
        return Err(format!("holds {} actions; it must hold from 1 to {MAX_ACTIONS}", actions.len()));
    }
    for action in &mut actions {
        *action = operator.check(*action, n).map_err(|fault| format!("holds {fault}"))?;
    }
    actions.sort_unstable_by(f64::total_cmp);
    actions.dedup();
    Ok(Actions::Listed(actions.into()))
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

fn grid(logarithmic: bool, low: f64, high: f64, count: f64) -> Result<Vec<f64>, String> {
    if count.fract() != 0.0 || !(1.0..=MAX_ACTIONS as f64).contains(&count) {
        return Err(format!("COUNT must be a whole number from 1 to {MAX_ACTIONS}"));
    }
    if !(low.is_finite() && high.is_finite() && low <= high) {
        return Err("LO and HI must be numbers, with LO at most HI".into());
    }
    if logarithmic && low <= 0.0 {
        return Err("LO must be above 0 in a log grid".into());
    }
    if count == 1.0 && low != high {
        return Err("a grid includes both ends, so COUNT must be at least 2".into());
    }
    let last = count as usize - 1;
    let point = |index: usize| match index as f64 / last as f64 {
        _ if index == last => high,
        share if logarithmic => low * libm::pow(high / low, share),
        share => low + (high - low) * share,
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
