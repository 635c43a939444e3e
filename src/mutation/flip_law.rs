//! The law of the number of bits that an operator flips. The bits are then a uniform choice of that many.
//!
//! Every operator is a mixture of two plain ones: independent flips, and a fixed number of flips. Heavy-tailed mutation
//! mixes many rates, and so is a list of [`FlipLaw::parts`].

use super::binomial;
use super::operator::Operator;
use crate::mdp::{Row, RowSum};
use crate::support::lanes::scale;

/// [`FlipLaw::counts`] leaves out counts that are less than this share as likely as the likeliest.
const NEGLIGIBLE: f64 = 1e-30;

/// A plain way to choose the bits that flip.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flips {
    /// Each bit with this probability, strictly between 0 and 1.
    Rate(f64),
    /// Exactly this many.
    Count(usize),
}

impl Flips {
    /// The main part of an operator.
    #[inline]
    pub(crate) fn of(operator: Operator, n: usize, action: f64) -> Self {
        match operator {
            Operator::Flips => Self::Count(action as usize),
            _ if action == 1.0 => Self::Count(n),
            _ if action == 0.0 => Self::Count(usize::from(operator != Operator::Standard)),
            _ => Self::Rate(action),
        }
    }

    /// Plain flips, and the logarithm of a weight, such that no change is likelier under the operator than
    /// that weight times its chance under those flips.
    #[inline]
    pub(crate) fn dominating(operator: Operator, n: usize, action: f64) -> (Self, f64) {
        match operator {
            // At rate 1/n a single flip has a chance of at least 1/e, and lower rates make more flips rarer.
            Operator::Resampling | Operator::Shift => {
                (Self::of(operator, n, action.max(1.0 / n as f64)), 1.0)
            }
            _ => (Self::of(operator, n, action), 0.0),
        }
    }
}

/// The law `scale` × (`main` − `copies` × no flip) + `single` × one flip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlipLaw {
    n: usize,
    pub main: Flips,
    pub scale: f64,
    pub copies: f64,
    pub single: f64,
}

impl FlipLaw {
    /// The laws that an offspring draws one of, each with its chance.
    pub(crate) fn parts(operator: Operator, n: usize, action: f64) -> Vec<(Self, f64)> {
        if operator != Operator::HeavyTailed {
            return vec![(Self::new(operator, n, action), 1.0)];
        }
        let weights: Vec<f64> = (1..=(n / 2).max(1)).map(|flips| libm::pow(flips as f64, -action)).collect();
        let total: f64 = weights.iter().sum();
        let part = |(flips, weight): (u32, f64)| {
            (Self::new(Operator::Standard, n, f64::from(flips) / n as f64), weight / total)
        };
        (1..).zip(weights).map(part).collect()
    }

    /// For an operator of one part. The action must pass [`Operator::check`].
    #[inline]
    pub(crate) fn new(operator: Operator, n: usize, action: f64) -> Self {
        let main = Flips::of(operator, n, action);
        let plain = Self { n, main, scale: 1.0, copies: 0.0, single: 0.0 };
        let (Flips::Rate(rate), Operator::Resampling | Operator::Shift) = (main, operator) else {
            return plain;
        };
        let log_copies = n as f64 * libm::log1p(-rate);
        let copies = libm::exp(log_copies);
        match operator {
            Operator::Shift => Self { copies, single: copies, ..plain },
            _ => Self { copies, scale: -1.0 / libm::expm1(log_copies), ..plain },
        }
    }

    /// Writes the chance of each number of flips, less those under `cutoff` times the greatest.
    pub(crate) fn write(&self, cutoff: f64, row: &mut Row) {
        match self.main {
            Flips::Count(count) => row.window(count..count + 1)[0] = 1.0,
            Flips::Rate(rate) => {
                binomial::successes(self.n, rate, usize::from(self.copies > 0.0), cutoff, row);
                if self.single > 0.0 {
                    scale(row.chances_mut(), -libm::expm1(self.n as f64 * libm::log1p(-rate)));
                }
                if row.states().start == 1 {
                    row.chances_mut()[0] += self.single;
                }
            }
        }
    }

    /// Each number of flips that an operator makes, with its chance, in rising order.
    pub(crate) fn counts(operator: Operator, n: usize, action: f64) -> Vec<(usize, f64)> {
        let (mut sum, mut row) = (RowSum::default(), Row::default());
        for (law, chance) in Self::parts(operator, n, action) {
            law.write(NEGLIGIBLE, &mut row);
            sum.add(chance, &row);
        }
        sum.write(&mut row);
        row.moves().collect()
    }
}

/// The score function: how the log-chance of a number of flips changes with the log-odds of the rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    mean: f64,
    single: f64,
}

impl Score {
    /// For a rate strictly between 0 and 1.
    pub(crate) fn new(operator: Operator, n: usize, rate: f64) -> Self {
        let n = n as f64;
        let (mean, single) = match operator {
            Operator::Resampling => (n * rate / -libm::expm1(n * libm::log1p(-rate)), 1.0),
            // A single flip may stand for none.
            Operator::Shift => (n * rate, n * rate / (n * rate + 1.0 - rate)),
            _ => (n * rate, 1.0),
        };
        Self { mean, single }
    }

    /// k − nθ under standard mutation.
    #[inline]
    pub(crate) fn of(self, flips: usize) -> f64 {
        (if flips == 1 { self.single } else { flips as f64 }) - self.mean
    }
}
