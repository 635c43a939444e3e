//! One repeat of a learner: the learner, its environment and their random numbers.

use super::{Environment, Learner, Recipe, Rules, Spaces, World};
use crate::link::LinkError;
use crate::support::random::{Generator, name_step, stream};

/// The most entries, states times actions, in a learner's table.
pub const MAX_TABLE: u64 = 2_000_000;

/// The most work in one link, in table updates: samples × their cost × repeats, over all learners.
pub const MAX_WORK: f64 = 1e11;

/// The table updates that take about a millisecond.
const SLICE: u64 = 20_000;

/// Names the random numbers of one repeat. Variants of a learner share them, which makes them easier to compare.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub seed: u64,
    pub learner: &'static str,
    pub repeat: u64,
}

impl Seed {
    pub fn stream(self, purpose: &str) -> Generator {
        stream(self.seed, &[name_step(self.learner), self.repeat, name_step(purpose)])
    }
}

pub struct Trainee {
    pub learner: Box<dyn Learner>,
    pub environment: Environment,
    random: Generator,
    slice: u64,
}

impl Trainee {
    pub fn new(recipe: &Recipe, world: Box<dyn World>, spaces: Spaces, rules: Rules, seed: Seed) -> Self {
        Self {
            learner: recipe.make(&spaces),
            environment: Environment::new(world, spaces, rules, seed.stream("world")),
            random: seed.stream("learner"),
            slice: SLICE.div_ceil(recipe.cost),
        }
    }

    /// The samples that take about a millisecond.
    pub fn slice(&self) -> u64 {
        self.slice
    }

    /// Trains for about a millisecond, but not past `samples`. Says whether it got there.
    pub fn work_towards(&mut self, samples: u64) -> bool {
        self.environment.allow(samples);
        let stop = samples.min(self.environment.samples() + self.slice);
        self.learner.train(&mut self.environment, stop, &mut self.random);
        self.environment.samples() >= samples
    }
}

/// Refuses a link whose learners would take hours.
pub fn check_work(work: f64, key: &str) -> Result<(), LinkError> {
    if work > MAX_WORK {
        let cause = format!(
            "the learners would make about {work:.1e} updates over all repeats, and the limit is {MAX_WORK:e}; \
             lower {key} or repeats"
        );
        return Err(LinkError::new(key, cause));
    }
    Ok(())
}
