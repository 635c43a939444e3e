//! A proof that no λ in a range can beat the best so far, without computing any law.
//!
//! An action beats the price E only if its mean saving, Σ P(y) (E − E(y)), exceeds its mean cost. The saving is at
//! most that of the best child plus that of the best mutant, and tail bounds cap both.

use crate::algorithms::ga::process::{Ga, Variant};
use crate::mdp::{Tail, ln_above};
use crate::support::lanes::{greater, lesser};
use std::f64::consts::E;

/// The mutant's gain is bounded at these exponents, each with its chance e^−exponent rounded up.
const LEVELS: [(f64, f64); 9] = [
    (0.0, 1.0),
    (0.7, 0.497),
    (1.5, 0.224),
    (2.5, 0.083),
    (4.0, 0.019),
    (6.0, 2.5e-3),
    (9.0, 1.3e-4),
    (14.0, 8.4e-7),
    (22.0, 2.8e-10),
];
/// A child's gain is bounded one by one up to this.
const CHILD_GAINS: usize = 24;

/// The least expected cost among the settled states up to each.
pub(crate) struct LeastCosts {
    /// The states at which it drops, with their costs, highest state first.
    steps: Vec<(usize, f64)>,
}

impl LeastCosts {
    pub(crate) fn new(goal: usize) -> Self {
        Self { steps: vec![(goal, 0.0)] }
    }

    /// Settles the state below all others.
    pub(crate) fn push(&mut self, state: usize, cost: f64) {
        while self.steps.pop_if(|step| step.1 >= cost).is_some() {}
        self.steps.push((state, cost));
    }

    /// The most that is saved on `price` by moving from `state` up by at most `gain`.
    #[inline]
    pub(crate) fn saving(&self, price: f64, state: usize, gain: usize) -> f64 {
        // Where costs fall from state to state, every state is a step, and so is found at once.
        let guess = self.steps[0].0.saturating_sub(state + gain);
        let index = match self.steps.get(guess) {
            Some(step) if step.0 == state + gain => guess,
            _ => self.steps[..guess.min(self.steps.len())].partition_point(|step| step.0 > state + gain),
        };
        self.steps.get(index).map_or(0.0, |step| greater(price - step.1, 0.0))
    }
}

/// The test in one state, against one price.
pub(crate) struct LambdaBound<'a> {
    ga: Ga,
    least: &'a LeastCosts,
    state: usize,
    price: f64,
    /// For each gain x from 1: what it saves beyond x − 1, and bounds on the chance that a child takes x good
    /// flips, if its mutant is any or the best.
    gains: [(f64, f64, f64); CHILD_GAINS],
}

impl<'a> LambdaBound<'a> {
    pub(crate) fn new(ga: &Ga, least: &'a LeastCosts, state: usize, price: f64) -> Self {
        // A child of any mutant flips each bit with chance 1/n. A child of the best takes no more flips than that.
        let (zeros, mut saved, mut any, mut best) = ((ga.n - state) as f64 / ga.n as f64, 0.0, 1.0, 1.0);
        let gains = std::array::from_fn(|index| {
            let gain = index + 1;
            let before = std::mem::replace(
                &mut saved,
                if gain < CHILD_GAINS { least.saving(price, state, gain) } else { price },
            );
            (any, best) = (any * zeros / gain as f64, best / gain as f64);
            (saved - before, any, best)
        });
        Self { ga: *ga, least, state, price, gains }
    }

    /// Whether no λ from `low` to `high` can have a lower price.
    pub(crate) fn excludes(&self, low: f64, high: f64) -> bool {
        let (fewest, most) = ((low + 0.5).floor(), (high + 0.501).floor());
        // Drawing again until a bit flips makes no outcome likelier than this many times.
        let (evaluated, redraws) = match self.ga.variant {
            Variant::Practical => {
                (greater(1.0 - 1.0 / E - E * chance_of_none(low), 0.0), 1.0 / (1.0 - chance_of_none(low)))
            }
            Variant::Textbook => (1.0, 1.0),
        };
        let tries = most * redraws;
        let term =
            |&(saving, any, best): &(f64, f64, f64)| saving * lesser(tries * lesser(most * any, best), 1.0);
        let left = fewest * (1.0 + evaluated) - self.gains.iter().map(term).sum::<f64>();
        left >= 0.0 && (self.ga.variant == Variant::Textbook || self.mutant_saving(low, high, tries) <= left)
    }

    /// Each mutant alone is an offspring of standard bit mutation, so Bernstein's inequality bounds its gain.
    fn mutant_saving(&self, low: f64, high: f64, tries: f64) -> f64 {
        let n = self.ga.n as f64;
        let (drift, widest) = (1.0 - 2.0 * self.state as f64 / n, (n / 2.0).clamp(low, high));
        let (mean, variance) = (greater(low * drift, high * drift), widest * (1.0 - widest / n));
        let tail = Tail { log_weight: ln_above(tries), mean, variance, step: 1.0 };
        let (mut bound, mut saved, mut chance) = (0.0, 0.0, 1.0);
        for (exponent, beyond) in LEVELS {
            let gain = mean + tail.width(tail.log_weight + exponent);
            let saving = self.least.saving(self.price, self.state, gain as u32 as usize);
            bound += chance * (saving - saved);
            (saved, chance) = (saving, beyond);
        }
        bound + chance * (self.price - saved)
    }
}

/// At least e^−λ, the chance that no bit flips.
fn chance_of_none(lambda: f64) -> f64 {
    1.0 / (1.0 + lambda * (1.0 + lambda * (0.5 + lambda * (1.0 / 6.0 + lambda / 24.0))))
}
