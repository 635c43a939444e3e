//! The (1+(λ,λ)) GA on real bit strings, as an environment. A step's reward is minus its evaluations.

use std::sync::Arc;

use super::core::{Env, Outcome};
use super::observation::ObservationMap;
use super::spaces::{Action, State};
use crate::algorithms::ga::{self, Algorithm, Ga, Operators};
use crate::support::random::Generator;

pub(crate) struct GaEnv {
    algorithm: Algorithm,
    start: Option<usize>,
    observations: Arc<ObservationMap>,
    /// One for each listed action.
    operators: Vec<Operators>,
}

impl GaEnv {
    pub(crate) fn new(ga: &Ga, observations: Arc<ObservationMap>, actions: &[ga::Action]) -> Self {
        let operators = actions.iter().map(|&action| Operators::new(ga, action)).collect();
        Self { algorithm: Algorithm::new(ga), start: ga.start, observations, operators }
    }
}

impl Env for GaEnv {
    fn starts(&self) -> usize {
        self.observations.starts.len()
    }

    fn reset(&mut self, start: Option<usize>, random: &mut Generator) -> State {
        self.observations
            .reset(start, random, |state, random| self.algorithm.restart(state.or(self.start), random))
    }

    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let outcome = self.trial(action, random);
        self.algorithm.accept();
        outcome
    }

    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let mut evaluations = 0_u32;
        let state = self.algorithm.propose(&self.operators[action.index], random, |_| evaluations += 1);
        Outcome { reward: -f64::from(evaluations), to: self.observations.observe(state) }
    }
}
