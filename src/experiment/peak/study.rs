//! A link on the moving peak: which jobs it has, and how their outputs make a report.

use std::sync::Arc;

use super::learner::PeakLearner;
use super::report::{PeakReport, PeakResult, SweepCurve, summarise};
use super::runs::{PeakConfig, Runs};
use super::settings::{ACTIONS, LEARNER_LIST, STEPS, read_actions, read_peak, read_sweep};
use crate::experiment::learners::settings::REPEATS;
use crate::experiment::learners::{LearnerSpec, UPDATE_WORK, check_work};
use crate::experiment::settings::{PROBLEM, SEED};
use crate::jobs::{JobId, JobSpec, Jobs, Outputs, Priority};
use crate::link::{Link, LinkError};
use crate::mdp::Actions;
use crate::peak::{Peak, RESOLUTION};

/// Accumulated reward is recorded at this many steps at most.
const MOST_MARKS: u64 = 500;
/// Repeats share a job until it makes this many table updates, which take a few milliseconds.
const BATCH_WORK: u64 = 350_000;
/// A learner's repeats are split into this many jobs at most.
const MOST_BATCHES: u64 = 16;

pub(crate) struct PeakStudy {
    config: PeakConfig,
    repeats: u64,
    learners: Vec<Arc<PeakLearner>>,
    /// The jobs of the optimum and of each learner, in the order of their repeats.
    jobs: Vec<Vec<JobId<Runs>>>,
    /// Each θb of the sweep, with one job for the optimum and one for each learner.
    sweep: Vec<(f64, Vec<JobId<Runs>>)>,
}

impl PeakStudy {
    pub(crate) fn read(link: &Link, jobs: &mut Jobs) -> Result<Self, LinkError> {
        PROBLEM.check(link)?;
        let (seed, (peak, steps), actions) = (SEED.integer(link)?, read_peak(link)?, read_actions(link)?);
        let (repeats, biases) = (REPEATS.integer(link)?, read_sweep(link)?);
        let prepare = |spec| PeakLearner::read(spec, peak, steps).map(Arc::new);
        let learners: Vec<_> =
            LEARNER_LIST.read(link, &[])?.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let work: u64 = learners.iter().map(|learner| learner.work(steps)).sum();
        check_work(work as f64 * repeats as f64 * (1 + biases.len()) as f64, STEPS.key)?;

        let count = steps.min(MOST_MARKS);
        let config =
            PeakConfig { peak, steps, seed, marks: (1..=count).map(|mark| mark * steps / count).collect() };
        let mut all = vec![vec![add_optimum(jobs, &config, &actions)]];
        all.extend(learners.iter().map(|learner| vec![add_repeats(jobs, &config, learner, None)]));
        for (learner, own) in learners.iter().zip(&mut all[1..]) {
            let batch = (BATCH_WORK / learner.work(steps)).max(repeats.div_ceil(MOST_BATCHES));
            let batches = (1..repeats).step_by(batch as usize).map(|first| first..repeats.min(first + batch));
            own.extend(batches.map(|batch| add_repeats(jobs, &config, learner, Some(batch))));
        }
        let point = |bias: f64| {
            let config = PeakConfig { peak: Peak { bias, ..peak }, marks: [steps].into(), ..config };
            let mut point = vec![add_optimum(jobs, &config, &actions)];
            point
                .extend(learners.iter().map(|learner| add_repeats(jobs, &config, learner, Some(0..repeats))));
            (bias, point)
        };
        let sweep = biases.into_iter().map(point).collect();
        Ok(Self { config, repeats, learners, jobs: all, sweep })
    }

    pub(crate) fn learners(&self) -> impl Iterator<Item = &LearnerSpec> {
        self.learners.iter().map(|learner| &learner.spec)
    }

    /// Whether the link's own value of a learners' key is in force too, for the optimum.
    pub(crate) fn has_own(key: &str) -> bool {
        key == ACTIONS.key
    }

    pub(crate) fn report(&self, outputs: &Outputs) -> PeakReport {
        let PeakConfig { peak, steps, ref marks, .. } = self.config;
        let result = |(index, (name, label)): (usize, (&str, &str))| {
            // Repeats count from the first on, so that a partial result is that of a link with fewer of them.
            let mut runs: Vec<&Runs> = self.jobs[index].iter().map_while(|&job| outputs.get(job)).collect();
            if runs.first().is_some_and(|first| first.model_calls.is_empty()) {
                runs.truncate(1);
            }
            let at_bias = |(_, jobs): &(f64, Vec<JobId<Runs>>)| {
                let point = summarise(outputs.get(jobs[index]).as_slice(), 1, steps);
                (point.total_reward, point.margins.first().copied().unwrap_or(0.0))
            };
            let (total_reward, margin) = self.sweep.iter().map(at_bias).unzip();
            let mut result = PeakResult {
                name: name.to_owned(),
                label: label.to_owned(),
                sweep: (!self.sweep.is_empty()).then_some(SweepCurve { total_reward, margin }),
                ..summarise(&runs, marks.len(), steps)
            };
            result.repeats.retain(|_| index > 0);
            result
        };
        let names = self.learners().map(|spec| (spec.name.as_str(), spec.label.as_str()));
        PeakReport {
            results: [("exact", "Optimum")].into_iter().chain(names).enumerate().map(result).collect(),
            optimum_resolution: (peak.noise > 0.0).then_some(RESOLUTION),
            states: peak.landscapes().iter().map(|at| (at.centre, peak.offset(at.raised))).collect(),
            accumulated_at: marks.iter().map(|&mark| mark as f64).collect(),
            sweep_bias: self.sweep.iter().map(|point| point.0).collect(),
            planned_repeats: self.repeats as usize,
            peak,
            steps,
        }
    }
}

fn add_optimum(jobs: &mut Jobs, config: &PeakConfig, actions: &Actions) -> JobId<Runs> {
    // With noise, each step weighs a few hundred positions against their neighbours.
    let work = config.steps as f64 * (50.0 + 35_000.0 * config.peak.noise.min(1.0));
    let (config, actions) = (config.clone(), actions.clone());
    jobs.add(JobSpec::new(Priority::Leading, work), move |_| config.clone().optimum(actions.clone()))
}

/// Adds a job of the given repeats or, with none, of the first in close-up.
fn add_repeats(
    jobs: &mut Jobs,
    config: &PeakConfig,
    learner: &Arc<PeakLearner>,
    repeats: Option<std::ops::Range<u64>>,
) -> JobId<Runs> {
    let count = repeats.as_ref().map_or(1, |repeats| repeats.end - repeats.start);
    let spec = JobSpec::new(Priority::Leading, UPDATE_WORK * (count * learner.work(config.steps)) as f64);
    let (config, learner) = (config.clone(), learner.clone());
    jobs.add(spec, move |_| match repeats.clone() {
        Some(repeats) => config.clone().repeats(learner.clone(), repeats),
        None => config.clone().close_up(learner.clone()),
    })
}
