//! Random choices among actions.

use super::{Landscape, Model, Reach, Row, Selection};
use crate::Error;
use crate::support::lanes::add_scaled;
use serde::{Deserialize, Serialize};

/// Actions, each with its chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mix(Vec<(f64, f64)>);

impl Mix {
    /// From actions with weights that are not negative. The weights need not add up to 1.
    pub(crate) fn new(weighted: impl IntoIterator<Item = (f64, f64)>) -> Result<Self, Error> {
        let mut weighted: Vec<(f64, f64)> = weighted.into_iter().collect();
        let total: f64 = weighted.iter().map(|part| part.1).sum();
        if weighted.iter().any(|part| part.1 < 0.0) || !(total > 0.0 && total.is_finite()) {
            return Err(Error::Policy("weights must be finite numbers from 0 up, and not all 0".into()));
        }
        weighted.iter_mut().for_each(|part| part.1 /= total);
        weighted.retain(|part| part.1 > 0.0);
        Ok(Self(weighted))
    }

    /// Each action that has a chance, with that chance.
    pub fn parts(&self) -> &[(f64, f64)] {
        &self.0
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(action, chance)| action * chance).sum()
    }
}

/// Who draws an action at random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Random {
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

/// A weighted sum of rows.
#[derive(Default)]
pub(crate) struct RowSum {
    first: usize,
    chances: Vec<f64>,
}

impl RowSum {
    pub fn add(&mut self, weight: f64, row: &Row) {
        let states = row.states();
        if states.is_empty() {
            return;
        } else if self.chances.is_empty() {
            self.first = states.start;
        }
        self.chances.splice(..0, std::iter::repeat_n(0.0, self.first.saturating_sub(states.start)));
        self.first = self.first.min(states.start);
        self.chances.resize(self.chances.len().max(states.end - self.first), 0.0);
        add_scaled(&mut self.chances[states.start - self.first..], weight, row.chances());
    }

    pub fn write(&self, row: &mut Row) {
        row.window(self.first..self.first + self.chances.len()).copy_from_slice(&self.chances);
    }
}
