//! Tables as HTML.

use super::swatch::swatch;
use crate::figure::{Cell, Figure, Table};
use crate::web::dom::Node;

/// A figure's data table lists about this many points in all. Its CSV file lists every one.
const ROWS: usize = 600;

/// Fills a scrolling box with the table.
pub fn show(holder: &Node, table: &Table, title: &str) {
    let is_number = |row: &Vec<Cell>, column| matches!(row.get(column), Some(Cell::Number { .. }));
    let class = |column| table.rows.iter().any(|row| is_number(row, column)).then_some("number");
    let classes: Vec<_> = (0..table.columns.len()).map(class).collect();
    let header = Node::new("tr");
    for (column, &class) in table.columns.iter().zip(&classes) {
        let cell = if column.is_empty() { Node::new("td") } else { Node::new("th").attr("scope", "col") };
        header.child(&cell.attr_or_none("class", class).text(column));
    }
    let body = Node::new("tbody");
    for cells in &table.rows {
        let row = Node::new("tr");
        for (index, (cell, &class)) in cells.iter().zip(&classes).enumerate() {
            let node = if index == 0 { Node::new("th").attr("scope", "row") } else { Node::new("td") };
            node.attr_or_none("class", class).text(cell.shown());
            if let Cell::Name(name, style) = cell {
                let _ = node.attr("title", name).0.prepend_with_node_1(&swatch(*style).0);
            }
            row.child(&node);
        }
        body.child(&row);
    }
    let element = Node::new("table").child(&Node::new("thead").child(&header)).child(&body);
    holder.attr("tabindex", "0").attr("role", "group").attr("aria-label", title);
    holder.clear().child(&element);
}

/// A figure's numbers, and whether some are left out.
pub fn data_of(figure: &Figure) -> (Table, bool) {
    let columns = figure.data_columns();
    let mut table = Table::new(["Series"].into_iter().chain(columns.into_iter().flatten()));
    let most = (ROWS / figure.series.len().max(1)).max(60);
    figure.each_datum(most, &mut |datum| {
        let present = columns.iter().zip(datum.numbers).filter(|(column, _)| column.is_some());
        let numbers = present.map(|(_, number)| Cell::number(number));
        table.push([Cell::text(datum.name)].into_iter().chain(numbers));
    });
    let cells = figure.heat.iter().map(|heat| heat.cells.len());
    (table, figure.series.iter().map(|series| series.len()).chain(cells).any(|len| len > most))
}
