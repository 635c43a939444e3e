//! Adds the jobs of an experiment on bit strings.

use std::sync::Arc;

use super::model::ExactModel;
use super::policy::PolicySpec;
use super::setup::Setup;
use crate::jobs::{Data, JobId, JobSpec, Jobs, Outputs};
use crate::link::Link;
use crate::solve::Solution;
use crate::support::task::{Meter, Task, coroutine};

/// What a job that needs the exact model is handed.
pub struct Context<'a> {
    pub setup: &'a Setup,
    pub model: &'a ExactModel,
    /// The outputs of the jobs that it needs.
    pub inputs: &'a Outputs,
    pub meter: &'a Meter,
}

/// One row of the results, and the job that finds its policy. A rule that is only simulated has none.
#[derive(Clone, Debug)]
pub struct PlannedPolicy {
    pub spec: PolicySpec,
    pub solution: Option<JobId<Solution>>,
}

pub struct Planner<'a> {
    pub link: &'a Link,
    pub setup: Arc<Setup>,
    /// The optimum is the first.
    pub policies: Vec<PlannedPolicy>,
    pub jobs: &'a mut Jobs,
}

impl Planner<'_> {
    pub fn optimum(&self) -> JobId<Solution> {
        self.policies[0].solution.expect("the optimum is solved")
    }

    /// The job that finds each policy, in the order of the results.
    pub fn solutions(&self) -> Vec<Option<JobId<Solution>>> {
        self.policies.iter().map(|policy| policy.solution).collect()
    }

    /// Adds a job that needs the exact model. Its meter expects one pass over the states, unless it plans otherwise.
    pub fn exact<T: Data>(
        &mut self,
        spec: JobSpec,
        body: impl AsyncFnOnce(Context) -> T + Clone + Send + Sync + 'static,
    ) -> JobId<T> {
        let setup = self.setup.clone();
        self.jobs.add(spec, move |inputs| exact_task(setup.clone(), inputs.clone(), body.clone()))
    }
}

pub fn exact_task<T: Clone + 'static>(
    setup: Arc<Setup>,
    inputs: Outputs,
    body: impl AsyncFnOnce(Context) -> T + 'static,
) -> Box<dyn Task<T>> {
    coroutine(async move |meter| {
        meter.plan(setup.process.n() as f64);
        body(Context { setup: &setup, model: &ExactModel::new(&setup), inputs: &inputs, meter }).await
    })
}
