//! Exact solvers and graders for the GA, as coroutines. Costs are evaluations, without that of the first string.
//!
//! Fitness never falls, so E(s) = min (cost + Σ P(y) E(y)) / Σ P(y) over fitter y, in one pass from the top down.
//! Each pass reports one unit of progress a state. A target is a fitness to reach in place of the optimum.

mod bound;
mod constant;
mod forward;
mod grade;
mod lambda;
mod loss;
mod one_fifth;
mod optimum;
mod product;
mod sizes;
mod values;

pub use constant::best_constant;
pub use grade::evaluate;
pub use loss::{loss_by_state, loss_of_choices};
pub use one_fifth::{RuleGrade, one_fifth};
pub use optimum::optimise;
