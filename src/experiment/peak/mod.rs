//! Experiments on the moving peak: the optimum, repeats of each learner, and a sweep over θb.

mod jobs;
mod learner;
mod report;
mod settings;

pub use jobs::{CloseUp, PeakPart};
pub use report::{PeakRepeat, PeakReport, PeakResult, SweepCurve};
pub use settings::{MAX_NOISY_STEPS, PRESETS, groups};

use std::ops::Range;
use std::sync::Arc;

use super::learners::check_work;
use super::learners::settings::REPEATS;
use super::{STEP, Study};
use crate::link::{Link, LinkError};
use crate::mdp::Actions;
use crate::peak::Peak;
use crate::support::task::Task;
use learner::PeakLearner;
use settings::{LEARNER_LIST, STEPS, read_actions, read_peak, read_sweep};

/// Accumulated reward is recorded at this many steps at most.
const MOST_MARKS: u64 = 500;

/// Repeats share a job until it makes this many table updates, which take a few milliseconds.
const BATCH_WORK: u64 = 350_000;

/// A learner's repeats are split into this many jobs at most.
const MOST_BATCHES: u64 = 16;

/// What a job computes.
#[derive(Clone, Debug)]
enum Work {
    Optimum,
    /// The first repeat of a learner, step by step.
    CloseUp(usize),
    Repeats(usize, Range<u64>),
}

#[derive(Clone, Debug)]
struct Job {
    /// Which point of the sweep it belongs to, if any.
    point: Option<usize>,
    work: Work,
}

/// A checked link on the moving peak.
pub struct PeakStudy {
    peak: Peak,
    steps: u64,
    seed: u64,
    repeats: u64,
    actions: Actions,
    learners: Vec<Arc<PeakLearner>>,
    sweep: Vec<f64>,
    jobs: Vec<Job>,
}

impl PeakStudy {
    pub fn read(link: &Link, seed: u64) -> Result<Self, LinkError> {
        let (peak, steps) = read_peak(link)?;
        let actions = read_actions(link)?;
        let (repeats, sweep) = (REPEATS.integer(link)?, read_sweep(link)?);
        let prepare = |spec| PeakLearner::read(spec, peak, steps).map(Arc::new);
        let learners = LEARNER_LIST.read(link, &[])?.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let mut study = Self { peak, steps, seed, repeats, actions, learners, sweep, jobs: Vec::new() };
        let work: u64 = study.learners.iter().map(|learner| study.work_of_a_repeat(learner)).sum();
        check_work(work as f64 * repeats as f64 * (1 + study.sweep.len()) as f64, STEPS.key)?;
        study.jobs = study.list_jobs();
        Ok(study)
    }

    /// The values in force for the keys whose defaults follow the learner.
    pub fn defaults(&self) -> Vec<(&'static str, String)> {
        let keys = super::learners::settings::HYPERPARAMETERS.iter();
        let value = |key| Some(self.learners.iter().find_map(|it| it.spec.settings.get(key))?.to_owned());
        let mut values: Vec<_> =
            keys.filter_map(|setting| Some((setting.key, value(setting.key)?))).collect();
        values.push((STEP.key, (self.steps - 1).to_string()));
        values
    }

    fn work_of_a_repeat(&self, learner: &PeakLearner) -> u64 {
        learner.work(self.steps)
    }

    fn list_jobs(&self) -> Vec<Job> {
        let mut main = vec![Work::Optimum];
        main.extend((0..self.learners.len()).map(Work::CloseUp));
        for (index, learner) in self.learners.iter().enumerate() {
            let batch = BATCH_WORK / self.work_of_a_repeat(learner);
            let batch = batch.max(self.repeats.div_ceil(MOST_BATCHES));
            let firsts = (1..self.repeats).step_by(batch as usize);
            main.extend(firsts.map(|first| Work::Repeats(index, first..self.repeats.min(first + batch))));
        }
        let mut jobs: Vec<Job> = main.into_iter().map(|work| Job { point: None, work }).collect();
        for point in (0..self.sweep.len()).map(Some) {
            let learners = (0..self.learners.len()).map(|index| Work::Repeats(index, 0..self.repeats));
            jobs.extend([Work::Optimum].into_iter().chain(learners).map(|work| Job { point, work }));
        }
        jobs
    }

    /// The numbers of steps after which accumulated reward is recorded.
    fn marks(&self) -> Vec<u64> {
        let count = self.steps.min(MOST_MARKS);
        (1..=count).map(|mark| mark * self.steps / count).collect()
    }
}

impl Study for PeakStudy {
    type Part = PeakPart;
    type Report = PeakReport;

    fn job_count(&self) -> usize {
        self.jobs.len()
    }

    fn is_watched(&self, job: usize) -> bool {
        matches!(self.jobs[job].work, Work::CloseUp(_))
    }

    fn start(&self, job: usize, _: &[&PeakPart]) -> Box<dyn Task<PeakPart>> {
        let Job { point, work } = self.jobs[job].clone();
        let config = jobs::PeakConfig {
            peak: Peak { bias: point.map_or(self.peak.bias, |point| self.sweep[point]), ..self.peak },
            steps: self.steps,
            seed: self.seed,
            marks: if point.is_some() { vec![self.steps] } else { self.marks() },
        };
        match work {
            Work::Optimum => config.optimum(self.actions.clone()),
            Work::CloseUp(index) => config.close_up(self.learners[index].clone()),
            Work::Repeats(index, repeats) => config.repeats(self.learners[index].clone(), repeats),
        }
    }

    fn report(&self, parts: &[Option<&PeakPart>]) -> PeakReport {
        report::gather(self, parts)
    }
}
