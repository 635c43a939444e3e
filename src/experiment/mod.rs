//! From a link to a report.

mod study;

pub use study::Study;
