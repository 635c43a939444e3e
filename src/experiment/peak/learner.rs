//! One learner on the moving peak, checked.

use super::settings::read_actions;
use crate::env::{PeakEnv, Protocol, Sampling, Spaces, peak_spaces};
use crate::experiment::learners::{LearnerSpec, read_hyperparameters};
use crate::learn::hyperparameters::Hyperparameters;
use crate::learn::kind::Cost;
use crate::learn::training::{Seed, TrainingRun};
use crate::link::LinkError;
use crate::mdp::Actions;
use crate::peak::Peak;

/// One endless episode, in which only the steps taken count as samples.
const PROTOCOL: Protocol =
    Protocol { sampling: Sampling::Episodes, cap: u64::MAX, warmup: 0, charge_model_calls: false };

pub(crate) struct PeakLearner {
    pub spec: LearnerSpec,
    pub actions: Actions,
    spaces: Spaces,
    hyperparameters: Hyperparameters,
    cost: Cost,
}

impl PeakLearner {
    pub(crate) fn read(spec: LearnerSpec, peak: Peak, steps: u64) -> Result<Self, LinkError> {
        let actions = read_actions(&spec.settings)?;
        let spaces = peak_spaces(peak, &actions);
        let hyperparameters = read_hyperparameters(&spec.settings, &spaces, steps)?;
        let cost = (spec.kind.check)(&hyperparameters, &spaces, &PROTOCOL)?;
        Ok(Self { spec, actions, spaces, hyperparameters, cost })
    }

    /// Its discount, if it has one.
    pub(crate) fn gamma(&self) -> Option<f64> {
        self.spec.kind.hyperparameters.contains(&"gamma").then_some(self.hyperparameters.gamma)
    }

    /// The table updates of one repeat.
    pub(crate) fn work(&self, steps: u64) -> u64 {
        steps * self.cost.per_sample + self.cost.per_repeat + self.spaces.entries()
    }

    pub(crate) fn seed(&self, seed: u64, repeat: u64) -> Seed {
        Seed { seed, learner: self.spec.kind.key, repeat }
    }

    pub(crate) fn start(&self, peak: Peak, seed: Seed) -> TrainingRun {
        let learner = (self.spec.kind.new)(&self.hyperparameters, &self.spaces, &PROTOCOL);
        let env = Box::new(PeakEnv::new(peak));
        TrainingRun::new(learner, env, self.spaces.clone(), PROTOCOL, self.cost.per_sample, seed)
    }
}
