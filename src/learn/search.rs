//! Line 4 of QBEA: the search on the reward function of the present state.

use rand::RngExt;

use crate::env::{Action, Environment, Evaluated, Spaces};
use crate::support::random::{Generator, normal};

/// The share of an evolutionary search's evaluations that go to its first population.
const INITIAL_SHARE: f64 = 0.4;

/// The first mutation strength, as a share of the whole range of actions.
const FIRST_STRENGTH: f64 = 0.2;

/// What a success multiplies the strength by. Four failures undo it: the one-fifth rule.
const GROWTH: f64 = 1.5;

/// How the actions to evaluate are picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Search {
    /// Every action, as in the paper.
    #[default]
    All,
    /// A (1+1) evolution strategy with this many evaluations, from the best of a first population.
    Evolution(u64),
    /// This many uniform draws: the control for `Evolution`.
    Random(u64),
}

impl Search {
    /// The most evaluations in one step.
    pub(crate) fn evaluations(self, spaces: &Spaces) -> u64 {
        match self {
            Self::All => spaces.actions.len() as u64,
            Self::Evolution(count) | Self::Random(count) => count,
        }
    }

    /// Fills `evaluated`. Both budgeted searches start with the `incumbent`, the greedy action.
    #[inline(always)]
    pub(crate) fn run(
        self,
        environment: &mut Environment,
        incumbent: impl FnOnce(&Spaces, &mut Generator) -> Action,
        random: &mut Generator,
        evaluated: &mut Vec<Evaluated>,
    ) {
        evaluated.clear();
        let cell = environment.state().cell;
        let spare = environment.spare_model_calls();
        let (budget, initial) = match self {
            Self::All => return environment.sample_model_for_all(evaluated),
            Self::Evolution(budget) => (budget, (INITIAL_SHARE * budget as f64) as u64),
            Self::Random(budget) => (budget, budget),
        };
        let mut parent = (incumbent(environment.spaces(), random), f64::NEG_INFINITY);
        let mut strength = FIRST_STRENGTH;
        for count in 0..budget.min(spare) {
            let spaces = environment.spaces();
            let action = if count == 0 {
                parent.0
            } else if count < initial {
                spaces.any(cell, random)
            } else {
                let along = spaces.share(cell, parent.0) + strength * normal(random);
                let inside = (0.0..=1.0).contains(&along);
                spaces.along(cell, if inside { along } else { random.random() })
            };
            let outcome = environment.sample_model(action);
            evaluated.push((action, outcome));
            let success = outcome.reward > parent.1;
            if success {
                parent = (action, outcome.reward);
            }
            if count >= initial {
                strength *= if success { GROWTH } else { 1.0 / GROWTH.sqrt().sqrt() };
            }
        }
    }
}
