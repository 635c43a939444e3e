//! The exact transition laws of a (1+λ) EA. Statistic, operator and λ are independent axes.

mod best_of;
mod binomial;
mod hypergeometric;
mod leading_ones;
mod mixture;
mod ones;

use super::{Process, Statistic};
use crate::mdp::{Landscape, Model, Reach, Row, Tail};
use crate::support::lanes::lesser;
use mixture::{Flips, Mixture};
use std::cell::OnceCell;

/// The depth past which a chance is zero in floating point.
const UNDERFLOW_DEPTH: f64 = 760.0;

/// The exact model of a [`Process`].
#[derive(Clone, Debug)]
pub struct BitModel {
    process: Process,
    /// 1/1, 1/2, 1/3, …, which keeps divisions out of the hottest loop.
    reciprocals: Vec<f64>,
    log_offspring: f64,
    start: OnceCell<Vec<f64>>,
}

impl BitModel {
    pub fn new(process: &Process) -> Self {
        Self {
            process: process.clone(),
            reciprocals: (1..process.n() + 2).map(|count| 1.0 / count as f64).collect(),
            log_offspring: libm::log(f64::from(process.offspring)),
            start: OnceCell::new(),
        }
    }

    pub fn process(&self) -> &Process {
        &self.process
    }

    /// The law of one offspring's number of ones, fitter or not, when its parent has `ones`.
    ///
    /// From a parent of no ones this is the law of the number of flips, whatever the problem.
    pub fn offspring_law(&self, ones: usize, action: f64) -> Row {
        let mut row = Row::default();
        let mixture = self.mixture(action);
        let states = ones::window(self, ones, mixture.main, UNDERFLOW_DEPTH, 0);
        ones::fill(self, ones, mixture.main, states, 0, &mut row);
        ones::finish_mixture(self, ones, &mixture, &mut row);
        row
    }

    fn n(&self) -> usize {
        self.reciprocals.len() - 1
    }

    fn mixture(&self, action: f64) -> Mixture {
        Mixture::of(self.process.operator, self.n(), action)
    }
}

impl Model for BitModel {
    fn landscape(&self) -> &Landscape {
        self.process.landscape()
    }

    fn start(&self) -> &[f64] {
        self.start.get_or_init(|| match self.process.problem.statistic {
            Statistic::Ones => ones::start(self),
            Statistic::LeadingOnes => leading_ones::start(self.n()),
        })
    }

    fn row(&self, state: usize, action: f64, depth: f64, row: &mut Row) {
        // The best of λ is up to λ times as likely as one offspring to lie beyond the window.
        let depth = lesser(depth + self.log_offspring, UNDERFLOW_DEPTH);
        match self.process.problem.statistic {
            Statistic::Ones => ones::row(self, state, &self.mixture(action), depth, row),
            Statistic::LeadingOnes => leading_ones::row(self, state, &self.mixture(action), depth, row),
        }
    }

    fn reach(&self, state: usize, action: f64) -> Option<Reach> {
        let flips = Flips::of(self.process.operator, self.n(), action);
        Some(match self.process.problem.statistic {
            Statistic::Ones => ones::reach(self.n(), state, flips),
            Statistic::LeadingOnes => leading_ones::reach(self.n(), state, flips),
        })
    }

    fn tail(&self, state: usize, action: f64) -> Option<Tail> {
        let (flips, log_weight) = Flips::dominating(self.process.operator, self.n(), action);
        let mut tail = match self.process.problem.statistic {
            Statistic::Ones => ones::tail(self, state, flips),
            Statistic::LeadingOnes => leading_ones::tail(self.n(), state, flips),
        };
        tail.log_weight += self.log_offspring + log_weight;
        Some(tail)
    }

    fn is_smooth(&self) -> bool {
        self.process.problem.is_monotone()
    }
}
