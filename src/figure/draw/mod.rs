//! Figure -> [`Scene`] -> any plotters back end.
//!
//! Ranges, ticks, clipping and thinning are all settled in the scene, so that plotters only ever
//! sees a modest number of finite shapes inside the picture.

mod clip;
mod extent;
mod frame;
mod heat;
mod legend;
mod marks;
mod paint;
mod readout;
mod ruler;
mod rules;
mod scene;
mod thin;

pub use extent::Extent;
pub use frame::Frame;
pub use paint::{SUBPIXELS, paint};
pub use readout::{Reading, Readout};
pub use ruler::Ruler;
pub use scene::{Align, Look, Point, Scene, Shape};

use super::Figure;

/// Lays a figure out. The frame maps between its data and the scene's pixels.
pub fn compose(figure: &Figure, look: Look) -> (Scene, Frame) {
    let pinned = figure.y.pinned_to.map(|range| Figure {
        series: figure.series.iter().map(|series| series.clamped(range)).collect(),
        ..figure.clone()
    });
    let figure = pinned.as_ref().unwrap_or(figure);
    let mut scene = Scene::new(look);
    let colours = figure.heat.as_ref().map(heat::colour_ruler);
    let top = legend::draw(&mut scene, figure, colours.as_ref());
    let frame = Frame::fit(figure, look, top);
    frame.draw_axes(&mut scene, figure);
    if let Some((map, colours)) = figure.heat.as_ref().zip(colours.as_ref()) {
        heat::draw(&mut scene, &frame, map, colours);
    }
    marks::draw(&mut scene, &frame, figure);
    (scene, frame)
}

#[cfg(test)]
mod tests;
