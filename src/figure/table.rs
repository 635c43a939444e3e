//! A table of text and numbers.

use super::{Style, format};

/// A header and rows. The first cell of a row names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new<S: Into<String>>(columns: impl IntoIterator<Item = S>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Whether a column holds a number, and so is set flush right.
    pub(crate) fn has_numbers(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number { .. })))
    }

    /// The unit that a column's numbers show and their values lack.
    pub(crate) fn unit_of(&self, column: usize) -> &'static str {
        let unit = |row: &Vec<Cell>| {
            if let Some(Cell::Number { unit, .. }) = row.get(column) { Some(*unit) } else { None }
        };
        self.rows.iter().find_map(unit).unwrap_or_default()
    }
}

/// One cell. People see a number's `text`; CSV holds its `value` in full.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Empty,
    Text(String),
    /// The name of a series, shown beside a sample of its line.
    Name(String, Style),
    Number {
        value: f64,
        text: String,
        unit: &'static str,
    },
}

impl Cell {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn name(name: impl Into<String>, style: Style) -> Self {
        Self::Name(name.into(), style)
    }

    /// A number as [`format::number`] writes it.
    pub(crate) fn number(value: f64) -> Self {
        Self::shown_as(value, format::number(value))
    }

    pub(crate) fn fixed(value: f64, decimals: usize) -> Self {
        Self::shown_as(value, format::fixed(value, decimals))
    }

    /// A fraction, shown and exported as a percentage.
    pub(crate) fn percent(fraction: f64) -> Self {
        Self::Number { value: 100.0 * fraction, text: format::percent(fraction), unit: "%" }
    }

    pub(crate) fn shown_as(value: f64, text: impl Into<String>) -> Self {
        Self::Number { value, text: text.into(), unit: "" }
    }

    /// What a reader sees.
    pub(crate) fn shown(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Text(text) | Self::Name(text, _) | Self::Number { text, .. } => text,
        }
    }
}
