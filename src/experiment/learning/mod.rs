//! Repeats of each learner on bit strings, graded exactly as they learn.

mod repeat;
mod report;
mod settings;
mod yardstick;

pub use repeat::RepeatPart;
pub use report::{Curve, LearnerDetails, LearnerResult, LearningReport, Repeat, THRESHOLDS};
pub use settings::{HISTORY, LEARNER, PRESETS, VALUE_ITERATION, groups};
pub use yardstick::Yardstick;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Study;
use crate::learn::{
    BUDGET, Entry, GAMMA, Q0, REPEATS, Resize, SHARED, Seed, Subject, Training, check_work, values_in_force,
};
use crate::link::{Link, LinkError, Setting};
use crate::mdp::Objective;
use crate::support::task::{Task, map};
use settings::ROSTER;

/// The most actions kept for the report: states × repeats × learners.
pub const MAX_KEPT_ACTIONS: u64 = 5_000_000;

/// What one job yields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LearningPart {
    Yardstick(Yardstick),
    Repeat(Box<RepeatPart>),
}

/// The learners of a link, checked. Job 0 finds what they are measured against.
pub struct Learning {
    subject: Subject,
    seed: u64,
    repeats: usize,
    learners: Vec<(Entry, Arc<Training>)>,
}

impl Learning {
    pub fn read(link: &Link, subject: &Subject, seed: u64, resize: Resize) -> Result<Self, LinkError> {
        // Gains are never negative, so 0 is the pessimistic start.
        let discount = if let Some(Objective::Discounted(gamma)) = subject.objective {
            Some(gamma.to_string())
        } else {
            None
        };
        let overrides =
            discount.as_ref().map_or(Vec::new(), |gamma| vec![(GAMMA.key, gamma.as_str()), (Q0.key, "0")]);
        let prepare = |mut entry: Entry| {
            let training = Training::read(&mut entry, subject, resize)?;
            Ok((entry, Arc::new(training)))
        };
        let learners: Vec<_> =
            ROSTER.read(link, &overrides)?.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let repeats = REPEATS.integer(link)?;
        check_work(
            repeats as f64 * learners.iter().map(|(_, training)| training.work()).sum::<f64>(),
            BUDGET.key,
        )?;
        let kept = repeats * learners.len() as u64 * subject.process.n() as u64;
        if kept > MAX_KEPT_ACTIONS {
            let cause = format!(
                "n times repeats times learners comes to {kept}, and the limit is {MAX_KEPT_ACTIONS}"
            );
            return Err(REPEATS.error(cause));
        }
        Ok(Self { subject: subject.clone(), seed, repeats: repeats as usize, learners })
    }

    pub fn names(&self) -> Vec<String> {
        self.learners.iter().map(|(entry, _)| entry.name.clone()).collect()
    }

    /// The jobs that are a learner's repeats.
    pub fn jobs_of(&self, learner: usize) -> Vec<usize> {
        (1 + learner..self.job_count()).step_by(self.learners.len()).collect()
    }

    /// The values in force for the keys whose defaults follow the learner or the problem.
    pub fn defaults(&self) -> Vec<(&'static str, String)> {
        let mut values = values_in_force(self.learners.iter().map(|(entry, _)| entry));
        let shared = |setting: &&Setting| {
            Some((setting.key, self.learners.first()?.0.settings.get(setting.key)?.to_owned()))
        };
        values.extend(SHARED.iter().filter_map(shared));
        values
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
            return map(yardstick::measure(self.subject.clone()), LearningPart::Yardstick);
        };
        let (entry, training) = &self.learners[index % self.learners.len()];
        let seed =
            Seed { seed: self.seed, learner: entry.kind.key, repeat: (index / self.learners.len()) as u64 };
        map(Box::new(repeat::Repeating::new(training.clone(), seed)), |part| {
            LearningPart::Repeat(Box::new(part))
        })
    }

    fn report(&self, parts: &[Option<&LearningPart>]) -> LearningReport {
        report::gather(self, parts)
    }
}
