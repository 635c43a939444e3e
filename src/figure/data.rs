//! The numbers behind a figure, one row a point: its CSV file and its table for screen readers.

use super::{Figure, HeatMap, Series};

/// One point of a series, cell of a heat map, or reference line. NaN stands for "none".
#[derive(Clone, Copy, Debug)]
pub struct Datum<'a> {
    pub name: &'a str,
    /// In the order of [`Figure::data_columns`], after the name.
    pub numbers: [f64; 5],
}

const NONE: f64 = f64::NAN;

impl Figure {
    /// The heading of each of a [`Datum`]'s numbers, or `None` where this figure has no such number.
    pub fn data_columns(&self) -> [Option<&str>; 5] {
        let intervals = self.series.iter().any(|series| series.interval.is_some());
        [
            Some(&self.x.label),
            Some(&self.y.label),
            intervals.then_some("low"),
            intervals.then_some("high"),
            self.heat.as_ref().map(|heat| heat.colour.label.as_str()),
        ]
    }

    /// Visits the data, thinned evenly to about `most` points a series, ends included.
    pub fn each_datum<'a>(&'a self, most: usize, visit: &mut dyn FnMut(Datum<'a>)) {
        for series in &self.series {
            thinned(series.len(), most).for_each(|index| visit(point(series, index)));
        }
        for rule in &self.rules {
            let (x, y) = if rule.vertical { (rule.at, NONE) } else { (NONE, rule.at) };
            visit(Datum { name: &rule.label, numbers: [x, y, NONE, NONE, NONE] });
        }
        if let Some(heat) = &self.heat {
            thinned(heat.len(), most).for_each(|index| visit(cell(heat, index)));
        }
    }
}

fn thinned(len: usize, most: usize) -> impl Iterator<Item = usize> {
    let stride = len.div_ceil(most.max(1)).max(1);
    let last = len.checked_sub(1).filter(|last| last % stride != 0);
    (0..len).step_by(stride).chain(last)
}

fn point(series: &Series, index: usize) -> Datum<'_> {
    let (low, high) = series.interval_at(index).unwrap_or((NONE, NONE));
    let numbers = [series.x_at(index), series.y_at(index), low, high, NONE];
    Datum { name: &series.name, numbers }
}

fn cell(heat: &HeatMap, index: usize) -> Datum<'_> {
    let (column, row) = (index / heat.y.len(), index % heat.y.len());
    let numbers = [heat.x[column], heat.y[row], NONE, NONE, heat.cells[index]];
    Datum { name: &heat.colour.label, numbers }
}
