//! Adds the jobs of an experiment on bit strings.

use std::sync::Arc;

use super::model::ExactModel;
use super::policy::PolicySpec;
use super::setup::Setup;
use crate::jobs::{Data, JobId, JobSpec, Jobs, Outputs};
use crate::link::{Link, LinkError};
use crate::solve::Solution;
use crate::solve::best_set::BestSet;
use crate::solve::rule::RuleGrade;
use crate::support::task::{Meter, Task, coroutine};

/// What a job that needs the exact model is handed.
pub(crate) struct Context<'a> {
    pub setup: &'a Setup,
    pub model: &'a ExactModel,
    /// The outputs of the jobs that it needs.
    pub inputs: &'a Outputs,
    pub meter: &'a Meter,
}

/// One row of the results, and the job that finds its policy or else grades its rule.
#[derive(Clone, Debug)]
pub(crate) struct PlannedPolicy {
    pub spec: PolicySpec,
    pub solution: Option<JobId<Solution>>,
    pub grade: Option<JobId<Result<RuleGrade, String>>>,
}

impl PlannedPolicy {
    pub(crate) fn solved_by(solution: JobId<Solution>, spec: PolicySpec) -> Self {
        Self { spec, solution: Some(solution), grade: None }
    }
}

pub(crate) struct Planner<'a> {
    pub link: &'a Link,
    pub setup: Arc<Setup>,
    /// Under `best:K`, the job that finds the actions.
    pub best_sets: Option<JobId<Vec<BestSet>>>,
    /// The optimum is the first.
    pub policies: Vec<PlannedPolicy>,
    pub jobs: &'a mut Jobs,
}

impl Planner<'_> {
    pub(crate) fn optimum(&self) -> JobId<Solution> {
        self.policies[0].solution.expect("the optimum is solved")
    }

    /// The job that finds each policy, in the order of the results.
    pub(crate) fn solutions(&self) -> Vec<Option<JobId<Solution>>> {
        self.policies.iter().map(|policy| policy.solution).collect()
    }

    /// Adds a job that needs the exact model. Its meter expects one pass over the states, unless it plans otherwise.
    pub(crate) fn exact<T: Data>(
        &mut self,
        spec: JobSpec,
        body: impl AsyncFnOnce(Context) -> T + Clone + Send + Sync + 'static,
    ) -> JobId<T> {
        let start = self.exact_task(body);
        self.jobs.add(spec.needs(self.best_sets), start)
    }

    /// The same for a job that may find the link to be bad.
    pub(crate) fn exact_fallible<T: Data>(
        &mut self,
        spec: JobSpec,
        body: impl AsyncFnOnce(Context) -> Result<T, LinkError> + Clone + Send + Sync + 'static,
    ) -> JobId<T> {
        let start = self.exact_task(body);
        self.jobs.add_fallible(spec.needs(self.best_sets), start)
    }

    fn exact_task<T: Clone + 'static, Body: AsyncFnOnce(Context) -> T + Clone + Send + Sync + 'static>(
        &self,
        body: Body,
    ) -> impl Fn(&Outputs) -> Box<dyn Task<T>> + Send + Sync + use<T, Body> {
        let (setup, best_sets) = (self.setup.clone(), self.best_sets);
        move |inputs| {
            let (setup, inputs, body) = (settled(&setup, best_sets, inputs), inputs.clone(), body.clone());
            coroutine(async move |meter| {
                meter.plan(setup.process.n() as f64);
                body(Context { setup: &setup, model: &ExactModel::new(&setup), inputs: &inputs, meter }).await
            })
        }
    }
}

/// The setup with the actions of `best:K`, once they are found.
pub(crate) fn settled(
    setup: &Arc<Setup>,
    best_sets: Option<JobId<Vec<BestSet>>>,
    outputs: &Outputs,
) -> Arc<Setup> {
    best_sets
        .and_then(|job| outputs.get(job))
        .map_or_else(|| setup.clone(), |sets| Arc::new(setup.with_best_set(sets)))
}
