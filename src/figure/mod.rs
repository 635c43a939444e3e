//! What a view shows, as plain data, and how to draw it on any plotters back end.

mod data;
pub(crate) mod draw;
pub(crate) mod format;
mod panel;
mod plot;
mod series;
mod style;
mod table;

pub(crate) use panel::{Body, Heading, Panel, Tone};
pub(crate) use plot::{Axis, Figure, HeatMap, ReferenceLine, Scale};
pub(crate) use series::{Mark, Series, Values};
pub(crate) use style::{Colour, Style, Theme};
pub(crate) use table::{Cell, Table};

#[cfg(test)]
mod tests;
