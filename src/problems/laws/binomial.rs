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

use crate::mdp::sum;
use wide::f64x2;

/// A side is scaled down when it passes this, long before it could overflow.
const RESCALE_ABOVE: f64 = 1e100;

/// The recurrence, run from both ends at once: lane 0 climbs from below, lane 1 from above.
/// Lane 1 counts zeros in place of ones, which makes the two alike.
struct Ends {
    previous: f64x2,
    current: f64x2,
    /// y* − y
    distance: f64x2,
    /// n − y + 1
    remaining: f64x2,
    slope: f64x2,
}

impl Ends {
    /// Takes a step in each lane, given its 1/(y + 1). A lane given 0 is finished.
    #[inline(always)]
    fn step(&mut self, reciprocals: [f64; 2]) -> [f64; 2] {
        let reciprocals = f64x2::from_array(reciprocals);
        let carried = self.remaining * reciprocals * self.previous;
        let next = self.slope * self.distance * reciprocals * self.current + carried;
        (self.previous, self.current) = (self.current, next);
        self.distance -= f64x2::ONE;
        self.remaining -= f64x2::ONE;
        next.to_array()
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.current.simd_gt(f64x2::splat(RESCALE_ABOVE)).any()
    }

    /// Brings each lane that has grown large back to 1, and returns the factors.
    #[inline(always)]
    fn shrink(&mut self) -> [f64; 2] {
        let factors = f64x2::ONE / self.current.fast_max(f64x2::ONE);
        self.previous *= factors;
        self.current *= factors;
        factors.to_array()
    }
}

pub fn scale(cells: &mut [f64], factor: f64) {
    let (pairs, rest) = cells.as_chunks_mut::<2>();
    pairs.iter_mut().for_each(|pair| *pair = (f64x2::from_array(*pair) * factor).to_array());
    rest.iter_mut().for_each(|cell| *cell *= factor);
}

/// Fills `cells` with the chances of `low`, `low + 1`, … ones. The window must hold nearly all the mass.
pub fn fill(reciprocals: &[f64], ones: usize, rate: f64, low: usize, cells: &mut [f64]) {
    let (n, high) = (reciprocals.len() - 1, low + cells.len() - 1);
    let (a, b) = ((n - ones) as f64, ones as f64);
    let (odds, inverse_odds) = (rate / (1.0 - rate), (1.0 - rate) / rate);
    let slope = odds + inverse_odds;
    let inverse_slope = 1.0 / slope;
    let join = (((a * odds + b * inverse_odds) * inverse_slope + 0.5) as u32 as usize).clamp(low, high);
    // Taken from the join, y* keeps its precision even where one of the odds is tiny.
    let past_join = ((a - join as f64) * odds + (b - join as f64) * inverse_odds) * inverse_slope;
    let (rises, falls) = (join - low, high - join);
    let mut ends = Ends {
        previous: f64x2::ZERO,
        current: f64x2::ONE,
        distance: f64x2::from_array([rises as f64 + past_join, falls as f64 - past_join]),
        remaining: f64x2::from_array([(n - low + 1) as f64, (high + 1) as f64]),
        slope: f64x2::splat(slope),
    };
    let (up, down) = (&reciprocals[low..][..rises], &reciprocals[n - high..][..falls]);
    let (below, above) = cells.split_at_mut(rises);
    let above = &mut above[1..][..falls];

    // Each step stores the value before it, so the last value of each lane is its value at the join.
    let mut latest = [1.0; 2];
    let shared = rises.min(falls);
    for index in 0..shared {
        (below[index], above[falls - 1 - index]) = (latest[0], latest[1]);
        latest = ends.step([up[index], down[index]]);
        if ends.is_large() {
            let factors = ends.shrink();
            scale(&mut below[..=index], factors[0]);
            scale(&mut above[falls - 1 - index..], factors[1]);
            latest = ends.current.to_array();
        }
    }
    for index in shared..rises {
        below[index] = latest[0];
        latest[0] = ends.step([up[index], 0.0])[0];
        if latest[0] > RESCALE_ABOVE {
            scale(&mut below[..=index], ends.shrink()[0]);
            latest[0] = ends.current.to_array()[0];
        }
    }
    for index in shared..falls {
        above[falls - 1 - index] = latest[1];
        latest[1] = ends.step([0.0, down[index]])[1];
        if latest[1] > RESCALE_ABOVE {
            scale(&mut above[falls - 1 - index..], ends.shrink()[1]);
            latest[1] = ends.current.to_array()[1];
        }
    }

    // The side that passed the mean may have underflowed at the join, so the other is fitted to it.
    let mean = b + rate * (a - b);
    let (fit_below, fit_above, at_join) = if (join as f64) < mean {
        (latest[1] / latest[0], 1.0, latest[1])
    } else {
        (1.0, latest[0] / latest[1], latest[0])
    };
    let normaliser = 1.0 / (fit_below * sum(below) + at_join + fit_above * sum(above));
    scale(below, fit_below * normaliser);
    scale(above, fit_above * normaliser);
    cells[rises] = at_join * normaliser;
}
