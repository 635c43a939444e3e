//! Gaussian elimination that subtracts nothing (Grassmann, Taksar and Heyman, 1985).
//!
//! The equations are x(i) (exit(i) + Σ P(i, j)) = b(i) + Σ P(i, j) x(j). States are eliminated from the last down.
//! Each pivot is the sum of the chances of leaving, never one minus that of staying, so a time such as 10²¹ keeps
//! its digits. A row keeps only its band, so the work is the number of states times the square of that.

use crate::mdp::{dot, sum};
use crate::support::lanes::add_scaled;
use crate::support::task::Meter;

/// The chances of moving to `first`, `first + 1`, …
#[derive(Clone, Debug, Default)]
pub(crate) struct Band {
    pub first: usize,
    pub chances: Vec<f64>,
}

impl Band {
    /// The part of `cells`, which begin at state `first`, from the first to the last that is above `least`.
    pub(crate) fn trimmed(first: usize, cells: &[f64], least: f64) -> Self {
        let counts = |&chance: &f64| chance > least;
        match cells.iter().position(counts).zip(cells.iter().rposition(counts)) {
            Some((from, to)) => Self { first: first + from, chances: cells[from..=to].to_vec() },
            None => Self::default(),
        }
    }

    fn expect(&self, values: &[f64]) -> f64 {
        dot(&self.chances, &values[self.first..][..self.chances.len()])
    }

    fn add_to(&self, weight: f64, sums: &mut [f64]) {
        add_scaled(&mut sums[self.first..], weight, &self.chances);
    }
}

pub(crate) struct Factors(Vec<Factor>);

#[derive(Clone, Default)]
struct Factor {
    /// The chance of coming to each later state, before it was eliminated.
    later: Band,
    /// Where a run goes when it first reaches an earlier state or exits, and the chance that it exits.
    earlier: Band,
    exit: f64,
    pivot: f64,
}

impl Factors {
    /// Moves with less than the share `negligible` of a pivot are dropped.
    pub(crate) async fn new(rows: &[Band], exits: &[f64], negligible: f64, meter: &Meter) -> Self {
        let (mut factors, mut cells) = (vec![Factor::default(); rows.len()], vec![0.0; rows.len()]);
        for (state, row) in rows.iter().enumerate().rev() {
            row.add_to(1.0, &mut cells);
            let end = (row.first + row.chances.len()).max(state + 1);
            let (mut low, mut exit, mut work) =
                (if row.chances.is_empty() { state } else { row.first }, exits[state], 0);
            for middle in (state + 1..end).rev() {
                let (chance, onward) = (cells[middle], &factors[middle]);
                if chance > 0.0 {
                    onward.earlier.add_to(chance, &mut cells);
                    exit += chance * onward.exit;
                    low = if onward.earlier.chances.is_empty() { low } else { low.min(onward.earlier.first) };
                    work += 5 + onward.earlier.chances.len() / 2;
                }
            }
            let low = low.min(state);
            let pivot = exit + sum(&cells[low..state]);
            let mut earlier = Band::trimmed(low, &cells[low..state], negligible * pivot);
            earlier.chances.iter_mut().for_each(|chance| *chance /= pivot);
            let later = Band::trimmed(state + 1, &cells[state + 1..end], 0.0);
            // A pivot that has underflowed gives an infinite time, whatever the chance of exiting.
            factors[state] =
                Factor { later, earlier, exit: if pivot > 0.0 { exit / pivot } else { 1.0 }, pivot };
            cells[low..end].fill(0.0);
            meter.tick(0.0, work + end - low).await;
        }
        Self(factors)
    }

    /// Turns b into x.
    pub(crate) fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (state, factor) in self.0.iter().enumerate().rev() {
            values[state] = (values[state] + factor.later.expect(&values)) / factor.pivot;
        }
        for (state, factor) in self.0.iter().enumerate() {
            values[state] += factor.earlier.expect(&values);
        }
        values
    }

    /// Turns the mass that enters each state into the iterations spent there.
    pub(crate) fn occupancy(&self, mut mass: Vec<f64>) -> Vec<f64> {
        for (state, factor) in self.0.iter().enumerate().rev() {
            factor.earlier.add_to(mass[state], &mut mass);
        }
        for (state, factor) in self.0.iter().enumerate() {
            mass[state] /= factor.pivot;
            factor.later.add_to(mass[state], &mut mass);
        }
        mass
    }
}
