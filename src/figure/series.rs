//! One curve, band, set of points or set of bars.

use std::sync::Arc;

use super::Style;

/// Numbers that a figure shares with its report instead of copying.
pub(crate) type Values = Arc<[f64]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Line,
    /// Each value holds from halfway to the point before to halfway to the point after.
    Steps,
    Points,
    Bars,
}

/// Values against ascending x. With no x given, they stand at 0, 1, 2 and so on.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub name: String,
    /// What sets it apart, in data and read-outs, from another series of the same name.
    pub detail: &'static str,
    pub style: Style,
    pub mark: Mark,
    pub x: Option<Values>,
    pub y: Values,
    /// Lower and upper ends at each x: a band around a line, whiskers on points and bars.
    pub interval: Option<[Values; 2]>,
    /// More numbers of each point, which only the data shows. The figure has their headings.
    pub further: Vec<Values>,
    /// Every y and interval is multiplied by this as it is read.
    pub factor: f64,
}

impl Series {
    fn new(name: impl Into<String>, style: Style, mark: Mark, y: impl Into<Values>) -> Self {
        Self {
            name: name.into(),
            detail: "",
            style,
            mark,
            x: None,
            y: y.into(),
            interval: None,
            further: Vec::new(),
            factor: 1.0,
        }
    }

    pub(crate) fn line(name: impl Into<String>, style: Style, y: impl Into<Values>) -> Self {
        Self::new(name, style, Mark::Line, y)
    }

    pub(crate) fn steps(name: impl Into<String>, style: Style, y: impl Into<Values>) -> Self {
        Self::new(name, style, Mark::Steps, y)
    }

    pub(crate) fn points(name: impl Into<String>, style: Style, y: impl Into<Values>) -> Self {
        Self::new(name, style, Mark::Points, y)
    }

    pub(crate) fn bars(name: impl Into<String>, style: Style, y: impl Into<Values>) -> Self {
        Self::new(name, style, Mark::Bars, y)
    }

    /// Gives the x of each value, in ascending order.
    pub(crate) fn at(mut self, x: impl Into<Values>) -> Self {
        self.x = Some(x.into());
        self
    }

    pub(crate) fn detail(mut self, detail: &'static str) -> Self {
        self.detail = detail;
        self
    }

    pub(crate) fn full_name(&self) -> String {
        match self.detail {
            "" => self.name.clone(),
            detail => format!("{} ({detail})", self.name),
        }
    }

    pub(crate) fn within(mut self, low: impl Into<Values>, high: impl Into<Values>) -> Self {
        self.interval = Some([low.into(), high.into()]);
        self
    }

    /// Scales the values without copying them, as for V = −T or for percentages.
    pub(crate) fn times(mut self, factor: f64) -> Self {
        self.factor *= factor;
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.x.as_ref().map_or(self.y.len(), |x| x.len().min(self.y.len()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn x_at(&self, index: usize) -> f64 {
        self.x.as_ref().map_or(index as f64, |x| x[index])
    }

    pub(crate) fn y_at(&self, index: usize) -> f64 {
        self.y[index] * self.factor
    }

    /// The interval at a point, lower end first.
    pub(crate) fn interval_at(&self, index: usize) -> Option<(f64, f64)> {
        let [low, high] = self.interval.as_ref()?;
        let (a, b) = (low.get(index)? * self.factor, high.get(index)? * self.factor);
        Some(if self.factor < 0.0 { (b, a) } else { (a, b) })
    }

    /// The same series with every y, and every end of an interval, moved into a range.
    pub(super) fn clamped(&self, (low, high): (f64, f64)) -> Self {
        let clamp =
            |values: &Values| values.iter().map(|value| (value * self.factor).clamp(low, high)).collect();
        let interval = self.interval.as_ref().map(|ends| ends.each_ref().map(clamp));
        Self { y: clamp(&self.y), interval, factor: 1.0, ..self.clone() }
    }

    /// Everything but the values.
    pub(super) fn outline(&self) -> (&str, Style, Mark, f64, bool, bool) {
        (&self.name, self.style, self.mark, self.factor, self.x.is_some(), self.interval.is_some())
    }

    /// The index of the first point at or beyond `x`.
    pub(super) fn first_from(&self, x: f64) -> usize {
        match &self.x {
            Some(xs) => xs[..self.len()].partition_point(|&each| each < x),
            None => (x.ceil() as usize).min(self.len()),
        }
    }
}
