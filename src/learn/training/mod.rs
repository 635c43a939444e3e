//! Running a learner in an environment, and recording what it knows.

mod bits;
pub(crate) mod grade;
mod history;
mod run;

pub(crate) use bits::LearningTask;
pub(crate) use history::{History, Recorder};
pub(crate) use run::{Seed, TrainingRun};
