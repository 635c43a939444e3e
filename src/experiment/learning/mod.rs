//! Repeats of each learner on bit strings, graded exactly as they learn.

mod baseline;
mod repeat;
mod report;
mod settings;
mod training;

pub use baseline::Baseline;
pub use repeat::RepeatOutput;
pub use report::{Curve, LearnerDetails, LearnerResult, LearningReport, Repeat, THRESHOLDS};
pub use settings::{HISTORY, LEARNER, PRESETS, VALUE_ITERATION, groups};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Study;
use super::bits::Setup;
use super::learners::check_work;
use super::learners::settings::{GAMMA, Q0, REPEATS};
use crate::learn::training::{LearningTask, Seed};
use crate::link::{Link, LinkError};
use crate::mdp::Objective;
use crate::support::task::{Task, map};
use settings::{BUDGET, LEARNER_LIST};
use training::Training;

/// The most actions kept for the report: states × repeats × learners.
pub const MAX_KEPT_ACTIONS: u64 = 5_000_000;

/// What one job yields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LearningPart {
    Baseline(Baseline),
    Repeat(Box<RepeatOutput>),
}

/// The learners of a link, checked. Job 0 finds what they are measured against.
pub struct Learning {
    setup: Setup,
    repeats: usize,
    learners: Vec<Arc<Training>>,
}

impl Learning {
    pub fn read(link: &Link, setup: &Setup) -> Result<Self, LinkError> {
        // Gains are never negative, so 0 is the pessimistic start.
        let discount = match trained_objective(setup) {
            Some(Objective::Discounted(gamma)) => Some(gamma.to_string()),
            _ => None,
        };
        let overrides =
            discount.as_ref().map_or(Vec::new(), |gamma| vec![(GAMMA.key, gamma.as_str()), (Q0.key, "0")]);
        let task_at = |n: Option<usize>, bins| {
            let resized = |n: usize| {
                let mut link = link.clone();
                link.set("n", &n.to_string());
                Setup::read(&link)
            };
            let setup = n.map_or_else(|| Ok(setup.clone()), resized)?;
            Ok(LearningTask::new(&setup.process, &setup.actions, trained_objective(&setup), bins)?)
        };
        let read = |spec| Training::read(spec, &task_at).map(Arc::new);
        let learners: Vec<_> =
            LEARNER_LIST.read(link, &overrides)?.into_iter().map(read).collect::<Result<_, _>>()?;
        let repeats = REPEATS.integer(link)?;
        check_work(
            repeats as f64 * learners.iter().map(|training| training.work()).sum::<f64>(),
            BUDGET.key,
        )?;
        let kept = repeats * learners.len() as u64 * setup.process.n() as u64;
        if kept > MAX_KEPT_ACTIONS {
            let cause = format!(
                "n times repeats times learners comes to {kept}, and the limit is {MAX_KEPT_ACTIONS}"
            );
            return Err(REPEATS.error(cause));
        }
        Ok(Self { setup: setup.clone(), repeats: repeats as usize, learners })
    }

    pub fn names(&self) -> Vec<String> {
        self.learners.iter().map(|training| training.spec.name.clone()).collect()
    }

    /// The jobs that are a learner's repeats.
    pub fn jobs_of(&self, learner: usize) -> Vec<usize> {
        (1 + learner..self.job_count()).step_by(self.learners.len()).collect()
    }

    /// The values in force for the keys whose defaults follow the learner or the problem.
    pub fn defaults(&self) -> Vec<(&'static str, String)> {
        let keys = crate::experiment::learners::settings::HYPERPARAMETERS.iter().chain(LEARNER_LIST.shared);
        let value = |key| Some(self.learners.iter().find_map(|it| it.spec.settings.get(key))?.to_owned());
        keys.filter_map(|setting| Some((setting.key, value(setting.key)?))).collect()
    }
}

impl Study for Learning {
    type Part = LearningPart;
    type Report = LearningReport;

    fn job_count(&self) -> usize {
        usize::from(!self.learners.is_empty()) + self.repeats * self.learners.len()
    }

    fn is_watched(&self, job: usize) -> bool {
        job > 0
    }

    /// Every learner's first repeat comes before any second, so that all curves appear early.
    fn start(&self, job: usize, _: &[&LearningPart]) -> Box<dyn Task<LearningPart>> {
        let Some(index) = job.checked_sub(1) else {
            return map(
                baseline::measure(
                    self.setup.process.clone(),
                    self.setup.actions.clone(),
                    trained_objective(&self.setup),
                ),
                LearningPart::Baseline,
            );
        };
        let training = &self.learners[index % self.learners.len()];
        let seed = Seed {
            seed: self.setup.seed,
            learner: training.spec.kind.key,
            repeat: (index / self.learners.len()) as u64,
        };
        map(Box::new(repeat::RepeatTask::new(training.clone(), seed)), |part| {
            LearningPart::Repeat(Box::new(part))
        })
    }

    fn report(&self, parts: &[Option<&LearningPart>]) -> LearningReport {
        report::gather(self, parts)
    }
}

/// The link's first objective. With a fixed budget, learners train on expected time.
fn trained_objective(setup: &Setup) -> Option<Objective> {
    setup
        .objectives
        .first()
        .map(|objective| objective.1)
        .filter(|objective| !matches!(objective, Objective::Budget(_)))
}
