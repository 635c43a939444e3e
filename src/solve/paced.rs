//! The solvers as coroutines, which report their progress to a [`Meter`](crate::support::task::Meter).

pub use super::constant::best_constant;
pub use super::distribution::distribution;
pub use super::loss::{loss_by_state, loss_of_choices};
pub use super::optimum::{evaluate, evaluate_for, optimise, optimise_for};
