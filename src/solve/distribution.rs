//! The exact distribution of the run time.
//!
//! The mass of the start is pushed forward one iteration at a time or, where runs are long, by a power of the
//! transition matrix. The lower powers then find each quantile by bisection.

use super::Solution;
use super::search::Precision;
use crate::mdp::{Model, Row};
use crate::support::lanes::add_scaled;
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const QUANTILES: [f64; 7] = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

/// Mass below this is not moved. All of it together stays far below rounding.
const NEGLIGIBLE: f64 = 1e-26;
/// More powers than a float has bits could not sharpen a quantile.
const KEPT_POWERS: usize = 54;
/// The most matrix cells held at once, 8 bytes each.
const MAX_CELLS: f64 = 6e7;

/// How finely and how far to follow the distribution.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    /// About this many points are kept.
    pub points: f64,
    /// It ends once this share of runs has finished; at least the last of [`QUANTILES`].
    pub coverage: f64,
    /// It is refused if it would take more nanoseconds than this.
    pub max_work: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Distribution {
    pub times: Numbers,
    /// P(T ≤ t) at each of the times.
    pub finished: Numbers,
    /// The least time by which each of [`QUANTILES`] has finished.
    pub quantiles: Vec<f64>,
}

/// The moves of some number of iterations. The diagonal is kept as the chance of leaving, which may be tiny.
struct Kernel {
    iterations: f64,
    rows: Vec<(Range<usize>, Vec<f64>)>,
    leave: Vec<f64>,
}

impl Kernel {
    async fn of(model: &dyn Model, actions: &[f64], meter: &Meter) -> Self {
        let (mut rows, mut leave, mut row) = (Vec::new(), Vec::new(), Row::default());
        for (state, &action) in actions.iter().enumerate() {
            if model.landscape().is_optimal(state) {
                row.window(state..state);
            } else {
                model.row(state, action, Precision::Full.depth(), &mut row);
            }
            rows.push((row.states(), row.chances().to_vec()));
            leave.push(row.total().min(1.0));
            meter.tick(0.0, row.take_work()).await;
        }
        Self { iterations: 1.0, rows, leave }
    }

    async fn squared(&self, meter: &Meter) -> Self {
        let (mut rows, mut sums) = (Vec::new(), vec![0.0; self.leave.len()]);
        for (state, (window, chances)) in self.rows.iter().enumerate() {
            let mut work = sums.len();
            for (middle, &chance) in window.clone().zip(chances).filter(|(_, chance)| **chance > 0.0) {
                sums[middle] += chance * (2.0 - self.leave[state] - self.leave[middle]);
                work += self.spread(middle, chance, &mut sums);
            }
            let end = sums.iter().rposition(|&sum| sum > 0.0).map_or(0, |last| last + 1);
            let window = sums.iter().position(|&sum| sum > 0.0).unwrap_or(0)..end;
            rows.push((window.clone(), sums[window.clone()].to_vec()));
            sums[window].fill(0.0);
            meter.tick(0.0, work).await;
        }
        let leave = self.leave.iter().map(|leave| leave * (2.0 - leave)).collect();
        Self { iterations: 2.0 * self.iterations, rows, leave }
    }

    /// Adds what `amount` in `state` sends to other states, and returns the work.
    fn spread(&self, state: usize, amount: f64, mass: &mut [f64]) -> usize {
        let (window, chances) = &self.rows[state];
        add_scaled(&mut mass[window.clone()], amount, chances);
        chances.len()
    }

    /// Moves the mass of the `open` states, fittest first, so that none moves twice. Returns the work.
    fn apply(&self, open: &[usize], mass: &mut [f64]) -> usize {
        let mut work = open.len();
        for &state in open {
            let amount = mass[state];
            if amount > NEGLIGIBLE {
                work += self.spread(state, amount, mass);
                mass[state] = amount * (1.0 - self.leave[state]);
            }
        }
        work
    }
}

/// The run-time distribution of a policy that finishes. `None` if it would take too long.
pub async fn distribution(
    model: &dyn Model,
    solution: &Solution,
    detail: Detail,
    meter: &Meter,
) -> Option<Distribution> {
    let (landscape, policy) = (model.landscape(), &solution.policy);
    let horizon = solution.evaluation.expected_time + 6.0 * solution.evaluation.std_dev;
    let spacing = (horizon / detail.points).max(1.0);
    let squarings = squarings(landscape.states() as f64, horizon, spacing, detail.max_work)?;
    meter.plan(horizon);
    let mut powers = vec![Kernel::of(model, &policy.actions, meter).await];
    for _ in 0..squarings {
        powers.push(powers[powers.len() - 1].squared(meter).await);
        powers.drain(..powers.len().saturating_sub(KEPT_POWERS));
    }
    let (top, lower) = powers.split_last()?;

    let (optima, mut open): (Vec<usize>, Vec<usize>) =
        landscape.fittest_first().partition(|&state| landscape.is_optimal(state));
    let share = |mass: &[f64]| optima.iter().map(|&state| mass[state]).sum::<f64>().min(1.0);
    let (mut mass, mut time) = (model.start().to_vec(), 0.0);
    let (mut times, mut finished) = (vec![0.0], vec![share(&mass)]);
    let mut quantiles: Vec<f64> =
        QUANTILES.iter().filter(|&&level| level <= finished[0]).map(|_| 0.0).collect();
    let mut opening = policy.opening.iter();
    while finished[finished.len() - 1] < detail.coverage && !open.is_empty() {
        let first = match opening.next() {
            Some(actions) => Some(Kernel::of(model, actions, meter).await),
            None => None,
        };
        let (kernel, finer) = first.as_ref().map_or((top, lower), |kernel| (kernel, &[]));
        let before = if finer.is_empty() { Vec::new() } else { mass.clone() };
        meter.tick(kernel.iterations, kernel.apply(&open, &mut mass)).await;
        while let Some(&level) = QUANTILES.get(quantiles.len()).filter(|&&level| level <= share(&mass)) {
            let (mut short, mut short_time) = (before.clone(), time);
            for power in finer.iter().rev() {
                let mut trial = short.clone();
                meter.tick(0.0, power.apply(&open, &mut trial)).await;
                if share(&trial) < level {
                    (short, short_time) = (trial, short_time + power.iterations);
                }
            }
            quantiles.push(short_time + finer.first().unwrap_or(kernel).iterations);
        }
        time += kernel.iterations;
        while open.pop_if(|state| mass[*state] <= NEGLIGIBLE).is_some() {}
        if time - times[times.len() - 1] >= (spacing / 2.0).ceil() || open.is_empty() {
            times.push(time);
            finished.push(share(&mass));
        }
    }
    Some(Distribution { times: times.into(), finished: finished.into(), quantiles })
}

/// How often to square the matrix: not at all, or until one step is the spacing of the points.
fn squarings(states: f64, horizon: f64, spacing: f64, max_work: f64) -> Option<u32> {
    let levels = libm::log2(spacing).floor();
    let stepping = horizon * states.min(4.0 * states.sqrt()) * 20.0;
    let fits = states * states * levels.min(KEPT_POWERS as f64) <= MAX_CELLS;
    let squaring = if fits {
        levels * states * states * states / 8.0 + horizon / spacing * states * states
    } else {
        f64::INFINITY
    };
    (stepping.min(squaring) <= max_work).then_some(if squaring < stepping { levels as u32 } else { 0 })
}
