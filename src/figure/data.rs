//! The numbers behind a figure, one row a point: its CSV file and its table for screen readers.

use super::{Axis, Cell, Figure, HeatMap, Series, Table, Values};

/// x, y, the ends of y's interval, and a heat map's value. NaN stands for "none".
type Numbers = [f64; 5];

const NONE: f64 = f64::NAN;

impl Figure {
    /// The headings of the numbers in a row of data.
    pub(crate) fn data_columns(&self) -> Vec<String> {
        let further = self.further_columns.iter().map(|&heading| heading.to_owned());
        self.headings().into_iter().flatten().chain(further).collect()
    }

    /// Visits the name and numbers of each point, thinned evenly to about `most` a series, ends included.
    pub(crate) fn each_data_row(
        &self,
        most: usize,
        visit: &mut dyn FnMut(&str, &mut dyn Iterator<Item = f64>),
    ) {
        let is_used = self.headings().map(|heading| heading.is_some());
        let mut row = |name: &str, numbers: Numbers, further: &[Values], index: usize| {
            let drawn = numbers.into_iter().zip(is_used).filter(|pair| pair.1).map(|pair| pair.0);
            let value = |column: usize| further.get(column).map_or(NONE, |values| values[index]);
            visit(name, &mut drawn.chain((0..self.further_columns.len()).map(value)));
        };
        for series in &self.series {
            let name = series.full_name();
            thinned(series.len(), most)
                .for_each(|index| row(&name, point(series, index), &series.further, index));
        }
        for line in &self.reference_lines {
            let (x, y) = if line.vertical { (line.at, NONE) } else { (NONE, line.at) };
            row(&line.label, [x, y, NONE, NONE, NONE], &[], 0);
        }
        if let Some(heat) = &self.heat {
            thinned(heat.len(), most).for_each(|index| row(&heat.colour.label, cell(heat, index), &[], 0));
        }
    }

    /// The data in about `rows` rows, and whether some points are left out.
    pub(crate) fn data_table(&self, rows: usize) -> (Table, bool) {
        let most = (rows / self.series.len().max(1)).max(rows / 10);
        let mut table = Table::new(["Series".to_owned()].into_iter().chain(self.data_columns()));
        self.each_data_row(most, &mut |name, numbers| {
            table.push([Cell::text(name)].into_iter().chain(numbers.map(Cell::number)));
        });
        let mut lengths = self.series.iter().map(Series::len).chain(self.heat.iter().map(HeatMap::len));
        (table, lengths.any(|length| length > most))
    }

    fn headings(&self) -> [Option<String>; 5] {
        let heading = |label: &str, axis: &Axis| match axis.suffix {
            "" => label.to_owned(),
            unit => format!("{label} ({unit})"),
        };
        let has_intervals = self.series.iter().any(|series| series.interval.is_some());
        [
            Some(heading(&self.x.label, &self.x)),
            Some(heading(&self.y.label, &self.y)),
            has_intervals.then(|| heading("low", &self.y)),
            has_intervals.then(|| heading("high", &self.y)),
            self.heat.as_ref().map(|heat| heading(&heat.colour.label, &heat.colour)),
        ]
    }
}

fn thinned(len: usize, most: usize) -> impl Iterator<Item = usize> {
    let stride = len.div_ceil(most.max(1)).max(1);
    let last = len.checked_sub(1).filter(|last| last % stride != 0);
    (0..len).step_by(stride).chain(last)
}

fn point(series: &Series, index: usize) -> Numbers {
    let (low, high) = series.interval_at(index).unwrap_or((NONE, NONE));
    [series.x_at(index), series.y_at(index), low, high, NONE]
}

fn cell(heat: &HeatMap, index: usize) -> Numbers {
    let (column, row) = (index / heat.y.len(), index % heat.y.len());
    [heat.x[column], heat.y[row], NONE, NONE, heat.cells[index]]
}
