//! The moving peak: the benchmark of the QBEA paper.

mod optimum;
mod problem;

pub(crate) use optimum::{PeakModel, RESOLUTION};
pub(crate) use problem::{EDGE, Landscape, Peak, raises};
