//! The number of ones after each bit flips with probability p, in time linear in the window.
//!
//! With a zeros, b ones and q = 1 − p, the law f has generating function (q + px)^a (p + qx)^b.
//! Its derivative gives, with R = p/q + q/p and y* = (a p/q + b q/p) / R,
//!
//! ```text
//! (y + 1) f[y+1] = R (y* − y) f[y] + (n − y + 1) f[y−1]
//! ```
//!
//! Upward below y* and downward above it, every term is positive, so nothing cancels and the error of an
//! arbitrary start dies out. Both ends of the window start at 1, meet at y*, and are scaled to sum to 1.

use crate::lanes::two;
use wide::f64x2;

/// A side is scaled down when it passes this, long before it could overflow.
const RESCALE_ABOVE: f64 = 1e100;

#[inline(always)]
pub fn scale(cells: &mut [f64], factor: f64) {
    let (pairs, rest) = cells.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = (f64x2::from_array(*pair) * two(factor)).to_array();
    }
    if let [cell] = rest {
        *cell *= factor;
    }
}

/// Fills `cells` with the chances of `low`, `low + 1`, … ones. The window must hold nearly all the mass.
///
/// The cells of states below `needed` are left with no meaning.
pub fn fill(reciprocals: &[f64], ones: usize, rate: f64, low: usize, needed: usize, cells: &mut [f64]) {
    let (n, high) = (reciprocals.len() - 1, low + cells.len() - 1);
    let (a, b) = ((n - ones) as f64, ones as f64);
    let (p, q) = (rate, 1.0 - rate);
    let (slope, weight) = ((p * p + q * q) / (p * q), p * p / (p * p + q * q));
    let join = ((b + weight * (a - b) + 0.5) as u32 as usize).clamp(low, high);
    // Taken from the join, y* keeps its precision even where p or q is tiny.
    let past_join = ((a - join as f64) * p * p + (b - join as f64) * q * q) / (p * p + q * q);
    let (rises, falls) = (join - low, high - join);

    // From above it counts zeros in place of ones, which makes the two sides alike.
    let from_above = Side { slope, distance: falls as f64 - past_join, remaining: (high + 1) as f64 };
    let (above_join, above_sum) =
        from_above.climb::<true>(&reciprocals[n - high..][..falls], &mut cells[rises..]);
    let from_below = Side { slope, distance: rises as f64 + past_join, remaining: (n - low + 1) as f64 };
    let (below_join, below_sum) =
        from_below.climb::<false>(&reciprocals[low..][..rises], &mut cells[..=rises]);

    // The side that passed the mean may have underflowed at the join, so the other is fitted to it.
    let (fit_below, fit_above) = if (join as f64) < b + p * (a - b) {
        (above_join / below_join, 1.0)
    } else {
        (1.0, below_join / above_join)
    };
    let normaliser = 1.0 / (fit_below * (below_sum - below_join) + fit_above * above_sum);
    let (below, above) = cells.split_at_mut(rises + 1);
    scale(&mut below[needed.saturating_sub(low).min(rises + 1)..], fit_below * normaliser);
    scale(above, fit_above * normaliser);
}

/// The recurrence at the outer end of one side.
struct Side {
    slope: f64,
    /// y* − y
    distance: f64,
    /// n − y + 1
    remaining: f64,
}

impl Side {
    /// Fills `cells` from 1 at one end to the join at the other, given 1/(y + 1) for each step.
    /// Returns the value at the join, and the sum of all.
    #[inline(always)]
    fn climb<const DOWNWARD: bool>(self, reciprocals: &[f64], cells: &mut [f64]) -> (f64, f64) {
        let len = cells.len();
        let span = |from: usize, to: usize| if DOWNWARD { len - to..len - from } else { from..to };
        let (odd, pairs) = reciprocals.as_rchunks::<2>();
        let (mut previous, mut current) = (0.0, 1.0);
        cells[span(0, 1).start] = 1.0;
        if let [reciprocal] = odd {
            (previous, current) = (1.0, self.slope * self.distance * reciprocal);
            cells[span(1, 2).start] = current;
        }
        let mut filled = 1 + odd.len();
        let offsets = f64x2::from_array([0.0, 1.0]) + two(odd.len() as f64);
        let (mut distance, mut remaining) = (two(self.distance) - offsets, two(self.remaining) - offsets);
        let mut sum = previous + current;
        while filled < len {
            let slots = cells[span(filled, len)].as_chunks_mut::<2>().0;
            let pairs = &pairs[pairs.len() - slots.len()..];
            // Two steps at once: both new values are written in terms of the two before, which halves the
            // chain of dependent operations.
            for (index, &pair) in pairs.iter().enumerate() {
                let reciprocals = f64x2::from_array(pair);
                let [a0, a1] = (distance * two(self.slope) * reciprocals).to_array();
                let [b0, b1] = (remaining * reciprocals).to_array();
                (previous, current) =
                    (a0 * current + b0 * previous, (a1 * a0 + b1) * current + a1 * b0 * previous);
                if DOWNWARD {
                    slots[pairs.len() - 1 - index] = [current, previous];
                } else {
                    slots[index] = [previous, current];
                }
                (filled, sum, distance, remaining) =
                    (filled + 2, sum + (previous + current), distance - two(2.0), remaining - two(2.0));
                if current > RESCALE_ABOVE {
                    break;
                }
            }
            if current > RESCALE_ABOVE {
                let factor = 1.0 / current;
                scale(&mut cells[span(0, filled)], factor);
                (previous, current, sum) = (previous * factor, current * factor, sum * factor);
            }
        }
        (current, sum)
    }
}
