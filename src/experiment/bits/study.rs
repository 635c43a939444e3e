//! A link on bit strings: which jobs it has, and how their outputs make a report.

use std::sync::Arc;

use super::analyses::{self, Analysis};
use super::cost::Cost;
use super::iteration::Iteration;
use super::learning::{Learning, VALUE_ITERATION, lists_value_iteration};
use super::planner::{Context, PlannedPolicy, Planner, exact_task};
use super::policy::{PolicySpec, Source};
use super::report::{BEST_ON_GRID, BitsReport, PolicyResult};
use super::settings::{ACCEPT, SWEEPS};
use super::setup::Setup;
use super::simulation::Simulations;
use crate::experiment::learners::LearnerSpec;
use crate::jobs::{JobId, JobSpec, Jobs, Outputs, Priority};
use crate::link::{Link, LinkError};
use crate::mdp::{Actions, Selection};
use crate::solve::Solution;

/// The optimum over every action is computed beside a listed set's if it takes no longer than this.
const UNRESTRICTED_WORK: f64 = 15e9;
/// The best policy on a listed set is called the optimum if it is within this share of that over every action.
const NEARLY_OPTIMAL: f64 = 0.01;

pub struct BitsStudy {
    setup: Arc<Setup>,
    policies: Vec<PlannedPolicy>,
    unrestricted: Option<JobId<Solution>>,
    iteration: Option<Iteration>,
    learning: Learning,
    simulations: Simulations,
    pub analyses: Vec<Arc<dyn Analysis>>,
}

impl BitsStudy {
    pub fn read(link: &Link, jobs: &mut Jobs) -> Result<Self, LinkError> {
        let setup = Arc::new(Setup::read(link)?);
        let mut planner = Planner { link, setup: setup.clone(), policies: Vec::new(), jobs };
        for spec in PolicySpec::read_all(link, &setup)? {
            let solution = spec.is_solved().then(|| solve(&mut planner, spec.clone()));
            planner.policies.push(PlannedPolicy { spec, solution });
        }
        let unrestricted = solve_unrestricted(&mut planner);
        let iteration = lists_value_iteration(link).then(|| Iteration::plan(&mut planner)).transpose()?;
        if let Some(iteration) = &iteration {
            let spec = PolicySpec::new(VALUE_ITERATION.value, Source::ValueIteration);
            let spec = PolicySpec { label: VALUE_ITERATION.label.into(), ..spec };
            planner.policies.push(PlannedPolicy { spec, solution: Some(iteration.solution) });
        }
        let learning = Learning::plan(&mut planner)?;
        Cost::of(&setup)
            .check(&planner.policies.iter().map(|policy| policy.spec.clone()).collect::<Vec<_>>())?;
        let simulations = Simulations::plan(&mut planner, unrestricted)?;
        let analyses = analyses::plan(&mut planner)?;
        Ok(Self {
            setup,
            policies: planner.policies,
            unrestricted,
            iteration,
            learning,
            simulations,
            analyses,
        })
    }

    pub fn learners(&self) -> impl Iterator<Item = &LearnerSpec> {
        self.learning.specs()
    }

    /// The value in force for a key whose default follows the problem.
    pub fn derived_value(&self, key: &str) -> Option<String> {
        if key == ACCEPT.key {
            return match self.setup.process.selection {
                Selection::Better => Some("better".to_owned()),
                Selection::Equal => Some("equal".to_owned()),
                _ => None,
            };
        }
        self.iteration
            .as_ref()
            .filter(|_| key == SWEEPS.key)
            .map(|iteration| iteration.max_sweeps.to_string())
    }

    pub fn report(&self, outputs: &Outputs) -> BitsReport {
        let learning = self.learning.report(outputs);
        let iterated = self.iteration.as_ref().and_then(|iteration| outputs.get(iteration.job));
        let result = |(index, PlannedPolicy { spec, solution }): (usize, &PlannedPolicy)| {
            let (solution, sweeps) = match spec.source {
                Source::Learner(learner) => (learning.results[learner].median.clone(), None),
                Source::ValueIteration => iterated.cloned().unzip(),
                _ => (solution.and_then(|job| outputs.get(job)).cloned(), None),
            };
            let runs = self.simulations.gather(index, outputs);
            PolicyResult {
                name: spec.name.clone(),
                label: spec.label.clone(),
                source: spec.source.clone(),
                solution,
                sweeps,
                is_simulated: self.simulations.has_runs_of(index),
                not_simulated: runs.as_ref().err().cloned(),
                simulations: runs.unwrap_or_default(),
            }
        };
        let mut results: Vec<PolicyResult> = self.policies.iter().enumerate().map(result).collect();
        let unrestricted = self.unrestricted.and_then(|job| outputs.get(job));
        let unrestricted_time = unrestricted.map(|best| best.evaluation.expected_time);
        if is_short_of_optimal(&results, unrestricted_time) {
            results[0].label = BEST_ON_GRID.to_owned();
        }
        BitsReport {
            setup: self.setup.clone(),
            results,
            unrestricted_time,
            seeks_unrestricted: self.unrestricted.is_some(),
            learning,
            outputs: outputs.clone(),
        }
    }
}

fn solve(planner: &mut Planner, spec: PolicySpec) -> JobId<Solution> {
    let setup = planner.setup.clone();
    let (passes, work) = Cost::of(&setup).solution(&spec.source);
    let body = async move |Context { setup, model, meter, .. }: Context| {
        meter.plan(passes * setup.process.n() as f64);
        spec.solve(model, setup, meter).await
    };
    let start = move |inputs: &Outputs| exact_task(setup.clone(), inputs.clone(), body.clone());
    planner.jobs.add_fallible(JobSpec::new(Priority::Leading, work), start)
}

fn solve_unrestricted(planner: &mut Planner) -> Option<JobId<Solution>> {
    let all = planner.setup.all_actions();
    let work = Cost::of(&planner.setup).search(&all);
    (matches!(planner.setup.actions, Actions::Listed(_)) && work <= UNRESTRICTED_WORK).then(|| {
        let spec = JobSpec::new(Priority::Leading, work);
        planner.exact(spec, async move |job| job.model.optimise(&all, None, job.meter).await)
    })
}

/// Whether a policy beside the best on the listed actions beats it, or all actions would do much better.
fn is_short_of_optimal(results: &[PolicyResult], unrestricted_time: Option<f64>) -> bool {
    let Some(best) = results[0].expected_time() else { return false };
    // Below a part in 10⁹ a lead is rounding.
    results.iter().filter_map(PolicyResult::expected_time).any(|time| time * (1.0 + 1e-9) < best)
        || unrestricted_time.is_some_and(|time| time * (1.0 + NEARLY_OPTIMAL) < best)
}
