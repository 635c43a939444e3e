//! The learners in environments small enough to work out by hand.

mod planners;
mod tiny;
mod updates;
