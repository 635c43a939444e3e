//! What sets the action during a run.

use crate::algorithms::Mutation;
use crate::algorithms::ea::Process;
use crate::mdp::Policy;

/// A success multiplies the EA's rate by this, or divides the GA's λ, and four failures undo that.
pub(super) const SUCCESS_FACTOR: f64 = 1.5;
pub(super) const FAILURES_PER_SUCCESS: usize = 4;

#[derive(Clone, Debug)]
pub enum Control {
    Policy(Policy),
    /// The one-fifth success rule: a rate from 1/n up to 1/2, or a λ from 1 up to n. No state decides it.
    OneFifth,
}

/// A [`Control`] at work.
pub(super) struct Controller<'a> {
    control: &'a Control,
    process: &'a Process,
    /// The actions that the rule can reach, or the policy's last action in each state.
    prepared: Vec<Option<(f64, Mutation)>>,
    level: usize,
}

impl<'a> Controller<'a> {
    pub fn new(control: &'a Control, process: &'a Process) -> Self {
        let (n, operator) = (process.n(), process.operator);
        let prepared = match control {
            Control::Policy(_) => vec![None; (n + 1).min(1 << 14)],
            Control::OneFifth => {
                let ratio = libm::pow(SUCCESS_FACTOR, 1.0 / FAILURES_PER_SUCCESS as f64);
                let levels = std::iter::successors(Some(1.0), |flips| {
                    Some(flips * ratio).filter(|&flips| flips <= n as f64 / 2.0)
                });
                let actions = levels.map(|flips| operator.action_for(flips, n));
                actions.map(|action| Some((action, Mutation::new(operator, n, action)))).collect()
            }
        };
        Self { control, process, prepared, level: 0 }
    }

    pub fn restart(&mut self) {
        self.level = 0;
    }

    /// The action after `elapsed` iterations, ready to draw from, and whether it holds until the next success.
    #[inline]
    pub fn next(&mut self, state: usize, elapsed: u64) -> (f64, Mutation, bool) {
        let (slot, action, holds) = match self.control {
            Control::Policy(policy) => (
                state % self.prepared.len(),
                Some(policy.at(elapsed)[state]),
                elapsed >= policy.initial_steps.len() as u64,
            ),
            Control::OneFifth => (self.level, None, self.level == 0),
        };
        let (action, mutation) = match self.prepared[slot] {
            Some(prepared) if action.is_none_or(|action| action == prepared.0) => prepared,
            _ => {
                let action = action.unwrap_or_default();
                *self.prepared[slot]
                    .insert((action, Mutation::new(self.process.operator, self.process.n(), action)))
            }
        };
        (action, mutation, holds)
    }

    #[inline]
    pub fn observe(&mut self, improved: bool) {
        self.level = if improved {
            (self.level + FAILURES_PER_SUCCESS).min(self.prepared.len() - 1)
        } else {
            self.level.saturating_sub(1)
        };
    }
}
