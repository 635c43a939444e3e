//! A process that can be acted in, and what an action brings.

use super::{Action, State};
use crate::support::random::Generator;

/// The process behind an [`Environment`](super::Environment). Learners never hold one.
pub trait World {
    /// How many states an episode can be made to start in.
    fn starts(&self) -> usize;

    /// Starts an episode in the `start`-th of those states, or else as the problem itself starts.
    fn restart(&mut self, start: Option<usize>, random: &mut Generator) -> State;

    /// Takes an action.
    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome;

    /// Draws what an action would bring, and stays in the present state.
    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome;

    /// Adds a trial of each of `actions`, the first of which has index `first`. One call for them all is faster.
    fn trials(&mut self, first: usize, actions: &[f64], random: &mut Generator, into: &mut Vec<Evaluated>) {
        let listed = (first..).zip(actions).map(|(index, &value)| Action { index, value });
        into.extend(listed.map(|action| (action, self.trial(action, random))));
    }

    /// The offspring of the last step, where the world is an evolutionary algorithm.
    fn offspring(&self) -> &[Offspring] {
        &[]
    }
}

/// What an action brought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub reward: f64,
    /// The next state, or `None` where the episode has reached its goal.
    pub to: Option<State>,
}

impl Outcome {
    /// Whether it leads out of the cell of `from`.
    #[inline(always)]
    pub fn leaves(&self, from: State) -> bool {
        self.to.is_none_or(|to| to.cell != from.cell)
    }
}

/// An action that was put to the model, and what the model said.
pub type Evaluated = (Action, Outcome);

/// One step of experience.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub from: State,
    /// The action taken: the learner's, unless a sweep or a prior policy dictated another.
    pub action: Action,
    pub outcome: Outcome,
    /// Whether the environment has since started anew, at the goal or at the time cap.
    pub restarted: bool,
}

/// What an evolutionary algorithm knows about one offspring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offspring {
    pub flips: usize,
    /// Its cell if it beats its parent, and else the parent's. The goal is one past the last cell.
    pub cell: usize,
}
