//! From a file, as NumPy, pandas, R or a spreadsheet writes it, to the compact form.

use super::columns::{Columns, Heading, Index};
use super::json;
use super::rows::{self, Row, is_missing, is_number};
use crate::support::parse::{parse_integer, parse_number};
use crate::support::text::{decode, distinct};

pub const MAX_TABLE_BYTES: usize = 16_000_000;
/// A table's states are below this, so that it fits in a link.
const MAX_STATES: u64 = 100_001;
/// The most policies in a link, tables included.
pub const MAX_POLICIES: usize = 16;

/// A header, which is empty if there is none, and the rows of data under it.
struct Table {
    header: Vec<String>,
    body: Vec<Row>,
}

struct Policy {
    name: String,
    /// By index, each in its shortest exact spelling.
    actions: Vec<Option<String>>,
}

/// Reads delimited text or JSON. A column of names, as in the policy figure's export, makes it several policies.
pub fn compact(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_TABLE_BYTES {
        return Err(format!("it is larger than {MAX_TABLE_BYTES} bytes"));
    }
    let text = decode(bytes);
    let is_json = text.trim_start().starts_with(['[', '{']) && text.trim_end().ends_with([']', '}']);
    let (table, place) = if is_json {
        let mut body = json::rows(text.trim())?;
        (Table { header: body.remove(0).cells, body }, "item")
    } else {
        (Table::find(rows::split(&text))?, "line")
    };
    let columns = Columns::find(&table.header, &table.body)?;
    let policies = table.policies(&columns).map_err(|(line, cause)| format!("{place} {line}: {cause}"))?;
    if policies.iter().flat_map(|policy| policy.actions.iter().flatten()).all(String::is_empty) {
        return Err("it holds no action".into());
    }
    let index = columns.index.map(|index| index.1).filter(|index| *index != Index::State);
    let (mut names, mut written) = (Vec::new(), Vec::new());
    for Policy { name, actions } in policies {
        let name = distinct(&clean_name(&name), |name| names.iter().any(|other| other == name));
        let actions = actions.iter().map(|action| action.as_deref().unwrap_or_default());
        let list = index.map(Index::name).into_iter().chain(actions).collect::<Vec<_>>().join(",");
        let list = list.trim_end_matches(',');
        written.push(if name.is_empty() { list.to_owned() } else { format!("{name}:{list}") });
        names.push(name);
    }
    Ok(written.join(";"))
}

/// A name without the characters that the compact form reserves.
pub fn clean_name(name: &str) -> String {
    name.replace([':', ';', '\n', '\r'], " ").trim().to_owned()
}

impl Table {
    /// Finds the data below any titles and comments.
    fn find(rows: Vec<Row>) -> Result<Self, String> {
        let (comments, mut rows): (Vec<Row>, Vec<Row>) = rows.into_iter().partition(Row::is_comment);
        let is_data = |row: &Row, numbers| row.count_numbers() >= numbers;
        let first = rows
            .iter()
            .position(|row| is_data(row, 2))
            .or_else(|| rows.iter().rposition(|it| is_data(it, 1)));
        let first = first.ok_or("it has no row with an action; save it as CSV")?;
        // A row that holds only a state or a missing value, as an optimal one may, is no header.
        let is_header = |row: &Row| !row.cells.iter().any(|cell| is_number(cell) || is_missing(cell));
        let last_title = rows[..first].iter().rposition(is_header);
        let start = if has_numbered_columns(&rows)? { 1 } else { last_title.map_or(0, |title| title + 1) };
        let mut body = rows.split_off(start);
        let mut header = rows.pop().map(|row| row.cells).or_else(|| commented_header(&comments, &body[0]));
        if let [row] = &body[..]
            && header.is_none()
            && row.width() > 2
        {
            body = row.cells.iter().map(|action| Row::new(row.line, vec![action.clone()])).collect();
        }
        if let Some(header) = &mut header {
            align_row_labels(header, &mut body);
        }
        // A title stands alone above several columns.
        let is_title = |header: &Vec<String>| {
            let mut titles = header.iter().filter(|title| !title.is_empty());
            let is_alone = !header[0].is_empty() && titles.nth(1).is_none();
            is_alone && body[0].count_numbers() > 1 && !matches!(Heading::of(&header[0]), Heading::Index(_))
        };
        Ok(Self { header: header.filter(|header| !is_title(header)).unwrap_or_default(), body })
    }

