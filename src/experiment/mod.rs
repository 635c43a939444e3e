//! From a link to a report.
