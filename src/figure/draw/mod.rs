//! Figure -> [`Scene`] -> any plotters back end.
//!
//! plotters chooses the ticks of linear axes, and draws every shape. Its `ChartContext` and series types are
//! not used, since they give a worse picture. They clamp a point beyond the axis, which bends its line; they hang
//! or panic on ranges that are not finite; their margins do not follow the labels, so the last is cut off; their
//! legend covers the data; and a log axis has no tick at all between 300 and 700.

mod axis_map;
mod clip;
mod extent;
mod frame;
mod heat;
mod legend;
mod marks;
mod paint;
mod readout;
mod reference_lines;
mod scene;
mod thin;

pub(crate) use axis_map::AxisMap;
pub(crate) use extent::Extent;
pub(crate) use frame::Frame;
pub(crate) use paint::{SUBPIXELS, paint};
pub(crate) use readout::Readout;
pub(crate) use scene::{Align, Point, Scene, Shape, Viewport};

use super::Figure;

/// Lays a figure out. The frame maps between its data and the scene's pixels.
pub(crate) fn compose(figure: &Figure, viewport: Viewport) -> (Scene, Frame) {
    let pinned = figure.y.pinned_to.map(|range| Figure {
        series: figure.series.iter().map(|series| series.clamped(range)).collect(),
        ..figure.clone()
    });
    let figure = pinned.as_ref().unwrap_or(figure);
    let mut scene = Scene::new(viewport);
    let colours = figure.heat.as_ref().map(heat::colour_map);
    let top = legend::draw(&mut scene, figure, colours.as_ref());
    let frame = Frame::fit(figure, viewport, top);
    frame.draw_axes(&mut scene, figure);
    if let Some((map, colours)) = figure.heat.as_ref().zip(colours.as_ref()) {
        heat::draw(&mut scene, &frame, map, colours);
    }
    marks::draw(&mut scene, &frame, figure);
    (scene, frame)
}

#[cfg(test)]
mod tests;
