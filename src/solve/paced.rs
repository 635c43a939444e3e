//! The solvers as coroutines, which report their progress to a [`Meter`](crate::support::task::Meter).

pub(crate) use super::constant::best_constant;
pub(crate) use super::distribution::distribution;
pub(crate) use super::loss::{loss_by_state, loss_of_choices};
pub(crate) use super::optimum::{evaluate, evaluate_for, optimise, optimise_for};
