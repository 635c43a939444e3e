//! Learners, which see only samples. [`grade`] trains one of your own and grades it exactly.

mod exploration;
mod fallback;
pub mod hyperparameters;
pub mod kind;
mod learner;
pub mod learners;
pub(crate) mod network;
mod planning;
pub mod search;
pub mod td;
#[cfg(test)]
mod tests;
pub mod training;

pub use crate::env::{Action, Environment, Offspring, Outcome, Sample, Spaces, State};
pub use learner::Learner;
pub use training::grade::grade;
