//! What an evolutionary algorithm knows about itself, whatever the problem.

use std::sync::Arc;

use crate::problems::Operator;

/// Flip counts less likely than this are left out of a learner's reckoning.
const NEGLIGIBLE: f64 = 1e-10;

/// The algorithm whose mutation a learner controls. Nothing in it tells what the problem rewards.
#[derive(Clone, Debug)]
pub struct Evolution {
    pub n: usize,
    pub operator: Operator,
    /// λ.
    pub offspring: u32,
    /// Where the reward is the gain in fitness, and not −1: the fitness of each cell and of the goal.
    pub fitness: Option<Arc<[f64]>>,
}

impl Evolution {
    /// The flip counts that an action gives an offspring, with their chances.
    pub fn flip_law(&self, action: f64) -> Vec<(usize, f64)> {
        let n = self.n as f64;
        if !self.operator.takes_rate() {
            return vec![(action as usize, 1.0)];
        }
        if action == 0.0 || action == 1.0 {
            let least = usize::from(self.operator != Operator::Standard);
            return vec![(((action * n) as usize).max(least), 1.0)];
        }
        let (log_rate, log_rest) = (libm::log(action), libm::log1p(-action));
        let binomial = |k: f64| {
            let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
            libm::exp(ways + k * log_rate + (n - k) * log_rest)
        };
        let chance = |k: usize| match (self.operator, k) {
            (Operator::Resampling | Operator::Shift, 0) => 0.0,
            (Operator::Resampling, _) => binomial(k as f64) / -libm::expm1(n * log_rest),
            (Operator::Shift, 1) => binomial(0.0) + binomial(1.0),
            _ => binomial(k as f64),
        };
        (0..=self.n).map(|k| (k, chance(k))).filter(|&(_, chance)| chance > NEGLIGIBLE).collect()
    }

    /// The score function of a rate strictly between 0 and 1.
    pub fn score(&self, rate: f64) -> Score {
        let n = self.n as f64;
        let (mean, single) = match self.operator {
            Operator::Resampling => (n * rate / -libm::expm1(n * libm::log1p(-rate)), 1.0),
            // A single flip may stand for none.
            Operator::Shift => (n * rate, n * rate / (n * rate + 1.0 - rate)),
            Operator::Standard | Operator::Flips => (n * rate, 1.0),
        };
        Score { mean, single }
    }
}

/// How the log-chance of a flip count changes with the log-odds of the rate.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    mean: f64,
    single: f64,
}

impl Score {
    /// k − nθ under standard mutation.
    #[inline]
    pub fn of(self, flips: usize) -> f64 {
        (if flips == 1 { self.single } else { flips as f64 }) - self.mean
    }
}
