//! The hyperparameters of the built-in learners.

use super::network::Design;
use super::search::Search;
use super::td::{Backup, Representation, Schedule};

/// One value of each. A learner reads only those that its kind lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hyperparameters {
    pub alpha: Schedule,
    pub epsilon: f64,
    /// The share of exploring steps that stay next to the greedy action.
    pub local: f64,
    pub gamma: f64,
    pub q0: f64,
    pub backup: Backup,
    pub search: Search,
    /// Whether QBEA estimates the next state of an action that it evaluates, and is not told it.
    pub estimates_transitions: bool,
    pub values: Representation,
    /// How many standard errors below the best an action may lie and still be tried.
    pub optimism: f64,
    /// The most samples that a state borrows from its neighbours.
    pub sharing: f64,
    /// The actor's largest step.
    pub stride: f64,
    pub(crate) network: Design,
}
