//! Learners, and the moving peak.

mod challenges;
mod input;
mod kit;
mod panels;
mod peak;
mod planners;
mod targets;
mod updates;
