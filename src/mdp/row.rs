//! One row of a transition matrix, as a window of neighbouring states.

use crate::support::lanes::{add_lanes, add_scaled, scale};
use std::ops::Range;
use wide::f64x4;

/// The chances of moving to each state in a window. Its buffer is reused from row to row.
#[derive(Clone, Debug, Default)]
pub struct Row {
    first: usize,
    buffer: Vec<f64>,
    cells: Range<usize>,
    work: usize,
}

/// What a row costs before its first cell, in nanoseconds.
const OVERHEAD: usize = 50;

impl Row {
    /// Starts a row over `states`. The caller writes every cell.
    #[inline(always)]
    pub(crate) fn window(&mut self, states: Range<usize>) -> &mut [f64] {
        if self.buffer.len() < states.len() {
            self.buffer.resize(states.len(), 0.0);
        }
        self.first = states.start;
        self.cells = 0..states.len();
        self.add_work(OVERHEAD + states.len());
        self.chances_mut()
    }

    /// Starts a row over `states` with every chance zero.
    pub(crate) fn zeros(&mut self, states: Range<usize>) -> &mut [f64] {
        let cells = self.window(states);
        cells.fill(0.0);
        cells
    }

    /// Writes a law on `support` that peaks at `mode`, given P(k + 1) / P(k) as a fraction.
    ///
    /// Values less than `cutoff` times as likely as the mode are left out.
    #[inline]
    pub(crate) fn unimodal(
        &mut self,
        support: Range<usize>,
        mode: usize,
        cutoff: f64,
        ratio: impl Fn(f64) -> (f64, f64),
    ) {
        self.buffer.clear();
        let (mut first, mut chance) = (mode, 1.0);
        self.buffer.push(chance);
        while first > support.start {
            let (up, down) = ratio((first - 1) as f64);
            chance *= down / up;
            if chance <= cutoff {
                break;
            }
            self.buffer.push(chance);
            first -= 1;
        }
        self.buffer.reverse();
        chance = 1.0;
        for value in mode..support.end - 1 {
            let (up, down) = ratio(value as f64);
            chance *= up / down;
            if chance <= cutoff {
                break;
            }
            self.buffer.push(chance);
        }
        let chances = self.window(first..first + self.buffer.len());
        scale(chances, 1.0 / sum(chances));
    }

    /// Leaves out the states below `state`.
    #[inline(always)]
    pub(crate) fn drop_below(&mut self, state: usize) {
        let dropped = state.saturating_sub(self.first).min(self.cells.len());
        self.first += dropped;
        self.cells.start += dropped;
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> Range<usize> {
        self.first..self.first + self.cells.len()
    }

    #[inline(always)]
    pub(crate) fn chances(&self) -> &[f64] {
        &self.buffer[self.cells.clone()]
    }

    #[inline(always)]
    pub(crate) fn chances_mut(&mut self) -> &mut [f64] {
        &mut self.buffer[self.cells.clone()]
    }

    /// Each state that has a chance, with that chance.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.states().zip(self.chances().iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// The chance of moving at all. It is a sum, never one minus the chance of staying.
    pub(crate) fn total(&self) -> f64 {
        sum(self.chances())
    }

    /// Σ chance × value, for finite values indexed by state.
    pub(crate) fn expect(&self, values: &[f64]) -> f64 {
        dot(self.chances(), &values[self.states()])
    }

    /// [`Row::total`] and [`Row::expect`] in one pass, to the same bits.
    #[inline(always)]
    pub(crate) fn total_and_expect(&self, values: &[f64]) -> (f64, f64) {
        let (chances, rest) = self.chances().as_chunks::<4>();
        let (values, other_values) = values[self.states()].as_chunks::<4>();
        let (mut totals, mut products) = (f64x4::ZERO, f64x4::ZERO);
        for (&chances, &values) in chances.iter().zip(values) {
            totals += f64x4::from_array(chances);
            products += f64x4::from_array(chances) * f64x4::from_array(values);
        }
        let add = |(total, product), (chance, value)| (total + chance, product + chance * value);
        rest.iter().zip(other_values).fold((add_lanes(totals), add_lanes(products)), add)
    }

    /// Notes about `work` nanoseconds spent on the row, beyond filling its window.
    #[inline(always)]
    pub(crate) fn add_work(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// The work since the last call, for pacing.
    pub(crate) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }
}

/// A weighted sum of rows.
#[derive(Default)]
pub(crate) struct RowSum {
    first: usize,
    chances: Vec<f64>,
}

impl RowSum {
    pub(crate) fn add(&mut self, weight: f64, row: &Row) {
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

    pub(crate) fn write(&self, row: &mut Row) {
        row.window(self.first..self.first + self.chances.len()).copy_from_slice(&self.chances);
    }
}

/// A dot product in four lanes. The order of additions is fixed, so every platform gives the same bits.
#[inline]
pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut lanes = f64x4::ZERO;
    for (&a, &b) in left.iter().zip(right) {
        lanes += f64x4::from_array(a) * f64x4::from_array(b);
    }
    left_rest.iter().zip(right_rest).fold(add_lanes(lanes), |total, (a, b)| total + a * b)
}

/// A sum in four lanes.
#[inline]
pub(crate) fn sum(values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<4>();
    let lanes = chunks.iter().fold(f64x4::ZERO, |lanes, &chunk| lanes + f64x4::from_array(chunk));
    rest.iter().fold(add_lanes(lanes), |total, value| total + value)
}