    /// An error comes with its line.
    fn policies(&self, columns: &Columns) -> Result<Vec<Policy>, (u64, String)> {
        // An unquoted decimal comma would spill into a further column, and its digits must not be lost.
        let last_used = columns.index.map_or(0, |index| index.0).max(columns.action);
        let width = self.header.len().max(last_used + 1);
        let style = NumberStyle {
            has_decimal_commas: self.body.iter().any(|row| row.cell(columns.action).starts_with("0,")),
            is_percent: self.header.get(columns.action).is_some_and(|title| title.contains('%')),
        };
        let mut policies: Vec<Policy> = Vec::new();
        for row in &self.body {
            let name = columns.name.map_or("", |column| row.cell(column));
            // The policy figure also holds the mean actions of simulated rules, which are no policy.
            if name.ends_with("(simulated)") {
                continue;
            }
            let place = policies.iter().position(|policy| policy.name == name).unwrap_or(policies.len());
            if place == policies.len() {
                policies.push(Policy { name: name.to_owned(), actions: Vec::new() });
            }
            let added = if row.width() > width {
                Err(format!("it has more than the {width} columns of the first row"))
            } else if place == MAX_POLICIES {
                Err(format!("a table may hold at most {MAX_POLICIES} policies"))
            } else {
                policies[place].add(row, columns, &style)
            };
            added.map_err(|cause| (row.line, cause))?;
        }
        Ok(policies)
    }
}

impl Policy {
    fn add(&mut self, row: &Row, columns: &Columns, style: &NumberStyle) -> Result<(), String> {
        let word = columns.index.map_or(Index::State, |index| index.1).name();
        let place = match columns.index {
            Some((column, _)) => {
                parse_state(row.cell(column)).map_err(|cause| format!("the {word} {cause}"))?
            }
            None => self.actions.len() as u64,
        };
        if place >= MAX_STATES {
            return Err(format!("a table's states must be below {MAX_STATES}"));
        }
        let action = style.action(row.cell(columns.action)).map_err(|cause| format!("the action {cause}"))?;
        self.actions.resize(self.actions.len().max(place as usize + 1), None);
        match self.actions[place as usize].replace(action) {
            Some(_) => Err(format!("{word} {place} is given twice")),
            None => Ok(()),
        }
    }
}

/// A format such as `%.3f` writes state 1 as `1.000`. Were that a thousand, state 1 would be given twice.
fn parse_state(cell: &str) -> Result<u64, String> {
    parse_integer(cell.strip_suffix(".000").unwrap_or(cell))
}

/// How a column writes its numbers.
struct NumberStyle {
    has_decimal_commas: bool,
    is_percent: bool,
}

impl NumberStyle {
    /// An action in its shortest exact spelling, or nothing where there is none.
    fn action(&self, cell: &str) -> Result<String, String> {
        if cell.is_empty() || is_missing(cell) {
            return Ok(String::new());
        }
        let mut plain = if self.has_decimal_commas { cell.replace(',', ".") } else { cell.to_owned() };
        if self.is_percent && !plain.ends_with('%') {
            plain.push('%');
        }
        Ok(zmij::Buffer::new().format(parse_number(&plain)?).trim_end_matches(".0").to_owned())
    }
}

/// Whether the first row is the header that pandas gives to columns without names: 0, 1 and so on.
fn has_numbered_columns(rows: &[Row]) -> Result<bool, String> {
    let [first, second, ..] = rows else { return Ok(false) };
    let has_index = !is_number(first.cell(0));
    let numbers = first.cells.get(usize::from(has_index)..first.width()).unwrap_or_default();
    if numbers.is_empty() || !numbers.iter().zip(0..).all(|(cell, number)| *cell == number.to_string()) {
        return Ok(false);
    }
    match (has_index, numbers.len()) {
        (true, _) => Ok(is_number(second.cell(0))),
        // pandas writes every real number with a point or an exponent, so it would have written 0.0.
        (false, 1) if second.width() == 1 => {
            let is_real = |row: &Row| row.cell(0).contains(['.', 'e']);
            rows[1..].iter().all(is_real).then_some(true).ok_or_else(|| {
                format!(
                    "line {}: “0” may be a heading or an action; head the column with “action”",
                    first.line
                )
            })
        }
        (false, 1) => Ok(false),
        (false, _) => Ok(parse_number(second.cell(0)) == Ok(0.0) && second.cell(1).contains('.')),
    }
}

/// NumPy writes its header as a comment, with whatever separator the user typed.
fn commented_header(comments: &[Row], first: &Row) -> Option<Vec<String>> {
    let comment = comments.iter().rfind(|comment| comment.line < first.line)?.cells.join(" ");
    let titles =
        comment.split(|c: char| c.is_whitespace() || "#,;".contains(c)).filter(|title| !title.is_empty());
    let titles: Vec<String> = titles.map(str::to_owned).collect();
    let is_known = |title: &String| matches!(Heading::of(title), Heading::Index(_) | Heading::Action);
    (titles.len() == first.width() && titles.iter().any(is_known)).then_some(titles)
}

/// Sets row labels, which have an empty heading or none, apart from the data.
///
/// R's count from 1 and stand in quotes. They are no states, so they go. pandas' count from 0, and may be.
fn align_row_labels(header: &mut Vec<String>, body: &mut [Row]) {
    let counts_from =
        |first: usize| body.iter().zip(first..).all(|(row, label)| row.cell(0) == label.to_string());
    let is_from_r = counts_from(1) && body[0].is_quoted;
    if header.len() + 1 == body[0].width() && (is_from_r || counts_from(0)) {
        header.insert(0, String::new());
    }
    if is_from_r && header[0].is_empty() {
        header.remove(0);
        body.iter_mut().for_each(|row| _ = row.cells.remove(0));
    }
}
