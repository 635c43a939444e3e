//! A figure: two axes and what lies between them.

use super::{Series, Style, Values};

/// Series, reference lines and at most one heat map, on one pair of axes.
///
/// Any data is safe to draw: a point that is not finite, or not positive on a log axis, is a gap.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order. Series that share a name share one entry of the legend.
    pub series: Vec<Series>,
    pub reference_lines: Vec<ReferenceLine>,
    pub heat: Option<HeatMap>,
    /// The headings of [`Series::further`].
    pub further_columns: Vec<&'static str>,
}

impl Figure {
    pub(crate) fn new(x: Axis, y: Axis) -> Self {
        Self {
            x,
            y,
            series: Vec::new(),
            reference_lines: Vec::new(),
            heat: None,
            further_columns: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub(crate) fn with_all(mut self, series: impl IntoIterator<Item = Series>) -> Self {
        self.series.extend(series);
        self
    }

    /// Adds a labelled horizontal reference line.
    pub(crate) fn level(mut self, label: impl Into<String>, style: Style, y: f64) -> Self {
        self.reference_lines.push(ReferenceLine { label: label.into(), style, at: y, vertical: false });
        self
    }

    /// Adds a labelled vertical reference line.
    pub(crate) fn marker(mut self, label: impl Into<String>, style: Style, x: f64) -> Self {
        self.reference_lines.push(ReferenceLine { label: label.into(), style, at: x, vertical: true });
        self
    }

    /// Whether both draw the same picture. It takes no time for values that they share.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (&self.x, &self.y, &self.reference_lines) == (&other.x, &other.y, &other.reference_lines)
            && self.heat.as_ref().map(|map| &map.colour) == other.heat.as_ref().map(|map| &map.colour)
            && self.series.iter().map(Series::outline).eq(other.series.iter().map(Series::outline))
            && self.arrays().zip(other.arrays()).all(|(own, other)| {
                let bits = |value: &f64| value.to_bits();
                Values::ptr_eq(own, other) || own.iter().map(bits).eq(other.iter().map(bits))
            })
    }

    fn arrays(&self) -> impl Iterator<Item = &Values> {
        let of_series = self
            .series
            .iter()
            .flat_map(|s| s.x.iter().chain([&s.y]).chain(s.interval.iter().flatten()).chain(&s.further));
        of_series.chain(self.heat.iter().flat_map(|map| [&map.x, &map.y, &map.cells]))
    }

    /// Lays a heat map under the series.
    pub(crate) fn heat(mut self, heat: HeatMap) -> Self {
        self.heat = Some(heat);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Linear,
    Log,
}

/// An axis. It spans the data unless an end is given, and then the data is clipped there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub label: String,
    pub scale: Scale,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Whether ticks fall on whole numbers only.
    pub integer: bool,
    /// Written after each tick and read-out, such as `%`.
    pub suffix: &'static str,
    /// On the y axis, values outside this range are drawn at its ends. The data keeps them as they are.
    pub pinned_to: Option<(f64, f64)>,
}

impl Axis {
    pub(crate) fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self { label: label.into(), scale, min: None, max: None, integer: false, suffix: "", pinned_to: None }
    }

    pub(crate) fn linear(label: impl Into<String>) -> Self {
        Self::new(label, Scale::Linear)
    }

    pub(crate) fn log(label: impl Into<String>) -> Self {
        Self::new(label, Scale::Log)
    }

    pub(crate) fn min(mut self, min: f64) -> Self {
        self.min = Some(min);
        self
    }

    pub(crate) fn max(mut self, max: f64) -> Self {
        self.max = Some(max);
        self
    }

    pub(crate) fn pinned_to(mut self, low: f64, high: f64) -> Self {
        self.pinned_to = Some((low, high));
        self
    }

    pub(crate) fn integer(mut self) -> Self {
        self.integer = true;
        self
    }

    /// For values that are already percentages.
    pub(crate) fn percent(mut self) -> Self {
        self.suffix = "%";
        self
    }
}

/// A reference line across the whole figure.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReferenceLine {
    pub label: String,
    pub style: Style,
    pub at: f64,
    pub vertical: bool,
}

/// A grid of cells coloured by value. Cells that are not finite stay blank.
#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    /// The colour bar: its label, scale and, if given, the values at which colours saturate.
    pub colour: Axis,
    /// Centres of the columns, ascending.
    pub x: Values,
    /// Centres of the rows, ascending.
    pub y: Values,
    /// The cell of column `i` and row `j` is `cells[i * y.len() + j]`.
    pub cells: Values,
}

impl HeatMap {
    pub(crate) fn new(
        colour: Axis,
        x: impl Into<Values>,
        y: impl Into<Values>,
        cells: impl Into<Values>,
    ) -> Self {
        Self { colour, x: x.into(), y: y.into(), cells: cells.into() }
    }

    /// The number of cells that have a column, a row and a value.
    pub(super) fn len(&self) -> usize {
        self.cells.len().min(self.x.len() * self.y.len())
    }

    /// The value of a cell, or NaN where there is none.
    pub(super) fn cell(&self, column: usize, row: usize) -> f64 {
        self.cells.get(column * self.y.len() + row).copied().unwrap_or(f64::NAN)
    }
}
