//! Learners, and the moving peak.

mod kit;
mod updates;
