//! Experiments on bit strings: exact policies, learners, simulated runs and further analyses.

mod analyses;
mod contender;
mod cost;
mod iteration;
mod jobs;
mod json;
mod report;
pub mod settings;
mod setup;
mod simulation;
mod sweep;

pub use analyses::Choices;
pub use contender::Source;
pub use cost::MAX_WORK;
pub use iteration::Sweeps;
pub use jobs::BitsPart;
pub use report::{BitsReport, PolicyResult, SweepResult};
pub use settings::{PAPER, PRESETS, groups};
pub use setup::Setup;

use super::Study;
use super::learning::{Learning, VALUE_ITERATION};
use crate::link::{Choice, Link, LinkError};
use contender::Contender;
use cost::Cost;
use iteration::IterationPlan;
use jobs::Job;
use settings::{CHOICES, DISTRIBUTION, LOSS, SHOW, SWEEPS, lists_value_iteration};
use simulation::SimulationPlan;
use sweep::Sweep;

/// The optimum over every action is computed beside a listed set's if it takes no longer than this.
const UNRESTRICTED_WORK: f64 = 15e9;

/// A checked link on a bit-string problem.
pub struct BitsStudy {
    setup: Setup,
    /// `exact` is the first.
    contenders: Vec<Contender>,
    iteration: Option<IterationPlan>,
    learning: Learning,
    simulation: SimulationPlan,
    sweep: Option<Sweep>,
    shown: Vec<Choice>,
    jobs: Vec<Job>,
    /// For each contender, the job that finds its policy. A rule has none; the best optimum at hand sets
    /// its time limit.
    sources: Vec<usize>,
}

impl BitsStudy {
    pub fn read(link: &Link) -> Result<Self, LinkError> {
        let setup = Setup::read(link)?;
        let mut contenders = Contender::read_all(link, &setup)?;
        let iteration = lists_value_iteration(link).then(|| IterationPlan::read(link, &setup)).transpose()?;
        contenders.extend(iteration.iter().map(|_| Contender {
            label: VALUE_ITERATION.label.into(),
            ..Contender::new(VALUE_ITERATION.value, Source::ValueIteration)
        }));
        let learning = Learning::read(link, &setup)?;
        let learners = learning.names().into_iter().enumerate();
        contenders.extend(learners.map(|(index, learner)| Contender::new(&learner, Source::Learner(index))));
        Cost::of(&setup).check(&contenders)?;
        let views =
            SHOW.many(link)?.into_iter().flat_map(|list| list.split(',')).map(|name| SHOW.option(name));
        let mut study = Self {
            shown: views.collect::<Result<_, _>>()?,
            simulation: SimulationPlan::read(link, setup.process.n())?,
            sweep: Sweep::read(link)?,
            setup,
            contenders,
            iteration,
            learning,
            jobs: Vec::new(),
            sources: Vec::new(),
        };
        study.jobs = study.list_jobs();
        let source = |(contender, Contender { source, .. }): (usize, &Contender)| {
            let finds_it = |job: &Job| match *job {
                Job::Solve(index) | Job::Iterate(index) | Job::Median(index) => index == contender,
                Job::Unrestricted => matches!(source, Source::OneFifth),
                _ => false,
            };
            study.jobs.iter().position(finds_it).unwrap_or(0)
        };
        study.sources = study.contenders.iter().enumerate().map(source).collect();
        Ok(study)
    }

    /// The values in force for the keys whose defaults follow the problem.
    pub fn defaults(&self) -> Vec<(&'static str, String)> {
        let sweeps = self.iteration.iter().map(|plan| (SWEEPS.key, plan.max_sweeps.to_string()));
        sweeps.chain(self.learning.defaults()).collect()
    }

    /// Exact curves come first, and what takes samples last.
    fn list_jobs(&self) -> Vec<Job> {
        let (setup, contenders) = (&self.setup, || self.contenders.iter().enumerate());
        let mut jobs: Vec<Job> =
            contenders().filter(|(_, it)| it.is_solved()).map(|(index, _)| Job::Solve(index)).collect();
        if setup.actions != setup.all_actions()
            && Cost::of(setup).search(&setup.all_actions()) <= UNRESTRICTED_WORK
        {
            jobs.push(Job::Unrestricted);
        }
        jobs.extend(self.shown.contains(&CHOICES).then_some(Job::Choices));
        jobs.extend(
            contenders()
                .filter(|(_, it)| matches!(it.source, Source::ValueIteration))
                .map(|(index, _)| Job::Iterate(index)),
        );
        jobs.extend((0..self.learning.job_count()).map(Job::Learn));
        jobs.extend(
            contenders()
                .filter(|(_, it)| matches!(it.source, Source::Learner(_)))
                .map(|(index, _)| Job::Median(index)),
        );
        for (index, _) in contenders().filter(|(_, it)| !matches!(it.source, Source::OneFifth)) {
            jobs.extend((!setup.objectives.is_empty()).then_some(Job::Grade(index)));
            jobs.extend((index > 0 && self.shown.contains(&LOSS)).then_some(Job::Loss(index)));
            jobs.extend(self.shown.contains(&DISTRIBUTION).then_some(Job::Distribution(index)));
        }
        jobs.extend((0..self.sweep.as_ref().map_or(0, |sweep| sweep.values.len())).map(Job::SweepPoint));
        for (index, contender) in contenders() {
            let shares = self.simulation.shares(setup, matches!(contender.source, Source::OneFifth));
            jobs.extend(shares.into_iter().map(|share| Job::Simulate(index, share)));
        }
        // A learner's policy need not travel to a worker unless some job starts from it.
        if jobs.iter().all(|job| job.analysed().is_none()) {
            jobs.retain(|job| !matches!(job, Job::Median(_)));
        }
        jobs
    }
}
