//! A problem on bit strings as learners meet it.

use std::sync::Arc;

use crate::algorithms::ea::{Process, automatic_actions};
use crate::env::{BitsEnv, Env, ObservationMap, Spaces};
use crate::learn::kind::{MAX_TABLE, Unsupported};
use crate::mdp::{Actions, Objective, Policy};

/// The largest n for a learner. Its policy is graded exactly dozens of times in each repeat.
pub const MAX_LEARNING_BITS: usize = 10_000;

/// What is to be learned, and what the learner observes of it.
#[derive(Clone, Debug)]
pub struct LearningTask {
    pub process: Process,
    /// What it trains on, if that is not the expected time to the optimum.
    pub objective: Option<Objective>,
    pub observations: Arc<ObservationMap>,
    pub spaces: Spaces,
}

impl LearningTask {
    /// With `bins`, the learner sees fitness only in that many bins.
    pub fn new(
        process: &Process,
        actions: &Actions,
        objective: Option<Objective>,
        bins: Option<usize>,
    ) -> Result<Self, Unsupported> {
        if process.n() > MAX_LEARNING_BITS {
            return Err(Unsupported::new("n", format!("must be at most {MAX_LEARNING_BITS} for a learner")));
        }
        let nothing =
            || Unsupported::new("learner", "every state is at the goal, so there is nothing to learn");
        let observations = ObservationMap::new(process, objective, bins).ok_or_else(nothing)?;
        // Continuous rates are counted, and shown, at the nearest of the automatic set.
        let listed = actions
            .list(process.n())
            .or_else(|| automatic_actions(process).list(process.n()))
            .unwrap_or_default();
        let spaces = Spaces {
            continuous: *actions == Actions::Continuous,
            evolution: Some(observations.evolution(process, objective)),
            ..Spaces::new(observations.cells, listed.to_vec())
        };
        if spaces.entries() > MAX_TABLE {
            let entries = spaces.entries();
            let cause =
                format!("states times actions come to {entries}, and a learner's limit is {MAX_TABLE}");
            return Err(Unsupported::new("actions", cause));
        }
        Ok(Self { process: process.clone(), objective, observations: Arc::new(observations), spaces })
    }

    pub fn env(&self, lists_offspring: bool) -> Box<dyn Env> {
        let rewards_gains = matches!(self.objective, Some(Objective::Discounted(_)));
        let (observations, actions) = (self.observations.clone(), &self.spaces.actions);
        Box::new(BitsEnv::new(&self.process, observations, actions, rewards_gains, lists_offspring))
    }

    /// The policy that takes the given action in each cell.
    pub fn policy(&self, by_cell: &[f64]) -> Policy {
        self.observations.policy(&self.process, by_cell)
    }

    /// Stretches the actions learned on a smaller problem over this one's cells.
    ///
    /// It keeps the expected number of flips, since the same rate would flip too many.
    pub fn transfer(&self, smaller: &Self, by_cell: &[f64]) -> Vec<f64> {
        let (operator, cells) = (self.process.operator, self.spaces.cells());
        let stretch = |cell: usize| {
            let action = by_cell[(2 * cell + 1) * by_cell.len() / (2 * cells)];
            operator.action_for(operator.flips_of(action, smaller.process.n()), self.process.n())
        };
        (0..cells).map(stretch).collect()
    }
}
