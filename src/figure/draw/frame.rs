//! The plotting area: its ranges, its margins, its grid and its labels.

use super::extent::{Extent, cell_edges};
use super::{Align, AxisMap, Point, Scene, Viewport};
use crate::figure::{Figure, Mark, Scale, Series};

/// Room between ticks, in text sizes.
const X_SPACING: f64 = 5.6;
const Y_SPACING: f64 = 3.6;
/// Room beyond the data, as a share of its span.
const PADDING: f64 = 0.04;

/// Both axes of a figure as it was laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub x: AxisMap,
    pub y: AxisMap,
}

impl Frame {
    /// Fills the picture below `top`, less the margins that the labels need.
    pub(super) fn fit(figure: &Figure, viewport: Viewport, top: f64) -> Self {
        let (across, up) = extents(figure);
        let markers_only = figure.series.iter().all(|series| series.mark == Mark::Points);
        let (x_padding, y_padding) = match figure.heat {
            Some(_) => (0.0, 0.0),
            None => (if markers_only { PADDING } else { 0.0 }, PADDING),
        };
        let bottom = (viewport.height - 3.4 * viewport.em).max(top + 1.0);
        let mut y_axis = figure.y.clone();
        if figure.series.iter().any(|series| series.mark == Mark::Bars) && up.low >= 0.0 {
            y_axis.min = y_axis.min.or(Some(0.0));
        }
        let y = AxisMap::spanning(&y_axis, up, y_padding).between(bottom, top);
        let labels = y.ticks(&figure.y, Y_SPACING * viewport.em);
        // A floor under the margin keeps the frame still while a slider changes the labels.
        let widest = labels.iter().map(|tick| viewport.text_width(&tick.1)).fold(2.3 * viewport.em, f64::max);
        let left = widest + 2.1 * viewport.em;
        let right = (viewport.width - 1.4 * viewport.em).max(left + 1.0);
        Self { x: AxisMap::spanning(&figure.x, across, x_padding).between(left, right), y }
    }

    /// Where a point falls, perhaps off the picture.
    pub(super) fn place(&self, x: f64, y: f64) -> Option<Point> {
        self.x.pixel(x).zip(self.y.pixel(y))
    }

    pub(super) fn draw_axes(&self, scene: &mut Scene, figure: &Figure) {
        let viewport = scene.viewport;
        let (em, theme) = (viewport.em, viewport.theme);
        let ((left, right), (bottom, top)) = (self.x.pixels, self.y.pixels);
        for (value, label) in self.y.ticks(&figure.y, Y_SPACING * em) {
            let y = self.y.pixel(value).unwrap_or(bottom);
            scene.stroke(vec![(left, y), (right, y)], theme.grid(), 1.0);
            scene.text(&label, (left - 0.5 * em, y), Align::End, theme.muted_text());
        }
        let line = theme.muted_text().faded(0.6);
        scene.stroke(vec![(left, bottom), (right, bottom)], line, 1.0);
        let mut free_from = 0.0;
        for (value, label) in self.x.ticks(&figure.x, X_SPACING * em) {
            let x = self.x.pixel(value).unwrap_or(left);
            scene.stroke(vec![(x, bottom), (x, bottom + 0.35 * em)], line, 1.0);
            let half = viewport.text_width(&label) / 2.0;
            let centre = x.min(viewport.width - half);
            if centre - half >= free_from {
                scene.text(&label, (centre, bottom + 1.15 * em), Align::Middle, theme.muted_text());
                free_from = centre + half + 0.4 * em;
            }
        }
        let title = |text: &str, (from, to): (f64, f64), room: f64| {
            let text = viewport.shortened(text, room);
            let half = viewport.text_width(&text) / 2.0;
            (text, ((from + to) / 2.0).min(room - half).max(half))
        };
        let (text, x) = title(&figure.x.label, (left, right), viewport.width);
        scene.text(&text, (x, bottom + 2.6 * em), Align::Middle, theme.text());
        let (text, y) = title(&figure.y.label, (top, bottom), viewport.height);
        scene.text(&text, (0.7 * em, y), Align::Upright, theme.text());
    }
}

impl Figure {
    /// Gives each open end of an axis the value that it has now, so that it stays if the data shrinks.
    pub(crate) fn fix_axes(&mut self) {
        let (across, up) = extents(self);
        for (axis, extent, padding) in [(&mut self.x, across, 0.0), (&mut self.y, up, PADDING)] {
            let axis_map = AxisMap::spanning(axis, extent, padding);
            (axis.min, axis.max) = (Some(axis_map.value(0.0)), Some(axis_map.value(1.0)));
        }
    }
}

/// What the x and y axes must span.
fn extents(figure: &Figure) -> (Extent, Extent) {
    let (x_scale, y_scale) = (figure.x.scale, figure.y.scale);
    let (mut across, mut up) = (Extent::EMPTY, Extent::EMPTY);
    if let Some(map) = &figure.heat {
        across.join(Extent::of(&cell_edges(&map.x, x_scale), 1.0, x_scale));
        up.join(Extent::of(&cell_edges(&map.y, y_scale), 1.0, y_scale));
    }
    for series in figure.series.iter().filter(|series| !series.is_empty()) {
        across.join(x_extent(series, x_scale));
        for values in std::iter::once(&series.y).chain(series.interval.iter().flatten()) {
            up.join(Extent::of(&values[..series.len().min(values.len())], series.factor, y_scale));
        }
        if series.mark == Mark::Bars {
            up.include(0.0, y_scale);
        }
    }
    for line in &figure.reference_lines {
        if line.vertical {
            across.include(line.at, x_scale);
        } else {
            up.include(line.at, y_scale);
        }
    }
    (across, up)
}

fn x_extent(series: &Series, scale: Scale) -> Extent {
    let last = series.len() - 1;
    let mut extent = Extent::EMPTY;
    match &series.x {
        Some(x) => extent = Extent::of(&x[..=last], 1.0, scale),
        None => [0, last.min(1), last].iter().for_each(|&x| extent.include(x as f64, scale)),
    }
    if series.mark == Mark::Bars {
        let gap = |a: usize, b: usize| {
            if a == b { 1.0 } else { series.x_at(b) - series.x_at(a) }
        };
        extent.include(series.x_at(0) - gap(0, last.min(1)) / 2.0, scale);
        extent.include(series.x_at(last) + gap(last.saturating_sub(1), last) / 2.0, scale);
    }
    extent
}
