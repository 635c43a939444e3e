//! Comma-separated values: three `#` lines of origin, a header, and numbers in full.

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::Origin;
use crate::figure::{Cell, Figure, Table};

/// A table's cells.
pub fn table(table: &Table, origin: &Origin) -> Vec<u8> {
    let mut sheet = Sheet::new(origin);
    table.columns.iter().for_each(|column| sheet.text(column));
    sheet.end_row();
    for row in &table.rows {
        for cell in row {
            match cell {
                Cell::Number { value, .. } if !value.is_nan() => sheet.number(*value),
                other => sheet.text(other.shown()),
            }
        }
        sheet.end_row();
    }
    sheet.finish()
}

/// Every point of a figure, one to a row, after the name of its series.
pub fn figure(figure: &Figure, origin: &Origin) -> Vec<u8> {
    let columns = figure.data_columns();
    let mut sheet = Sheet::new(origin);
    sheet.text("series");
    columns.iter().flatten().for_each(|column| sheet.text(column));
    sheet.end_row();
    figure.each_datum(usize::MAX, &mut |datum| {
        sheet.text(datum.name);
        let present = columns.iter().zip(datum.numbers).filter(|(column, _)| column.is_some());
        present.for_each(|(_, number)| sheet.number(number));
        sheet.end_row();
    });
    sheet.finish()
}

const IN_MEMORY: &str = "writing to memory cannot fail";

struct Sheet(Writer<Vec<u8>>);

impl Sheet {
    fn new(origin: &Origin) -> Self {
        // Quoting all text keeps it whole where a spreadsheet splits at semicolons or tabs.
        let mut builder = WriterBuilder::new();
        builder.flexible(true).quote_style(QuoteStyle::NonNumeric);
        Self(builder.from_writer(origin.comment('#').into_bytes()))
    }

    fn field(&mut self, field: &str) {
        assert!(self.0.write_field(field).is_ok(), "{IN_MEMORY}");
    }

    fn text(&mut self, text: &str) {
        // A leading apostrophe stops a spreadsheet from running the text as a formula.
        match text.trim_start().starts_with(['=', '+', '-', '@']) {
            true => self.field(&format!("'{text}")),
            false => self.field(text),
        }
    }

    /// The shortest digits that read back exactly; `inf` for infinity, and nothing for no number.
    fn number(&mut self, value: f64) {
        let mut digits = zmij::Buffer::new();
        let digits = if value.is_nan() { "" } else { digits.format(value + 0.0) };
        self.field(digits.strip_suffix(".0").unwrap_or(digits));
    }

    fn end_row(&mut self) {
        assert!(self.0.write_record(None::<&[u8]>).is_ok(), "{IN_MEMORY}");
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_else(|_| unreachable!("{IN_MEMORY}"))
    }
}
