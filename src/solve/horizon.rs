//! Finite-horizon dynamic programming, for processes whose states recur.
//!
//! It finds the optimum of the moving peak from its true laws, and a learner's plan from its counts.

use crate::mdp::dot;

/// An action open in one state.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub action: f64,
    pub reward: f64,
    /// The chances of the next state are those of `first`, `first + 1` and so on.
    pub first: usize,
    pub chances: Vec<f64>,
}

impl Move {
    /// r + γ E[V(s′)].
    pub(crate) fn value(&self, gamma: f64, later: &[f64]) -> f64 {
        self.reward + gamma * dot(&self.chances, &later[self.first..][..self.chances.len()])
    }
}

/// The moves of each state. A state with none is worth 0.
#[derive(Clone, Debug)]
pub(crate) struct Horizon(pub Vec<Vec<Move>>);

impl Horizon {
    /// The values with `steps` steps left. `note` gets the best move of each state, last step first.
    pub(crate) fn solve(&self, steps: u64, gamma: f64, mut note: impl FnMut(usize)) -> Vec<f64> {
        let (mut values, mut later) = (vec![0.0; self.0.len()], vec![0.0; self.0.len()]);
        for _ in 0..steps {
            std::mem::swap(&mut values, &mut later);
            for (value, moves) in values.iter_mut().zip(&self.0) {
                let q = moves.iter().map(|choice| choice.value(gamma, &later)).enumerate();
                let (best, greatest) = q.reduce(|a, b| if b.1 > a.1 { b } else { a }).unwrap_or((0, 0.0));
                *value = greatest;
                note(best);
            }
        }
        values
    }

    /// How many of `steps` steps matter, if a reward that is discounted below `negligible` does not.
    pub(crate) fn effective_steps(steps: u64, gamma: f64, negligible: f64) -> u64 {
        if gamma < 1.0 { steps.min(1 + (libm::log(negligible) / libm::log(gamma)) as u64) } else { steps }
    }
}
