//! Exact solvers and graders. Each takes a [`Model`].
//!
//! The plain functions run to their end. Those that take a [`crate::support::task::Meter`] do their work in steps.

mod backward;
mod constant;
mod distribution;
mod gain;
pub mod horizon;
mod loss;
pub mod paced;
mod search;
mod staircase;
mod time;
mod value_iteration;

pub use constant::best_constant;
pub use distribution::{Detail, Distribution, QUANTILES, distribution};
pub use loss::{loss_by_state, loss_of_choices};
pub use time::{Evaluation, Failure};
pub use value_iteration::ValueIteration;

use crate::mdp::{Actions, Model, Objective, Policy};
use crate::support::task::complete;
use serde::{Deserialize, Serialize};

/// A policy and its exact run time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub policy: Policy,
    pub evaluation: Evaluation,
}

/// The policy of least expected time, by backward induction.
pub fn optimise(model: &dyn Model, actions: &Actions) -> Solution {
    complete(async |meter| paced::optimise(model, actions, meter).await)
}

/// The best policy for another objective.
pub fn optimise_for(model: &dyn Model, actions: &Actions, objective: Objective) -> Policy {
    complete(async |meter| paced::optimise_for(model, actions, objective, meter).await)
}

/// The exact run time of a policy.
pub fn evaluate(model: &dyn Model, policy: &Policy) -> Evaluation {
    complete(async |meter| paced::evaluate(model, policy, meter).await)
}

/// The exact value of a policy under another objective, from a random start.
pub fn evaluate_for(model: &dyn Model, policy: &Policy, objective: Objective) -> f64 {
    complete(async |meter| paced::evaluate_for(model, policy, objective, meter).await)
}
