//! Policies as tables: the files that users bring, and the compact form that a link holds.
//!
//! The compact form lists the actions from s = 0, joined by commas. A first cell of `distance` or `fitness`
//! says that they are listed by that number instead. Several policies are joined by semicolons, each with its
//! name and a colon in front.

mod columns;
mod file;
mod header;
mod json;
mod rows;

pub use file::{MAX_POLICIES, MAX_TABLE_BYTES, compact};

use crate::problems::Process;
use crate::support::numbers::Numbers;
use crate::support::parse::parse_number;
use crate::support::text::{distinct, shorten};
use columns::Index;
use file::clean_name;

/// Adds a file's policies to a link's value. One that has no name of its own takes the file's.
pub fn append(value: Option<&str>, file_name: &str, text: &str) -> Result<String, String> {
    let mut value = value.map(in_compact_form).transpose()?.unwrap_or_default();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    for (name, actions) in policies(&compact(text)?) {
        let is_taken = |name: &str| policies(&value).any(|policy| policy.0 == Some(name));
        let name = distinct(&clean_name(name.unwrap_or(stem)), is_taken);
        value += &format!("{}{name}:{actions}", if value.is_empty() { "" } else { ";" });
    }
    Ok(value)
}

/// The named policies in a link's value, which is in the compact form or is the text of a file.
pub fn read(value: &str, process: &Process) -> Result<Vec<(String, Numbers)>, String> {
    let mut tables: Vec<(String, Numbers)> = Vec::new();
    for (name, actions) in policies(&in_compact_form(value)?).take(MAX_POLICIES + 1) {
        let full_name = name.map_or("table".to_owned(), |name| format!("table {name}"));
        let actions = read_actions(actions, process).map_err(|cause| match name {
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

fn read_actions(list: &str, process: &Process) -> Result<Numbers, String> {
    let (n, landscape) = (process.n(), process.landscape());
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
    let action = |state: usize| {
        let place = if index == Index::Distance { n - state } else { state };
        match cells.get(place).copied().unwrap_or_default() {
            _ if landscape.is_optimal(state) => Ok(f64::NAN),
            "" => Err(format!(
                "{word} {place} is missing; with n = {n} it needs an action in every state from 0 that is not \
                 optimal"
            )),
            cell => {
                let action = process.operator.check(parse_number(cell)?, n);
                action.map_err(|fault| format!("{word} {place} has {fault}"))
            }
        }
    };
    (0..=n).map(action).collect()
}

#[cfg(test)]
mod tests;
