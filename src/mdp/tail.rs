//! Bernstein's inequality, which sets the window of a row and bounds what lies outside it.

use crate::support::lanes::greater;
use std::f64::consts::{E, LN_2};

/// A bound on the next state Y: P(Y ≥ y) ≤ exp(`log_weight` − [`Tail::exponent`]`(y)`).
///
/// It must be the one that Bernstein's bound on E exp(t Y) gives, as it is for a sum of independent terms.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    pub(crate) log_weight: f64,
    pub(crate) mean: f64,
    pub(crate) variance: f64,
    /// The most that one of the independent terms of Y can add.
    pub(crate) step: f64,
}

impl Tail {
    /// t² / 2(σ² + step·t/3) at the distance t above the mean.
    #[inline]
    pub(crate) fn exponent(&self, state: usize) -> f64 {
        self.exponent_at(state as f64 - self.mean)
    }

    /// The same for P(Y ≤ y), at the distance below the mean.
    #[inline]
    pub(crate) fn exponent_below(&self, state: usize) -> f64 {
        self.exponent_at(self.mean - state as f64)
    }

    #[inline]
    fn exponent_at(&self, distance: f64) -> f64 {
        if distance > 0.0 {
            distance * distance / (2.0 * self.variance + self.step * distance * (2.0 / 3.0))
        } else {
            0.0
        }
    }

    /// Bounds Σ P(Y ≥ y), over y from a state above the mean, as a multiple of the bound on its first term.
    #[inline]
    pub(crate) fn mean_excess(&self, state: usize) -> f64 {
        // The bound is Chernoff's at this t, and k exp(−t (k − 1)) is at most exp(t − 1) / t, or 1 from t = 1 on.
        let distance = state as f64 - self.mean;
        let reciprocal = self.variance / distance + self.step * (1.0 / 3.0);
        greater(1.0, 1.0 + (reciprocal - 1.0) * (1.0 / E))
    }

    /// The distance from the mean, on either side, at which the exponent reaches the one given.
    #[inline]
    pub(crate) fn width(&self, exponent: f64) -> f64 {
        let skew = self.step * exponent * (1.0 / 3.0);
        skew + (skew * skew + 2.0 * self.variance * exponent).sqrt()
    }
}

/// An upper bound on ln x, at most 0.06 too high, read off the bits of a positive float.
#[inline]
pub(crate) fn ln_above(x: f64) -> f64 {
    const MANTISSA_UNIT: f64 = 1.0 / (1_u64 << 52) as f64;
    (x.to_bits() as i64 as f64 * MANTISSA_UNIT - 1023.0 + 0.0861) * LN_2
}
