//! From a report to figures and tables.

pub mod learning;
pub mod peak;
