//! Policies as tables: the CSV that users bring, and the compact form that a link holds.
//!
//! The compact form lists the actions from s = 0, joined by commas. Several policies are joined by
//! semicolons, each with its name and a colon in front.

use super::contender::{MAX_POLICIES, ONE_FIFTH};
use crate::problems::Process;
use crate::support::numbers::Numbers;
use crate::support::parse::{parse_integer, parse_number};
use crate::support::text::shorten;

pub const MAX_TABLE_BYTES: usize = 16_000_000;
/// A table's states are below this, so that it fits in a link.
pub const MAX_TABLE_STATES: usize = 100_001;

/// A line of the file, by its number, with its trimmed cells.
type Line = (u64, Vec<String>);

/// Which cell of a line holds what.
struct Columns {
    name: Option<usize>,
    state: usize,
    action: usize,
}

/// Turns CSV with a column of states and a column of actions into the compact form.
///
/// A column of names before them, as in the policy figure's export, makes it several policies.
pub fn compact(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_TABLE_BYTES {
        return Err(format!("it is larger than {MAX_TABLE_BYTES} bytes"));
    }
    let text = &*String::from_utf8_lossy(bytes);
    // The separator is the one that finds the most data at the top; the first wins a tie.
    let data_lines = |separator: &u8| lines(text, *separator).take(200).filter(is_data).count();
    let separator = [b' ', b'|', b',', b';', b'\t'].into_iter().max_by_key(data_lines).unwrap_or(b',');
    let lines: Vec<Line> = lines(text, separator).collect();
    let first = lines
        .iter()
        .position(is_data)
        .ok_or("it has no row with a state and an action; save it as CSV in UTF-8")?;
    // A row that holds only a state, as an optimal one may, is no header.
    let header = lines[..first].iter().rposition(|line| !line.1.iter().any(|cell| is_number(cell)));
    let body = &lines[header.map_or(0, |header| header + 1)..];
    let columns = columns(header.map(|header| lines[header].1.as_slice()), &lines[first].1)?;
    // An unquoted decimal comma would spill into a further column, and its digits must not be lost.
    let width = header.map_or(0, |header| lines[header].1.len()).max(lines[first].1.len());
    let cell = |line: &'_ Line, column: usize| line.1.get(column).cloned().unwrap_or_default();
    let has_decimal_commas = body.iter().any(|line| cell(line, columns.action).starts_with("0,"));

    let mut policies: Vec<(String, Vec<Option<String>>)> = Vec::new();
    for line in body {
        let on_line = |cause: String| format!("line {}: {cause}", line.0);
        let name = columns.name.map(|column| cell(line, column).replace([':', ';'], " ")).unwrap_or_default();
        if name == ONE_FIFTH.label {
            // The policy figure also holds this rule's mean actions, which are no policy.
            continue;
        }
        let state = parse_integer(&cell(line, columns.state))
            .map_err(|cause| on_line(format!("the state {cause}")))?;
        if state >= MAX_TABLE_STATES as u64 {
            return Err(on_line(format!("a table's states must be below {MAX_TABLE_STATES}")));
        }
        if line.1.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(on_line(format!("it has more than the {width} columns of the first row")));
        }
        let action = action(&cell(line, columns.action), has_decimal_commas).map_err(on_line)?;
        let index = policies.iter().position(|policy| policy.0 == name).unwrap_or(policies.len());
        if index == MAX_POLICIES {
            return Err(on_line(format!("a table may hold at most {MAX_POLICIES} policies")));
        } else if index == policies.len() {
            policies.push((name, Vec::new()));
        }
        let actions = &mut policies[index].1;
        actions.resize(actions.len().max(state as usize + 1), None);
        if actions[state as usize].replace(action).is_some() {
            return Err(on_line(format!("state {state} is given twice")));
        }
    }
    let written = policies.into_iter().map(|(name, actions)| {
        let actions: Vec<String> = actions.into_iter().map(Option::unwrap_or_default).collect();
        let actions = actions.join(",").trim_end_matches(',').to_owned();
        if name.is_empty() { actions } else { format!("{name}:{actions}") }
    });
    Ok(written.collect::<Vec<_>>().join(";"))
}

