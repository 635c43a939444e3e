//! One job in a worker, and the messages to and from it.

use serde::{Deserialize, Serialize};

use super::list::{ErasedTask, Jobs};
use super::output::{Output, Outputs};
use crate::link::LinkError;
use crate::support::task::StepStatus;

/// All that a worker needs, beside the link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) index: usize,
    pub(super) inputs: Vec<(usize, Output)>,
}

/// A worker's report on one job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Update {
    pub(super) index: usize,
    pub(super) progress: f64,
    pub(super) is_done: bool,
    pub(super) output: Option<Result<Output, LinkError>>,
}

impl Update {
    /// Whether it holds something to show, and not progress alone.
    pub(crate) fn has_output(&self) -> bool {
        self.output.is_some()
    }
}

/// A job under way.
pub(crate) struct Work {
    index: usize,
    task: ErasedTask,
    is_done: bool,
    /// Whether its output has changed since the last update.
    has_changed: bool,
}

impl Work {
    pub(crate) fn new(jobs: &Jobs, job: Job) -> Self {
        let mut inputs = Outputs::default();
        for (index, output) in job.inputs {
            inputs.set(index, (jobs.0[index].decode)(output));
        }
        Self {
            index: job.index,
            task: (jobs.0[job.index].start)(&inputs),
            is_done: false,
            has_changed: false,
        }
    }

    /// Does about a millisecond of work at most.
    pub(crate) fn advance(&mut self) -> StepStatus {
        let pace = if self.is_done { StepStatus::Done } else { self.task.advance() };
        self.is_done = pace == StepStatus::Done;
        self.has_changed |= pace != StepStatus::Working;
        pace
    }

    /// Its progress and, if that is new, its output.
    pub(crate) fn update(&mut self) -> Update {
        let output = std::mem::take(&mut self.has_changed).then(|| self.task.output_so_far()).flatten();
        Update { index: self.index, progress: self.task.progress(), is_done: self.is_done, output }
    }
}
