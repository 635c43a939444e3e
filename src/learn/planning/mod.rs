//! Models that learners estimate from their samples, and planning on them.

mod counts;
mod experience;
mod plan;

pub use counts::{Counts, add_scaled};
pub use experience::Experience;
pub use plan::{Criterion, Estimate, PLANS, Plan, destinations};
