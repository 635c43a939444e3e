//! One repeat of a learner: the learner, its environment and their random numbers.

use crate::env::{Env, Environment, Protocol, Spaces, State};
use crate::learn::learner::Learner;
use crate::support::random::{Generator, name_step, stream};

/// The table updates that take about a millisecond.
const SLICE: u64 = 20_000;

/// Names the random numbers of one repeat. Variants of a learner share them, which makes them easier to compare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed {
    pub seed: u64,
    pub learner: &'static str,
    pub repeat: u64,
}

impl Seed {
    pub(crate) fn stream(self, purpose: &str) -> Generator {
        stream(self.seed, &[name_step(self.learner), self.repeat, name_step(purpose)])
    }
}

pub(crate) struct TrainingRun {
    pub learner: Box<dyn Learner>,
    pub environment: Environment,
    seed: Seed,
    random: Generator,
    slice: u64,
}

impl TrainingRun {
    /// `cost` is that of a sample, in table updates.
    pub(crate) fn new(
        learner: Box<dyn Learner>,
        env: Box<dyn Env>,
        spaces: Spaces,
        protocol: Protocol,
        cost: u64,
        seed: Seed,
    ) -> Self {
        Self {
            learner,
            environment: Environment::new(env, spaces, protocol, seed.stream("world")),
            seed,
            random: seed.stream("learner"),
            slice: SLICE.div_ceil(cost),
        }
    }

    /// The samples that take about a millisecond.
    pub(crate) fn slice(&self) -> u64 {
        self.slice
    }

    /// Trains for about a millisecond, but not past `samples`. Says whether it got there.
    pub(crate) fn train_towards(&mut self, samples: u64) -> bool {
        self.environment.allow(samples);
        let stop = samples.min(self.environment.samples() + self.slice);
        self.learner.train(&mut self.environment, stop, &mut self.random);
        self.environment.samples() >= samples
    }

    /// The greedy action in each cell. Ties have random numbers of their own, so asking changes no later step.
    pub(crate) fn greedy(&mut self) -> Vec<f64> {
        let (spaces, mut ties) = (self.environment.spaces(), self.seed.stream("ties"));
        self.learner.conclude(spaces);
        (0..spaces.cells())
            .map(|cell| self.learner.greedy(spaces, State::of(cell), &mut ties).value)
            .collect()
    }
}
