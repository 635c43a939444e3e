//! The ways to write an action set.

use crate::algorithms::ea::{Process, automatic_actions};
use crate::mdp::Actions;
use crate::mutation::Operator;
use crate::support::digits::comma_is_in_number;
use crate::support::grid::{MAX_ACTIONS, grid};
use crate::support::parse::{Variables, parse_integer_in, parse_number_in, ungroup_count};
use crate::support::text::{shorten, unknown};

const FORMS: [&str; 8] = ["auto", "best", "paper", "continuous", "all", "linear", "log", "list"];

/// Reads `auto`, `paper`, `continuous`, `all`, or any form of [`parse_grid`].
pub(crate) fn parse_actions(text: &str, process: &Process) -> Result<Actions, String> {
    let (n, operator) = (process.n(), process.operator);
    let text = text.trim().to_ascii_lowercase();
    let variables = &[("n", n as f64)];
    let mut actions = match (text.as_str(), operator != Operator::Flips) {
        (form @ ("all" | "paper"), _) if operator == Operator::HeavyTailed => {
            return Err(format!(
                "{form} holds no exponents, which mutation=heavy-tailed takes; try auto or continuous"
            ));
        }
        ("continuous", true) => return Ok(Actions::Continuous),
        ("all", false) => return Ok(Actions::AllFlips),
        ("all", true) => return Err("all needs mutation=flips; every rate is continuous".into()),
        (form @ ("continuous" | "paper"), false) => return Err(holds_rates(form)),
        ("auto", _) => return Ok(automatic_actions(process)),
        ("paper", _) => (1..=100).map(|step| f64::from(step) / 100.0).collect(),
        (text, true) => rates(text, variables, operator)?,
        (text, false) => flip_counts(text, variables)?,
    };
    for action in &mut actions {
        *action = operator.check(*action, n).map_err(|fault| format!("holds {fault}"))?;
    }
    actions.dedup();
    Ok(Actions::Listed(actions.into()))
}

/// Reads `linear:LO:HI:COUNT`, `log:LO:HI:COUNT`, `list:A,B,C` or a bare list into distinct finite numbers in
/// rising order.
pub(crate) fn parse_grid(text: &str, variables: Variables) -> Result<Vec<f64>, String> {
    read_grid(text, variables, &|number| parse_number_in(number, variables))
}

/// The items of a list, which may stand in square or curly brackets.
///
/// Semicolons separate them if there are any, which leaves commas free to be decimal.
pub(crate) fn split_list(text: &str) -> Result<Vec<&str>, String> {
    let text = text.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}']);
    let separator = if text.trim_end().trim_end_matches(';').contains(';') { ';' } else { ',' };
    if separator == ',' && text.match_indices(',').any(|(at, _)| comma_is_in_number(text, at)) {
        return Err(comma_in_number(text));
    }
    let mut depth = 0_i32;
    let separates = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == separator || c == ';')
    };
    let items = text.split(separates).map(str::trim).filter(|item| !item.is_empty());
    Ok(items.take(MAX_ACTIONS + 1).collect())
}

/// Reads `ACTION@WEIGHT`, or an action alone, which weighs 1.
pub(crate) fn parse_weighted(text: &str, variables: Variables) -> Result<(f64, f64), String> {
    let (action, weight) = text.split_once('@').unwrap_or((text, "1"));
    Ok((parse_number_in(action, variables)?, parse_number_in(weight, variables)?))
}

fn rates(text: &str, variables: Variables, operator: Operator) -> Result<Vec<f64>, String> {
    // Standard bit mutation does nothing at rate 0, so `0,1` more likely means a tenth.
    let starts_with_zero = |list: &str| matches!(list.trim().as_bytes(), [b'0', b',', b'1'..=b'9', ..]);
    if operator == Operator::Standard
        && !text.contains(['.', ';'])
        && list_in(text).is_some_and(starts_with_zero)
    {
        return Err(comma_in_number(text));
    }
    parse_grid(text, variables)
}

fn flip_counts(text: &str, variables: Variables) -> Result<Vec<f64>, String> {
    let counts = read_grid(text, variables, &|count| parse_number_in(&ungroup_count(count)?, variables))?;
    let is_rate = |count: &f64| *count > 0.0 && *count < 1.0;
    // A grid from 0 to n may have points below 1; one that starts or ends there was meant as rates.
    if is_rate(&counts[0]) || counts[counts.len() - 1] <= 1.0 && counts.iter().any(is_rate) {
        return Err(holds_rates(&format!("“{}”", shorten(text))));
    }
    Ok(if list_in(text).is_some() { counts } else { counts.into_iter().map(f64::round).collect() })
}

fn read_grid(
    text: &str,
    variables: Variables,
    number: &dyn Fn(&str) -> Result<f64, String>,
) -> Result<Vec<f64>, String> {
    let (form, rest) = text.split_once(':').unwrap_or((text, ""));
    let form = form.trim().to_ascii_lowercase();
    let is_word = form.chars().all(char::is_alphabetic) && number(&form).is_err();
    let mut values = match (form.as_str(), list_in(text)) {
        ("linear" | "log", _) => {
            let &[low, high, count] = rest.splitn(4, ':').collect::<Vec<_>>().as_slice() else {
                return Err(format!("write {form}:LO:HI:COUNT, as in {form}:0.1:1:10"));
            };
            let count = parse_integer_in(count, variables).map_err(|cause| format!("for COUNT, {cause}"))?;
            grid(form == "log", number(low)?, number(high)?, count as f64)?
        }
        (_, Some(list)) if form == "list" || !is_word => {
            split_list(list)?.into_iter().map(number).collect::<Result<_, _>>()?
        }
        _ => {
            let forms =
                "auto, paper, continuous, all, linear:LO:HI:COUNT, log:LO:HI:COUNT, list:A,B,C or best:K";
            return Err(format!("{}; it must be {forms}", unknown(&form, FORMS)));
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

/// What follows `list:`, or the whole text if it names no form.
fn list_in(text: &str) -> Option<&str> {
    match text.split_once(':') {
        Some((form, list)) => form.trim().eq_ignore_ascii_case("list").then_some(list),
        None => Some(text),
    }
}

fn holds_rates(set: &str) -> String {
    format!("{set} holds rates, but mutation=flips takes flip counts; try all, auto or log:1:n:8")
}

fn comma_in_number(text: &str) -> String {
    format!(
        "“{}” is ambiguous: a comma may be part of a number; write decimals as 0.5 and thousands as 1000, \
         or separate the items with semicolons",
        shorten(text)
    )
}
