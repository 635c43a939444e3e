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

use crate::mdp::Row;
use crate::support::lanes::scale;
use std::ops::{Add, Mul, Sub};
use wide::f64x2;

/// A side is scaled down when it passes this, long before it could overflow.
const RESCALE_ABOVE: f64 = 1e100;
/// Below this many, packing the two sides into lanes costs more than it saves.
const FEWEST_JOINT_PAIRS: usize = 4;

/// Writes the law of the successes in `trials` with chance `p` each, given that there are at least `fewest`.
///
/// Numbers under `cutoff` times as likely as the likeliest are left out.
pub(crate) fn successes(trials: usize, p: f64, fewest: usize, cutoff: f64, row: &mut Row) {
    let (n, q) = (trials as f64, 1.0 - p);
    let mode = (((n + 1.0) * p) as usize).clamp(fewest, trials);
    row.unimodal(fewest..trials + 1, mode, cutoff, |k| ((n - k) * p, (k + 1.0) * q));
}

/// Fills `cells` with the chances of `low`, `low + 1`, … ones. The window must hold nearly all the mass.
///
/// The cells of states below `needed` are left with no meaning.
pub(crate) fn fill(
    reciprocals: &[f64],
    ones: usize,
    rate: f64,
    low: usize,
    needed: usize,
    cells: &mut [f64],
) {
    let (n, high) = (reciprocals.len() - 1, low + cells.len() - 1);
    let (a, b) = ((n - ones) as f64, ones as f64);
    let (p, q) = (rate, 1.0 - rate);
    let (slope, weight) = ((p * p + q * q) / (p * q), p * p / (p * p + q * q));
    let join = ((b + weight * (a - b) + 0.5) as u32 as usize).clamp(low, high);
    // Taken from the join, y* keeps its precision even where p or q is tiny.
    let past_join = ((a - join as f64) * p * p + (b - join as f64) * q * q) / (p * p + q * q);
    let (rises, falls) = (join - low, high - join);

    // From above it counts zeros in place of ones, which makes the two sides alike.
    let from_above = Recurrence::new(slope, falls as f64 - past_join, (high + 1) as f64);
    let from_below = Recurrence::new(slope, rises as f64 + past_join, (n - low + 1) as f64);
    let mut down = Side::begin(from_above, &reciprocals[n - high..][..falls], cells);
    let mut up = Side::begin(from_below, &reciprocals[low..][..rises], cells);
    step_together(&mut up, &mut down, cells);
    let ((above_join, above_sum), (below_join, below_sum)) = (down.finish(cells), up.finish(cells));
    cells[rises] = below_join;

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

/// Where the recurrence stands: on one side, or on both in two lanes.
#[derive(Clone, Copy)]
struct Recurrence<T> {
    slope: T,
    /// y* − y
    distance: T,
    /// n − y + 1
    remaining: T,
    previous: T,
    current: T,
    sum: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Recurrence<T> {
    /// Two steps at once, given 1/(y + 1) for each. Both new values are written in terms of the two before, which
    /// halves the chain of dependent operations.
    #[inline(always)]
    fn step(&mut self, [first, second]: [T; 2], one: T) {
        let Self { slope, distance, remaining, previous, current, sum } = *self;
        let (a0, a1) = (distance * slope * first, (distance - one) * slope * second);
        let (b0, b1) = (remaining * first, (remaining - one) * second);
        self.previous = a0 * current + b0 * previous;
        self.current = (a1 * a0 + b1) * current + a1 * b0 * previous;
        self.sum = sum + (self.previous + self.current);
        (self.distance, self.remaining) = (distance - (one + one), remaining - (one + one));
    }

    #[inline(always)]
    fn merged<U>(self, other: Self, merge: impl Fn(T, T) -> U) -> Recurrence<U> {
        Recurrence {
            slope: merge(self.slope, other.slope),
            distance: merge(self.distance, other.distance),
            remaining: merge(self.remaining, other.remaining),
            previous: merge(self.previous, other.previous),
            current: merge(self.current, other.current),
            sum: merge(self.sum, other.sum),
        }
    }
}

impl Recurrence<f64> {
    #[inline(always)]
    fn new(slope: f64, distance: f64, remaining: f64) -> Self {
        Self { slope, distance, remaining, previous: 0.0, current: 1.0, sum: 1.0 }
    }
}

/// One side of the window, filled from 1 at its outer end to the join.
struct Side<'a, const DOWNWARD: bool> {
    recurrence: Recurrence<f64>,
    /// The reciprocals of the steps that are left.
    pairs: &'a [[f64; 2]],
    filled: usize,
}

impl<'a, const DOWNWARD: bool> Side<'a, DOWNWARD> {
    /// Takes one step if their number is odd.
    #[inline(always)]
    fn begin(mut recurrence: Recurrence<f64>, reciprocals: &'a [f64], cells: &mut [f64]) -> Self {
        let (odd, pairs) = reciprocals.as_rchunks();
        Self::part(cells, 0, 1)[0] = 1.0;
        if let [reciprocal] = odd {
            (recurrence.previous, recurrence.current) =
                (1.0, recurrence.slope * recurrence.distance * reciprocal);
            (recurrence.distance, recurrence.remaining) =
                (recurrence.distance - 1.0, recurrence.remaining - 1.0);
            recurrence.sum += recurrence.current;
            Self::part(cells, 1, 1)[0] = recurrence.current;
        }
        Self { recurrence, pairs, filled: 1 + odd.len() }
    }

    /// Returns the value at the join, and the sum of all.
    #[inline(always)]
    fn finish(mut self, cells: &mut [f64]) -> (f64, f64) {
        let (recurrence, mut pairs) = (&mut self.recurrence, self.pairs.iter());
        loop {
            if recurrence.current > RESCALE_ABOVE {
                let factor = 1.0 / recurrence.current;
                scale(Self::part(cells, 0, self.filled), factor);
                (recurrence.previous, recurrence.current) =
                    (recurrence.previous * factor, recurrence.current * factor);
                recurrence.sum *= factor;
            }
            let Some(&pair) = pairs.next() else { return (recurrence.current, recurrence.sum) };
            recurrence.step(pair, 1.0);
            let values = if DOWNWARD {
                [recurrence.current, recurrence.previous]
            } else {
                [recurrence.previous, recurrence.current]
            };
            Self::part(cells, self.filled, 2).copy_from_slice(&values);
            self.filled += 2;
        }
    }

    /// `count` cells, after `skipped` from the side's outer end.
    #[inline(always)]
    fn part(cells: &mut [f64], skipped: usize, count: usize) -> &mut [f64] {
        let start = if DOWNWARD { cells.len() - skipped - count } else { skipped };
        &mut cells[start..][..count]
    }

    #[inline(always)]
    fn advance_to(&mut self, recurrence: Recurrence<f64>, pairs: usize) {
        *self = Self { recurrence, pairs: &self.pairs[pairs..], filled: self.filled + 2 * pairs };
    }
}

/// Steps both sides at once, until one is about to reach the join or needs scaling down.
#[inline(always)]
fn step_together(up: &mut Side<false>, down: &mut Side<true>, cells: &mut [f64]) {
    let count = up.pairs.len().min(down.pairs.len()).saturating_sub(1);
    if count < FEWEST_JOINT_PAIRS {
        return;
    }
    let pack = |up: f64, down: f64| f64x2::from_array([up, down]);
    let (lower, upper) = cells.split_at_mut(cells.len() - down.filled - 2 * count);
    let (lower, upper) =
        (&mut lower[up.filled..].as_chunks_mut().0[..count], &mut upper.as_chunks_mut().0[..count]);
    let (up_pairs, down_pairs) = (&up.pairs[..count], &down.pairs[..count]);
    let (mut both, mut done) = (up.recurrence.merged(down.recurrence, pack), 0);
    while done < count && !both.current.simd_gt(f64x2::splat(RESCALE_ABOVE)).any() {
        let ([up0, up1], [down0, down1]) = (up_pairs[done], down_pairs[done]);
        both.step([pack(up0, down0), pack(up1, down1)], f64x2::splat(1.0));
        let (previous, current) = (both.previous.to_array(), both.current.to_array());
        (lower[done], upper[count - 1 - done]) = ([previous[0], current[0]], [current[1], previous[1]]);
        done += 1;
    }
    up.advance_to(both.merged(both, |lanes, _| lanes.to_array()[0]), done);
    down.advance_to(both.merged(both, |lanes, _| lanes.to_array()[1]), done);
}
