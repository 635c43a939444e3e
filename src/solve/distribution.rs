//! The exact distribution of the run time.
//!
//! The mass of the start is pushed forward by a power of the transition matrix. That power is squared whenever the
//! steps taken with it have cost as much as squaring does, so steps lengthen as the run goes on, and only the states
//! that mass can still reach are squared. The lower powers find each quantile by bisection.

use super::distribution_work::{CELL_WORK, MAX_CELLS, distribution_work};
use super::kernel::{Kernel, NEGLIGIBLE};
use super::optimum::Solution;
use crate::Error;
use crate::mdp::{MAX_WORK, Model};
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use serde::{Deserialize, Serialize};

pub const QUANTILES: [f64; 7] = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

/// No step is longer than the time so far, so more powers than a float has bits could not sharpen a quantile.
const KEPT_POWERS: usize = 54;
/// A level counts as reached within this share of it. Where exactly half of all runs finish early, rounding would
/// otherwise decide whether the median is early or late.
const ROUNDING: f64 = 1e-13;

/// How finely and how far to follow the distribution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detail {
    /// About this many points are kept.
    pub points: f64,
    /// It ends once this share of runs has finished; at least the last of [`QUANTILES`].
    pub coverage: f64,
    /// It is refused if it would take more nanoseconds than this.
    pub max_work: f64,
}

