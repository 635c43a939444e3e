//! The states that a run visits, from the start upward.

use crate::algorithms::ga::law::{Transition, start};
use crate::algorithms::ga::process::Ga;

/// The chance that a run ever is in each state, known for all states up to the lowest that has not been left.
pub(crate) struct Visits(pub Vec<f64>);

impl Visits {
    pub(crate) fn new(ga: &Ga) -> Self {
        Self(start(ga))
    }

    /// Passes the state's visits on to the states that it is left for.
    pub(crate) fn leave(&mut self, state: usize, law: &Transition) {
        let onward = self.0[state] / law.leave;
        law.row.moves().for_each(|(next, chance)| self.0[next] += onward * chance);
    }
}
