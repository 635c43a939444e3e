//! What a view shows, as plain data, and how to draw it on any plotters back end.

mod data;
pub mod draw;
pub mod format;
mod panel;
mod plot;
mod series;
mod style;
mod table;

pub use panel::{Body, Heading, Panel, Tone};
pub use plot::{Axis, Figure, HeatMap, ReferenceLine, Scale};
pub use series::{Mark, Series, Values};
pub use style::{Colour, Style, Theme};
pub use table::{Cell, Table};

#[cfg(test)]
mod tests;
