//! The interface of a learner.

use crate::env::{Action, Environment, Spaces, State};
use crate::support::random::Generator;

/// Something that learns a policy from samples.
pub trait Learner {
    /// Takes one step in the environment and learns from it.
    fn step(&mut self, environment: &mut Environment, random: &mut Generator);

    /// The action that it would now recommend.
    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action;

    /// Called before the policy is graded, for learners that plan only now and then.
    fn conclude(&mut self, _spaces: &Spaces) {}

    /// Its estimate of the value of a state, if it has one.
    fn value(&self, _state: State) -> Option<f64> {
        None
    }

    /// Its estimate of the value of an action, if it has one.
    fn q(&self, _state: State, _action: Action) -> Option<f64> {
        None
    }

    /// Steps until the environment has given `samples` samples in all.
    fn train(&mut self, environment: &mut Environment, samples: u64, random: &mut Generator) {
        while environment.samples() < samples {
            let before = environment.samples();
            self.step(environment, random);
            assert!(environment.samples() > before, "a learner's step must draw a sample");
        }
    }
}