impl Default for Detail {
    fn default() -> Self {
        Self { points: 300.0, coverage: 0.999, max_work: MAX_WORK }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Distribution {
    pub times: Numbers,
    /// P(T ≤ t) at each of the times.
    pub finished: Numbers,
    /// The least times by which 1%, 5%, 25%, 50%, 75%, 95% and 99% of runs have finished.
    pub quantiles: Vec<f64>,
}

/// The run-time distribution of a policy.
pub(crate) async fn distribution(
    model: &dyn Model,
    solution: &Solution,
    detail: Detail,
    meter: &Meter,
) -> Result<Distribution, Error> {
    let own = solution.policy.own_model(model);
    let model = own.as_deref().unwrap_or(model);
    let (policy, evaluation) = (&solution.policy, &solution.evaluation);
    let too_long = || Error::TooMuchWork { minutes: (detail.max_work / 60e9) as u32 };
    if evaluation.failure.is_some() {
        return Err(Error::NoFiniteTime);
    } else if distribution_work(model, solution) > detail.max_work {
        return Err(too_long());
    }
    let horizon = evaluation.expected_time + 6.0 * evaluation.std_dev;
    // What a row leaves out counts at every visit to its state.
    let has_cycles = model.selection().largest_block(model.landscape()) > 1;
    let longest = evaluation.time_from_state.iter().copied().filter(|time| time.is_finite());
    let visits = if has_cycles { longest.fold(2.0, f64::max) } else { 1.0 };
    let mut runs = Runs::new(model, has_cycles);
    let mut curve = Curve::new(horizon, detail.points, runs.finished(&runs.mass));
    let mut initial_steps = policy.initial_steps.iter();
    // The powers of the matrix, lowest first, and the work left before the next one pays.
    let (mut powers, mut credit, mut work): (Vec<Kernel>, f64, f64) = (Vec::new(), 0.0, 0.0);
    meter.plan(runs.open.len() as f64);
    while curve.last_share() < detail.coverage && !runs.open.is_empty() {
        if let Some(actions) = initial_steps.next() {
            runs.step(&mut [Kernel::new(model, actions, &runs.open, visits, meter).await], meter).await;
        } else {
            let next = match powers.last() {
                None => Some(Kernel::new(model, &policy.actions, &runs.open, visits, meter).await),
                Some(top)
                    if credit <= 0.0
                        && curve.allows_step(runs.time, 2.0 * top.iterations)
                        && fits(&powers) =>
                {
                    Some(top.squared(&runs.open, meter).await)
                }
                Some(_) => None,
            };
            if let Some(power) = next {
                credit = power.squaring_work(&runs.open);
                powers.push(power);
                powers.drain(..powers.len().saturating_sub(KEPT_POWERS));
            }
            let cells = runs.step(&mut powers, meter).await as f64;
            (credit, work) = (credit - cells, work + 2.0 * CELL_WORK * cells);
        }
        if work > detail.max_work {
            return Err(too_long());
        } else if runs.time.is_infinite() {
            return Err(Error::Policy("its slowest runs are too long for a float".into()));
        }
        if runs.time % curve.spacing == 0.0 || runs.open.is_empty() {
            curve.push(runs.time, runs.finished(&runs.mass));
        }
    }
    let (times, finished): (Vec<f64>, Vec<f64>) = curve.points.into_iter().unzip();
    Ok(Distribution { times: times.into(), finished: finished.into(), quantiles: runs.quantiles })
}

/// Whether there is room for another power, which is at most about twice as wide as the last.
fn fits(powers: &[Kernel]) -> bool {
    powers.iter().map(|power| power.cells).sum::<usize>() + 2 * powers[powers.len() - 1].cells <= MAX_CELLS
}

/// Where runs stand after some time.
struct Runs {
    time: f64,
    mass: Vec<f64>,
    optima: Vec<usize>,
    /// The other states that mass can still reach, fittest first.
    open: Vec<usize>,
    has_cycles: bool,
    /// Those that have been passed.
    quantiles: Vec<f64>,
    /// The mass before the last step, in the open states and the optima.
    before: Vec<f64>,
}

impl Runs {
    fn new(model: &dyn Model, has_cycles: bool) -> Self {
        let (landscape, mass) = (model.landscape(), model.start().to_vec());
        let (optima, mut open): (Vec<usize>, Vec<usize>) =
            landscape.fittest_first().partition(|&state| landscape.is_optimal(state));
        while open.pop_if(|state| !has_cycles && mass[*state] <= NEGLIGIBLE).is_some() {}
        let mut runs =
            Self { time: 0.0, before: mass.clone(), mass, optima, open, has_cycles, quantiles: Vec::new() };
        while runs.passed_level().is_some() {
            runs.quantiles.push(0.0);
        }
        runs
    }

    fn finished(&self, mass: &[f64]) -> f64 {
        self.optima.iter().map(|&state| mass[state]).sum::<f64>().min(1.0)
    }

    /// The level of the next quantile, if that many runs have finished.
    fn passed_level(&self) -> Option<f64> {
        QUANTILES
            .get(self.quantiles.len())
            .map(|level| level * (1.0 - ROUNDING))
            .filter(|&level| level <= self.finished(&self.mass))
    }

    /// Takes a step with the highest power, and returns its work.
    async fn step(&mut self, powers: &mut [Kernel], meter: &Meter) -> usize {
        let (top, lower) = powers.split_last().expect("there is a power");
        self.before.copy_from_slice(&self.mass);
        let work = top.apply(&self.open, &mut self.mass) + self.mass.len() / 4 + self.optima.len();
        while let Some(level) = self.passed_level() {
            // The last time at which too few runs have finished.
            let (mut mass, mut time) = (self.before.clone(), self.time);
            for power in lower.iter().rev() {
                let mut trial = mass.clone();
                meter.tick(0.0, power.apply(&self.open, &mut trial)).await;
                if self.finished(&trial) < level {
                    (mass, time) = (trial, time + power.iterations);
                }
            }
            self.quantiles.push(time + powers[0].iterations);
        }
        self.time += top.iterations;
        let open = self.open.len();
        while let Some(state) = self.open.pop_if(|state| !self.has_cycles && self.mass[*state] <= NEGLIGIBLE)
        {
            powers.iter_mut().for_each(|power| power.forget(state));
        }
        meter.tick((open - self.open.len()) as f64, work / 2).await;
        work
    }
}

/// The points (t, P(T ≤ t)) at the multiples of a spacing.
///
/// The spacing starts at 1 and doubles as time passes, since a rare slow run can put the mean far beyond the curve.
struct Curve {
    points: Vec<(f64, f64)>,
    spacing: f64,
    widest_spacing: f64,
    /// With this many points, the spacing may double.
    enough: f64,
}

impl Curve {
    fn new(horizon: f64, points: f64, finished: f64) -> Self {
        Self {
            points: vec![(0.0, finished)],
            spacing: 1.0,
            widest_spacing: horizon / points,
            enough: points / 3.0,
        }
    }

    fn last_share(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// Whether steps of this length from `time` on would meet every point.
    fn allows_step(&self, time: f64, length: f64) -> bool {
        length <= self.spacing && time % length == 0.0
    }

    fn push(&mut self, time: f64, finished: f64) {
        self.points.push((time, finished));
        let wider = 2.0 * self.spacing;
        if self.points.len() as f64 >= self.enough && wider <= self.widest_spacing && time % wider == 0.0 {
            self.spacing = wider;
            self.points.retain(|point| point.0 % wider == 0.0);
        }
    }
}
