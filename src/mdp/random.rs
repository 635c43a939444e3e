//! Policies that draw their actions.

use super::landscape::Landscape;
use super::mix::Mix;
use super::model::{Model, Reach};
use super::row::{Row, RowSum};
use super::selection::Selection;
use serde::{Deserialize, Serialize};

/// Who draws an action at random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Random {
    /// Each offspring, from the same mix in every state.
    Offspring(Mix),
    /// Each iteration, from the mix of its state.
    Iteration(Vec<Mix>),
}

impl Random {
    /// The model that follows these draws, and ignores the actions that it is given.
    pub(crate) fn apply<'a>(&'a self, model: &'a dyn Model) -> Box<dyn Model + 'a> {
        match self {
            Self::Offspring(mix) => {
                model.mixing(mix).expect("a mix is for a model whose offspring draw their own flips")
            }
            Self::Iteration(policy) => Box::new(Stochastic { model, policy }),
        }
    }
}

/// A model under a policy that draws one action for each whole iteration.
struct Stochastic<'a> {
    model: &'a dyn Model,
    /// One for each state.
    policy: &'a [Mix],
}

impl Model for Stochastic<'_> {
    fn landscape(&self) -> &Landscape {
        self.model.landscape()
    }

    fn selection(&self) -> Selection {
        self.model.selection()
    }

    fn start(&self) -> &[f64] {
        self.model.start()
    }

    fn start_state(&self) -> Option<usize> {
        self.model.start_state()
    }

    fn row(&self, state: usize, action: f64, log_tolerance: f64, row: &mut Row) {
        let log_tolerance = if self.reach(state, action).is_some() { log_tolerance } else { f64::INFINITY };
        let (mut sum, mut part) = (RowSum::default(), Row::default());
        for &(action, chance) in self.policy[state].parts() {
            self.model.row(state, action, log_tolerance, &mut part);
            sum.add(chance, &part);
        }
        sum.write(row);
        row.add_work(part.take_work());
    }

    fn reach(&self, state: usize, _: f64) -> Option<Reach> {
        Reach::union(self.policy[state].parts().iter().map(|part| self.model.reach(state, part.0)))
    }
}
