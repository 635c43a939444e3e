//! Models, action sets and policies: what solvers take and what they return.

mod actions;
mod landscape;
mod mix;
mod model;
mod objective;
mod policy;
mod random;
mod row;
mod rule;
mod selection;
mod tail;

pub use actions::Actions;
pub use landscape::Landscape;
pub use mix::Mix;
pub use model::{Model, Reach};
pub use objective::Objective;
pub use policy::Policy;
pub use random::Random;
pub(crate) use row::RowSum;
pub use row::{Row, dot, sum};
pub use rule::{Success, SuccessRule};
pub use selection::Selection;
pub use tail::{Tail, ln_above};

/// The most work for one result, in nanoseconds on one core: ten minutes.
pub const MAX_WORK: f64 = 600e9;
