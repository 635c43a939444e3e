//! Policies as tables: the files that users bring, and the compact form that a link holds.
//!
//! The compact form lists the actions from s = 0, joined by commas. A first cell of `distance` or `fitness`
//! says that they are listed by that number instead. Several policies are joined by semicolons, each with its
//! name and a colon in front. The parameters of an action that has several are joined by `|`, and so are
//! the actions that a stochastic policy draws from, each as `ACTION@WEIGHT`.

mod columns;
mod file;
mod header;
mod json;
mod rows;

pub(crate) use file::{MAX_POLICIES, MAX_TABLE_BYTES, compact};

use super::actions::parse_weighted;
use crate::mdp::{Landscape, Policy};
use crate::support::parse::parse_number;
use crate::support::text::{distinct, shorten};
use columns::Index;
use file::clean_name;

/// Adds a file's policies to a link's value. One that has no name of its own takes the file's.
pub(crate) fn append(value: Option<&str>, file_name: &str, text: &str) -> Result<String, String> {
    let mut value = value.map(in_compact_form).transpose()?.unwrap_or_default();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    for (name, actions) in policies(&compact(text)?) {
        let is_taken = |name: &str| policies(&value).any(|policy| policy.0 == Some(name));
        let name = distinct(&clean_name(name.unwrap_or(stem)), is_taken);
        value += &format!("{}{name}:{actions}", if value.is_empty() { "" } else { ";" });
    }
    Ok(value)
}

/// Says what is wrong with the parameters of an action, if anything.
type Check<'a> = &'a dyn Fn(&mut [f64]) -> Result<(), String>;

/// Makes a stochastic policy from each state's actions and weights.
type Draw<'a> = &'a dyn Fn(&[Vec<(f64, f64)>]) -> Result<Policy, String>;

/// The named policies in a link's value, which is in the compact form or is the text of a file.
pub(crate) fn read(
    value: &str,
    landscape: &Landscape,
    check: Check,
    draw: Draw,
) -> Result<Vec<(String, Policy)>, String> {
    let mut tables: Vec<(String, Policy)> = Vec::new();
    for (name, actions) in policies(&in_compact_form(value)?).take(MAX_POLICIES + 1) {
        let full_name = name.map_or("table".to_owned(), |name| format!("table {name}"));
        let actions = read_actions(actions, landscape, check, draw).map_err(|cause| match name {
            Some(_) => format!("in {}, {cause}", shorten(&full_name)),
            None => cause,
        })?;
        if tables.iter().any(|table| table.0 == full_name) {
            return Err(format!("“{}” is given twice", shorten(&full_name)));
        }
        tables.push((full_name, actions));
    }
    Ok(tables)
}

fn in_compact_form(value: &str) -> Result<String, String> {
    let is_file =
        value.contains(['\n', '\r']) || value.starts_with(['[', '{']) && value.ends_with([']', '}']);
    if is_file { compact(value) } else { Ok(value.to_owned()) }
}

/// The name, if any, and the list of each policy in the compact form.
fn policies(value: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let policies = value.split(';').filter(|text| !text.is_empty());
    policies.map(|text| text.split_once(':').map_or((None, text), |(name, list)| (Some(name.trim()), list)))
}

fn read_actions(list: &str, landscape: &Landscape, check: Check, draw: Draw) -> Result<Policy, String> {
    let n = landscape.states() - 1;
    let mut cells: Vec<&str> = list.split(',').map(str::trim).collect();
    let index = Index::ALL.into_iter().find(|index| index.name() == cells[0]);
    let index = index.inspect(|_| _ = cells.remove(0)).unwrap_or(Index::State);
    let word = index.name();
    if index == Index::Fitness && (0..=n).any(|state| landscape.fitness(state) != state as f64) {
        return Err(
            "it lists actions by fitness, which on this problem is not the state; list them by state".into(),
        );
    }
    if cells.iter().skip(n + 1).any(|cell| !cell.is_empty()) {
        return Err(format!("it goes on to {word} {}, beyond n = {n}", cells.len() - 1));
    }
    let place = |state: usize| if index == Index::Distance { n - state } else { state };
    let cell = |state: usize| match cells.get(place(state)).copied().unwrap_or_default() {
        _ if landscape.is_optimal(state) => Ok(None),
        "" => Err(format!(
            "{word} {} is missing; with n = {n} it needs an action in every state from 0 that is not optimal",
            place(state)
        )),
        cell => Ok(Some(cell)),
    };
    if list.contains('@') {
        let parts = |state| {
            cell(state)?
                .into_iter()
                .flat_map(|cell| cell.split('|'))
                .map(|part| parse_weighted(part, &[]))
                .collect()
        };
        return draw(&(0..=n).map(parts).collect::<Result<Vec<_>, String>>()?);
    }
    let count = cells.iter().map(|cell| cell.split('|').count()).max().unwrap_or(1);
    let action = |state: usize| {
        let (Some(cell), place) = (cell(state)?, place(state)) else { return Ok(vec![f64::NAN; count]) };
        let mut action: Vec<f64> = cell.split('|').map(parse_number).collect::<Result<_, _>>()?;
        if action.len() < count {
            return Err(format!("{word} {place} lacks a parameter"));
        }
        check(&mut action).map(|()| action).map_err(|fault| format!("{word} {place} has {fault}"))
    };
    let actions: Vec<Vec<f64>> = (0..=n).map(action).collect::<Result<_, _>>()?;
    Ok(Policy::of_parameters(
        (0..count).map(|parameter| actions.iter().map(|action| action[parameter]).collect()),
    ))
}

#[cfg(test)]
mod tests;
