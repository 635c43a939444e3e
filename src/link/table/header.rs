//! Where a table's header and data stand, among titles and comments.

use super::columns::Heading;
use super::rows::{Row, is_missing, is_number};
use crate::support::parse::parse_number;

pub(crate) struct Table {
    /// Empty if there is none.
    pub header: Vec<String>,
    pub body: Vec<Row>,
}

impl Table {
    pub(crate) fn find(rows: Vec<Row>) -> Result<Self, String> {
        let (comments, mut rows): (Vec<Row>, Vec<Row>) = rows.into_iter().partition(Row::is_comment);
        let start = start_of_data(&rows).ok_or("it has no row with an action; save it as CSV")?;
        let mut body = rows.split_off(start);
        let is_column = body.iter().all(|row| row.width() == 1);
        let place = rows.iter().rposition(|row| row.cells.iter().any(|title| is_known(title)));
        let header = match (commented_header(&comments, rows.last(), &body[0]), place) {
            (Some(header), _) => Some(header),
            // In a single column, to skip a line that is no number would shift every state.
            (None, Some(place)) if is_column && rows[place].cell(0).split(' ').count() == 1 => {
                body.splice(..0, rows.split_off(place + 1));
                rows.pop().map(|row| row.cells)
            }
            // A row of units may stand below the header.
            (None, Some(place)) if is_header_of(&rows[place], &body[0]) => {
                Some(rows.swap_remove(place).cells)
            }
            _ if has_numbered_columns(rows.is_empty(), &body)? => Some(body.remove(0).cells),
            _ => rows.pop().map(|row| row.cells),
        };
        let mut header = header.unwrap_or_default();
        if !header.is_empty() {
            align_row_labels(&mut header, &mut body);
        }
        if is_title(&header, &body[0]) {
            header.clear();
        }
        if let [row] = &body[..]
            && header.is_empty()
            && row.width() > 2
        {
            body = row.cells.iter().map(|action| Row::new(row.line, vec![action.clone()])).collect();
        }
        Ok(Self { header, body })
    }
}

/// The row after the last one without values that stands above the first full row of data.
fn start_of_data(rows: &[Row]) -> Option<usize> {
    let pair = rows.iter().position(|row| row.count_numbers() > 1);
    let first = pair.or_else(|| rows.iter().position(|row| row.count_numbers() == 1))?;
    // A row that holds only a state or a missing value, as an optimal one may, is data.
    let has_value = |row: &Row| row.count_numbers() > 0 || pair.is_none() && is_missing(row.cell(0));
    Some(rows[..first].iter().rposition(|row| !has_value(row)).map_or(0, |title| title + 1))
}

fn is_known(title: &str) -> bool {
    matches!(
        Heading::of(title),
        Heading::Index(_) | Heading::Action | Heading::Parameter(_) | Heading::Chance
    )
}

/// Whether the row heads both the states and the actions of a row of data.
fn is_header_of(row: &Row, data: &Row) -> bool {
    row.width() >= data.width() && row.cells.iter().filter(|title| is_known(title)).count() > 1
}

/// A title stands alone above several columns.
fn is_title(header: &[String], data: &Row) -> bool {
    let [first, rest @ ..] = header else { return false };
    let is_alone = !first.is_empty() && rest.iter().all(String::is_empty);
    is_alone && data.count_numbers() > 1 && !matches!(Heading::of(first), Heading::Index(_))
}

/// Whether the first row is the header that pandas gives to columns without names: 0, 1 and so on.
fn has_numbered_columns(is_top: bool, rows: &[Row]) -> Result<bool, String> {
    let [first, second, ..] = rows else { return Ok(false) };
    let numbers = first.cells.get(usize::from(!is_number(first.cell(0)))..first.width()).unwrap_or_default();
    if !is_number(first.cell(0)) {
        let counts =
            numbers.iter().zip(0..).all(|(cell, number)| parse_number(cell) == Ok(f64::from(number)));
        return Ok(!numbers.is_empty() && counts && is_number(second.cell(0)));
    }
    if !is_top || !numbers.iter().zip(0..).all(|(cell, number)| *cell == number.to_string()) {
        return Ok(false);
    }
    // pandas writes every real number with a point or an exponent, so as an action it would have written 0.0.
    let is_real = |cell: &str| cell.contains(['.', 'e']);
    match (first.width(), second.width()) {
        (1, 1) if rows[1..].iter().all(|row| is_real(row.cell(0))) => Ok(true),
        (1, 1) => Err(format!(
            "line {}: “0” may be a heading or an action; head the column with “action”",
            first.line
        )),
        (1, _) => Ok(false),
        _ => Ok(parse_number(second.cell(0)) == Ok(0.0) && is_real(second.cell(1))),
    }
}

/// NumPy writes its header as a comment, with whatever separator the user typed.
fn commented_header(comments: &[Row], title: Option<&Row>, first: &Row) -> Option<Vec<String>> {
    let between = title.map_or(0, |title| title.line)..first.line;
    let comment = comments.iter().rfind(|comment| between.contains(&comment.line))?.cells.join(" ");
    let titles =
        comment.split(|c: char| c.is_whitespace() || "#,;".contains(c)).filter(|title| !title.is_empty());
    let titles: Vec<String> = titles.map(str::to_owned).collect();
    (titles.len() == first.width() && titles.iter().any(|title| is_known(title))).then_some(titles)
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
