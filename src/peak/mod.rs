//! The moving peak: the benchmark of the QBEA paper.

mod optimum;
mod world;

pub use optimum::{Optimum, PeakModel, RESOLUTION};
pub use world::{EDGE, Landscape, Peak, PeakWorld, landscape_of, raises};
