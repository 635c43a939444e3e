//! The target of a temporal-difference update.

use crate::env::{Outcome, State};

/// How a step that stays in its state is valued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Backup {
    /// By the state's value.
    #[default]
    Standard,
    /// By the value of the action itself (Bellemare et al., 2016). An action that never moves then falls far below
    /// the best, where the standard backup leaves it one step's reward behind. Both have the same best actions.
    Consistent,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub gamma: f64,
    pub backup: Backup,
}

impl Target {
    /// r + γ V(s′), with V given by `value` and 0 at the goal. `own` is the value of the action taken.
    #[inline(always)]
    pub(crate) fn of(self, from: State, outcome: Outcome, own: f64, value: impl FnOnce(State) -> f64) -> f64 {
        let future = match outcome.to {
            None => 0.0,
            Some(to) if self.backup == Backup::Consistent && to.cell == from.cell => own,
            Some(to) => value(to),
        };
        outcome.reward + self.gamma * future
    }
}
