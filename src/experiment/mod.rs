//! From a link to a report.

pub mod learning;
pub mod peak;
mod study;

pub use study::Study;
