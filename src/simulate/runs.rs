//! Many independent runs, and what is kept of them.

use super::control::{Control, Controller};
use super::record::RunRecord;
use super::tally::{Histogram, Moments};
use crate::algorithms::ea::{Algorithm, Process};
use crate::algorithms::{MixedMutation, Sampler};
use crate::mdp::{Objective, Policy, Random};
use crate::support::numbers::Numbers;
use crate::support::random::{Generator, stream};
use crate::support::task::Meter;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A rule's actions are averaged over at most this many groups of neighbouring states.
const ACTION_GROUPS: usize = 400;
/// A run pauses at least once in about this many nanoseconds.
pub(super) const WORK_PER_STRETCH: usize = 200_000;

/// Runs to simulate. A run's random numbers depend only on `seed` and its own number.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub runs: Range<u64>,
    pub seed: u64,
    /// The state to start in, or else a uniform bit string.
    pub start: Option<usize>,
    pub objectives: Vec<Objective>,
    /// The batch is given up if a run takes more iterations than this.
    pub max_iterations: u64,
    /// Runs are traced until the traces hold this many points.
    pub trace_points: usize,
}

impl Batch {
    /// Runs from random starts, to the optimum however long that takes.
    pub(crate) fn new(runs: u64, seed: u64) -> Self {
        Self {
            runs: 0..runs,
            seed,
            start: None,
            objectives: Vec::new(),
            max_iterations: u64::MAX,
            trace_points: 0,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Simulation {
    /// Of the cost: iterations for the EA, and evaluations after the first for the GA.
    pub times: Moments,
    pub histogram: Histogram,
    /// One for each of the batch's objectives.
    pub(crate) objectives: Vec<Moments>,
    /// Pairs of time and fitness, at the start and at each new best. A run begins at time 0.
    pub(crate) traces: Vec<Numbers>,
    /// For a rule: the iterations spent in each group of states, and the sums of their states and actions.
    pub(crate) usage: Vec<[f64; 3]>,
}

impl Simulation {
    pub(super) fn new(n: usize, control: &Control, batch: &Batch) -> Self {
        let groups = if matches!(control, Control::Rule(_)) { ACTION_GROUPS.min(n + 1) } else { 0 };
        let objectives = vec![Moments::default(); batch.objectives.len()];
        Self { objectives, usage: vec![[0.0; 3]; groups], ..Self::default() }
    }

    /// Adds a finished run.
    pub(super) fn add_run(&mut self, batch: &Batch, record: &RunRecord, traces: &mut Vec<f64>) {
        let path = &record.path;
        let time = path[path.len() - 1][0];
        self.times.add(time);
        self.histogram.add(time as u64, 1);
        self.objectives.iter_mut().zip(&record.scores).for_each(|(moments, &score)| moments.add(score));
        if traces.len() < 2 * batch.trace_points {
            traces.extend_from_slice(path.as_flattened());
        }
    }

    #[inline]
    pub(super) fn add_usage(&mut self, n: usize, state: usize, action: f64, iterations: usize) {
        let group = state * self.usage.len() / (n + 1);
        let sums = self.usage.get_mut(group).into_iter().flatten();
        sums.zip([1.0, state as f64, action]).for_each(|(sum, value)| *sum += value * iterations as f64);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.times.merge(&other.times);
        self.histogram.merge(&other.histogram);
        self.objectives.resize(other.objectives.len(), Moments::default());
        self.objectives.iter_mut().zip(&other.objectives).for_each(|(own, other)| own.merge(other));
        self.traces.extend_from_slice(&other.traces);
        self.usage.resize(other.usage.len(), [0.0; 3]);
        let sums = self.usage.as_flattened_mut().iter_mut();
        sums.zip(other.usage.as_flattened()).for_each(|(own, other)| *own += other);
    }

    /// The traced runs, each as its points of time and fitness.
    pub(crate) fn traced_runs(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.traces.iter().flat_map(|trace| trace.as_chunks().0.chunk_by(|_, next: &[f64; 2]| next[0] > 0.0))
    }
}

/// Simulates a batch, reporting one unit of progress a run. `None` if a run went on too long.
pub(crate) async fn simulate(
    process: &Process,
    control: &Control,
    batch: &Batch,
    meter: &Meter,
) -> Option<Simulation> {
    let (n, landscape) = (process.n(), process.landscape());
    let (mut algorithm, mut controller) = (Algorithm::new(process), Controller::new(control, process));
    let mut simulation = Simulation::new(n, control, batch);
    let (mut record, mut traces) = (RunRecord::new(&batch.objectives), Vec::new());
    let mixed = match control {
        Control::Policy(Policy { random: Some(Random::Offspring(mix)), .. }) => {
            Some(MixedMutation::new(process.operator, n, mix))
        }
        _ => None,
    };
    for run in batch.runs.clone() {
        let generator = &mut stream(batch.seed, &[run]);
        match batch.start {
            Some(state) => algorithm.restart_in(state, generator),
            None => drop(algorithm.restart(generator)),
        }
        controller.restart();
        let (mut elapsed, mut work) = (0, n / 8 + 50);
        record.start(landscape.fitness(algorithm.state()));
        while !algorithm.is_finished() {
            let state = algorithm.state();
            let (action, mutation, holds) = controller.next(state, elapsed, generator);
            let each = (15 + 4 * process.operator.flips_of(action, n) as usize)
                .saturating_mul(process.offspring as usize);
            let most = if holds { 1 + WORK_PER_STRETCH / each } else { 1 };
            let mut has_tied = false;
            let iterations = if let Some(mixed) = &mixed {
                until_move(&mut algorithm, mixed, most, generator)
            } else if controller.counts_ties() {
                algorithm
                    .propose(&mutation, generator, |_, next| has_tied |= !landscape.is_fitter(state, next));
                algorithm.accept();
                1
            } else {
                until_move(&mut algorithm, &mutation, most, generator)
            };
            elapsed += iterations as u64;
            work = work.saturating_add(each * iterations);
            controller.observe(record.note(elapsed as f64, landscape.fitness(algorithm.state())) || has_tied);
            simulation.add_usage(n, state, action, iterations);
            if elapsed > batch.max_iterations {
                return None;
            } else if work > WORK_PER_STRETCH {
                meter.tick(0.0, std::mem::take(&mut work)).await;
            }
        }
        simulation.add_run(batch, &record, &mut traces);
        meter.tick(1.0, work).await;
    }
    simulation.traces.push(traces.into());
    Some(simulation)
}

/// Iterates until the state changes, or `most` times, and returns how often. This is the hot loop.
#[inline(never)]
fn until_move(
    algorithm: &mut Algorithm,
    mutation: &impl Sampler,
    most: usize,
    generator: &mut Generator,
) -> usize {
    // A local copy of the generator stays in registers.
    let (state, mut local) = (algorithm.state(), generator.clone());
    let mut iterations = 1;
    while algorithm.iterate(mutation, &mut local) == state && iterations < most {
        iterations += 1;
    }
    *generator = local;
    iterations
}
