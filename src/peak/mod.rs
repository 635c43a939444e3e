//! The moving peak: the benchmark of the QBEA paper.

mod optimum;
mod problem;

pub use optimum::{PeakModel, RESOLUTION};
pub use problem::{EDGE, Landscape, Peak, raises};
