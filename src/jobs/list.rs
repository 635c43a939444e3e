//! The jobs of one computation: what each needs, what it costs, and how it starts.

use std::marker::PhantomData;
use std::sync::Arc;

use super::output::{Data, JobId, Output, Outputs};
use crate::link::LinkError;
use crate::support::task::{Task, map};

/// Jobs start in this order, and within a priority in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    /// It is part of the first picture, which is worth showing before other jobs have begun.
    Leading,
    /// It runs only if another job needs it.
    OnDemand,
    Exact,
    Sampled,
}

/// An estimate of work, in nanoseconds. It may improve as other jobs finish.
type Estimate = Box<dyn Fn(&Outputs) -> f64 + Send + Sync>;

pub(crate) struct JobSpec {
    pub(super) priority: Priority,
    pub(super) needs: Vec<usize>,
    pub(super) work: Estimate,
}

impl JobSpec {
    /// A job that takes about `work` nanoseconds.
    pub(crate) fn new(priority: Priority, work: f64) -> Self {
        Self::estimated(priority, move |_| work)
    }

    /// A job whose work depends on the results of others.
    pub(crate) fn estimated(
        priority: Priority,
        work: impl Fn(&Outputs) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { priority, needs: Vec::new(), work: Box::new(work) }
    }

    /// It starts once these have finished, and is handed their outputs.
    pub(crate) fn needs<T>(mut self, jobs: impl IntoIterator<Item = JobId<T>>) -> Self {
        self.needs.extend(jobs.into_iter().map(|job| job.index));
        self
    }
}

pub(super) type ErasedTask = Box<dyn Task<Result<Output, LinkError>>>;

pub(super) struct ListedJob {
    pub spec: JobSpec,
    pub start: Box<dyn Fn(&Outputs) -> ErasedTask + Send + Sync>,
    pub decode: fn(Output) -> Output,
}

#[derive(Default)]
pub(crate) struct Jobs(pub(super) Vec<ListedJob>);

impl Jobs {
    pub(crate) fn add<T: Data>(
        &mut self,
        spec: JobSpec,
        start: impl Fn(&Outputs) -> Box<dyn Task<T>> + Send + Sync + 'static,
    ) -> JobId<T> {
        self.add_fallible(spec, move |inputs| map(start(inputs), Ok))
    }

    /// Adds a job that may find the link to be bad, which ends the whole run.
    pub(crate) fn add_fallible<T: Data>(
        &mut self,
        spec: JobSpec,
        start: impl Fn(&Outputs) -> Box<dyn Task<Result<T, LinkError>>> + Send + Sync + 'static,
    ) -> JobId<T> {
        let erase = |output: Result<T, LinkError>| Ok(Output::Value(Arc::new(output?)));
        let start = Box::new(move |inputs: &Outputs| map(start(inputs), erase));
        self.0.push(ListedJob { spec, start, decode: Output::decoded::<T> });
        JobId { index: self.0.len() - 1, output: PhantomData }
    }
}
