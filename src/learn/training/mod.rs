//! Running a learner in an environment, and recording what it knows.

mod bits;
pub mod grade;
mod history;
mod run;

pub use bits::LearningTask;
pub use history::{History, Recorder};
pub use run::{Seed, TrainingRun};
