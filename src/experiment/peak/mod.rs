//! Experiments on the moving peak: the optimum, repeats of each learner, and a sweep over θb.

mod jobs;
mod report;
mod settings;

pub use jobs::{CloseUp, PeakPart};
pub use report::{PeakRepeat, PeakReport, PeakResult, SweepCurve};
pub use settings::{MAX_NOISY_STEPS, PRESETS, groups};

use std::ops::Range;
use std::sync::Arc;

use super::{STEP, Study};
use crate::learn::{Brief, Entry, GAMMA, REPEATS, Recipe, Spaces, check_work, values_in_force};
use crate::link::{Link, LinkError};
use crate::peak::Peak;
use crate::support::task::Task;
use settings::{ROSTER, STEPS, read_peak, read_spaces, read_sweep};

/// Accumulated reward is recorded at this many steps at most.
const MOST_MARKS: u64 = 500;

/// Repeats share a job until it makes this many table updates, which take a few milliseconds.
const BATCH_WORK: u64 = 350_000;

/// A learner's repeats are split into this many jobs at most.
const MOST_BATCHES: u64 = 16;

/// A learner that is ready to run.
struct Contestant {
    entry: Entry,
    spaces: Spaces,
    recipe: Recipe,
    /// Its discount, if it has one.
    gamma: Option<f64>,
}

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
    spaces: Spaces,
    contestants: Vec<Arc<Contestant>>,
    sweep: Vec<f64>,
    jobs: Vec<Job>,
}

impl PeakStudy {
    pub fn read(link: &Link, seed: u64) -> Result<Self, LinkError> {
        let (peak, steps) = read_peak(link)?;
        let spaces = read_spaces(link, peak)?;
        let (repeats, sweep) = (REPEATS.integer(link)?, read_sweep(link)?);
        let prepare = |entry: Entry| {
            let spaces = read_spaces(&entry.settings, peak)?;
            let brief = Brief { evolution: None, samples: steps, spaces: &spaces };
            let recipe = (entry.kind.read)(&entry.settings, &brief)?;
            let gamma = entry.settings.get(GAMMA.key).map(|_| GAMMA.number(&entry.settings)).transpose()?;
            Ok(Arc::new(Contestant { entry, spaces, recipe, gamma }))
        };
        let contestants = ROSTER.read(link, &[])?.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let mut study = Self { peak, steps, seed, repeats, spaces, contestants, sweep, jobs: Vec::new() };
        let work: u64 = study.contestants.iter().map(|contestant| study.work_of_a_repeat(contestant)).sum();
        check_work(work as f64 * repeats as f64 * (1 + study.sweep.len()) as f64, STEPS.key)?;
        study.jobs = study.list_jobs();
        Ok(study)
    }

    /// The values in force for the keys whose defaults follow the learner.
    pub fn defaults(&self) -> Vec<(&'static str, String)> {
        let mut values = values_in_force(self.contestants.iter().map(|contestant| &contestant.entry));
        values.push((STEP.key, (self.steps - 1).to_string()));
        values
    }

    fn work_of_a_repeat(&self, contestant: &Contestant) -> u64 {
        self.steps * contestant.recipe.cost + contestant.recipe.overhead + contestant.spaces.entries()
    }

    fn list_jobs(&self) -> Vec<Job> {
        let mut main = vec![Work::Optimum];
        main.extend((0..self.contestants.len()).map(Work::CloseUp));
        for (index, contestant) in self.contestants.iter().enumerate() {
            let batch = BATCH_WORK / self.work_of_a_repeat(contestant);
            let batch = batch.max(self.repeats.div_ceil(MOST_BATCHES));
            let firsts = (1..self.repeats).step_by(batch as usize);
            main.extend(firsts.map(|first| Work::Repeats(index, first..self.repeats.min(first + batch))));
        }
        let mut jobs: Vec<Job> = main.into_iter().map(|work| Job { point: None, work }).collect();
        for point in (0..self.sweep.len()).map(Some) {
            let learners = (0..self.contestants.len()).map(|index| Work::Repeats(index, 0..self.repeats));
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
        let course = jobs::Course {
            peak: Peak { bias: point.map_or(self.peak.bias, |point| self.sweep[point]), ..self.peak },
            steps: self.steps,
            seed: self.seed,
            marks: if point.is_some() { vec![self.steps] } else { self.marks() },
        };
        match work {
            Work::Optimum => course.optimum(self.spaces.clone()),
            Work::CloseUp(index) => course.close_up(self.contestants[index].clone()),
            Work::Repeats(index, repeats) => course.repeats(self.contestants[index].clone(), repeats),
        }
    }

    fn report(&self, parts: &[Option<&PeakPart>]) -> PeakReport {
        report::gather(self, parts)
    }
}
