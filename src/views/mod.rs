//! From a report to figures and tables.
