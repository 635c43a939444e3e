//! Models that learners estimate from their samples, and planning on them.

mod counts;
mod experience;
mod plan;

pub(crate) use counts::{Counts, add_scaled};
pub(crate) use experience::Experience;
pub(crate) use plan::{Criterion, Estimate, PLANS, Plan, destinations};