/// The named policies in a link's value, which is in the compact form or, with several lines, CSV.
pub fn read(value: &str, process: &Process) -> Result<Vec<(String, Numbers)>, String> {
    let value = if value.contains(['\n', '\r']) { compact(value.as_bytes())? } else { value.to_owned() };
    let read_one = |text: &str| {
        let named = text.split_once(':').map(|(name, actions)| (format!("table {}", name.trim()), actions));
        let (name, actions) = named.unwrap_or(("table".to_owned(), text));
        let mut cells = actions.split(',').map(str::trim);
        let action = |state: usize| match cells.next().unwrap_or_default() {
            _ if process.landscape().is_optimal(state) => Ok(f64::NAN),
            "" => Err(format!(
                "state {state} is missing; it needs an action in every state that is not optimal"
            )),
            cell => {
                let action = process.operator.check(parse_number(cell)?, process.n());
                action.map_err(|fault| format!("state {state} has {fault}"))
            }
        };
        let actions = (0..=process.n()).map(action).collect::<Result<Numbers, String>>();
        let actions = actions.map_err(|cause| {
            if text.contains(':') { format!("in {}, {cause}", shorten(&name)) } else { cause }
        })?;
        if cells.any(|cell| !cell.is_empty()) {
            return Err(format!("it has states beyond n = {}", process.n()));
        }
        Ok((name, actions))
    };
    let tables: Vec<(String, Numbers)> =
        value.split(';').take(MAX_POLICIES + 1).map(read_one).collect::<Result<_, _>>()?;
    match (1..tables.len()).find(|&index| tables[..index].iter().any(|other| other.0 == tables[index].0)) {
        Some(index) => Err(format!("“{}” is given twice", shorten(&tables[index].0))),
        None => Ok(tables),
    }
}

/// The lines that hold something, less comments.
fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).comment(Some(b'#'));
    // Records of valid text are valid text, and they may have any length, so none fails.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let line = move |record: csv::StringRecord| {
        let cells = record.iter().filter(|cell| separator != b' ' || !cell.is_empty());
        let cells = cells.map(|cell| cell.trim().trim_matches('"').trim_start_matches('\'').to_owned());
        (record.position().map_or(0, csv::Position::line), cells.collect::<Vec<_>>())
    };
    records.map(line).filter(|line| line.1.iter().any(|cell| !cell.is_empty()))
}

fn is_number(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || "+-−.,".contains(c)) && action(cell, true).is_ok()
}

fn is_data(line: &Line) -> bool {
    line.1.iter().filter(|cell| is_number(cell)).count() >= 2
}

fn columns(header: Option<&[String]>, first: &[String]) -> Result<Columns, String> {
    let headed = |words: &[&str]| {
        let has_word = |title: &String| {
            title.to_ascii_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
        };
        let mut found = header.into_iter().flatten().enumerate().filter(|(_, title)| has_word(title));
        found.next().filter(|_| found.next().is_none()).map(|(column, _)| column)
    };
    let state = headed(&["s", "state", "ones", "fitness"]);
    let action = headed(&["action", "rate", "theta", "θ", "Θ", "p", "k", "flips", "probability"]);
    if let (Some(state), Some(action)) = (state, action)
        && state != action
    {
        return Ok(Columns {
            name: headed(&["series", "name", "policy"]).filter(|name| ![state, action].contains(name)),
            state,
            action,
        });
    }
    match (0..first.len()).filter(|&column| !first[column].is_empty()).collect::<Vec<_>>()[..] {
        [left, right] if state == Some(right) || action == Some(left) => {
            Ok(Columns { name: None, state: right, action: left })
        }
        [state, action] => Ok(Columns { name: None, state, action }),
        _ => Err("it has more than two columns; head the two to use with “state” and “action”".into()),
    }
}

/// An action in its shortest exact spelling, or nothing for an empty cell.
fn action(cell: &str, has_decimal_commas: bool) -> Result<String, String> {
    if cell.is_empty() {
        return Ok(String::new());
    }
    let plain = if has_decimal_commas { cell.replace(',', ".") } else { cell.to_owned() };
    let value = match plain.strip_suffix('%') {
        Some(percent) => parse_number(&format!("{}e-2", percent.trim().replace(',', ".")))
            .map_err(|_| format!("“{}” is not a number", shorten(cell))),
        None => parse_number(&plain),
    };
    let value = value.map_err(|cause| format!("the action {cause}"))?;
    Ok(zmij::Buffer::new().format(value).trim_end_matches(".0").to_owned())
}
