//! The bit-string problem that learners are set.

use super::bits::Sight;
use super::{MAX_TABLE, Spaces};
use crate::link::LinkError;
use crate::mdp::{Actions, Objective};
use crate::problems::{Process, parse_actions};

/// The largest n for a learner. Its policy is graded exactly dozens of times in each repeat.
pub const MAX_LEARNING_BITS: usize = 10_000;

/// A default budget makes at most this many offspring.
const LARGEST_DEFAULT: u64 = 100_000_000;

/// What is to be learned: the algorithm, its actions, and any objective but expected time.
#[derive(Clone, Debug)]
pub struct Subject {
    pub process: Process,
    pub actions: Actions,
    pub objective: Option<Objective>,
}

/// Gives the same subject at another n.
pub type Resize<'a> = &'a dyn Fn(usize) -> Result<Subject, LinkError>;

impl Subject {
    /// The objective, if learners train on it. With a fixed budget they train on expected time.
    pub fn trained_objective(&self) -> Option<Objective> {
        self.objective.filter(|objective| !matches!(objective, Objective::Budget(_)))
    }

    /// What a learner sees and may do. Continuous rates are counted, and shown, at the nearest of `auto`.
    pub(super) fn survey(&self, bins: Option<usize>) -> Result<(Sight, Spaces), LinkError> {
        let Self { process, actions, .. } = self;
        if process.n() > MAX_LEARNING_BITS {
            return Err(LinkError::new("n", format!("must be at most {MAX_LEARNING_BITS} for a learner")));
        }
        let nothing =
            || LinkError::new("learner", "every state is at the goal, so there is nothing to learn");
        let sight = Sight::new(process, self.objective, bins).ok_or_else(nothing)?;
        let automatic = || parse_actions("auto", process.n(), process.operator).ok()?.list(process.n());
        let listed = actions.list(process.n()).or_else(automatic).unwrap_or_default();
        let spaces = Spaces {
            continuous: *actions == Actions::Continuous,
            ..Spaces::new(sight.cells, listed.to_vec())
        };
        if spaces.entries() > MAX_TABLE {
            let cause = format!(
                "states times actions come to {}, and a learner's limit is {MAX_TABLE}",
                spaces.entries()
            );
            return Err(LinkError::new("actions", cause));
        }
        Ok((sight, spaces))
    }

    pub(super) fn default_budget(&self, effort: u64) -> u64 {
        let n = self.process.n().max(20) as u64;
        (effort * n * n).min(LARGEST_DEFAULT / u64::from(self.process.offspring)).max(1)
    }
}
