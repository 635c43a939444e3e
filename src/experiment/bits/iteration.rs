//! Value iteration as a job that can be watched.

use super::learning::LEARNER;
use super::planner::Planner;
use super::settings::{ACTIONS, SWEEPS, TOLERANCE};
use super::setup::Setup;
use crate::algorithms::ea::BitModel;
use crate::experiment::snapshot::Snapshot;
use crate::jobs::{JobId, JobSpec, Priority};
use crate::link::{Link, LinkError};
use crate::mdp::{Model, dot};
use crate::mutation::Operator;
use crate::solve::{
    Solution, ValueIteration, {self},
};
use crate::support::numbers::Numbers;
use crate::support::task::{StepStatus, Task, coroutine};
use serde::{Deserialize, Serialize};

/// The most transition chances that value iteration stores, 8 bytes each.
pub(crate) const MAX_STORED_CHANCES: f64 = 3e7;
/// The most sweeps × states × actions. Without `sweeps`, it stops at a tenth of that.
pub(crate) const MAX_BACKUPS: f64 = 2e11;
/// Below this tolerance rounding would keep the values from ever settling.
const LEAST_TOLERANCE: f64 = 1e-12;

/// The jobs of value iteration.
pub(crate) struct Iteration {
    pub job: JobId<(Solution, Sweeps)>,
    /// Its last greedy policy alone, for the jobs that start from that.
    pub solution: JobId<Solution>,
    pub max_sweeps: u64,
}

impl Iteration {
    pub(crate) fn plan(planner: &mut Planner) -> Result<Self, LinkError> {
        let (setup, optimum) = (planner.setup.clone(), planner.optimum());
        let plan = IterationPlan::read(planner.link, &setup)?;
        let (max_sweeps, digits) = (plan.max_sweeps, -libm::log(plan.tolerance));
        let sweep = (setup.process.n() * (plan.actions.len() + 10)) as f64;
        // The error falls by a factor of e in about the expected time.
        let spec = JobSpec::estimated(Priority::Sampled, move |outputs| {
            let sweeps =
                outputs.get(optimum).map_or(f64::INFINITY, |best| digits * best.evaluation.expected_time);
            sweep * sweeps.min(max_sweeps as f64)
        });
        let job = planner.jobs.add(spec, move |_| plan.start(&setup));
        let solution = planner.jobs.add(JobSpec::new(Priority::OnDemand, 0.0).needs([job]), move |inputs| {
            let (solution, _) = inputs.input(job);
            coroutine(async |_| solution)
        });
        Ok(Self { job, solution, max_sweeps })
    }
}

#[derive(Clone, Debug)]
struct IterationPlan {
    actions: Numbers,
    max_sweeps: u64,
    tolerance: f64,
}

/// How far value iteration has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sweeps {
    pub sweeps: u64,
    pub converged: bool,
    /// Whether it has stopped, converged or not.
    pub is_final: bool,
    /// No value is wrong by more than this share. It is infinite while some value still moves by 1 a sweep.
    pub error_bound: f64,
    /// −V of each state, and from a random start: lower bounds on the optimal times.
    pub estimate_from_state: Numbers,
    pub estimate: f64,
    /// At sweeps ever further apart: the sweep, its greatest change, and the estimate.
    pub history: Vec<[f64; 3]>,
    /// The estimates and the greedy policy at the same sweeps.
    pub snapshots: Vec<Snapshot>,
}

impl IterationPlan {
    fn read(link: &Link, setup: &Setup) -> Result<Self, LinkError> {
        if setup.ga.is_some() {
            return Err(LEARNER
                .error("value-iteration solves the EA, whose iterations all cost the same, and not the GA"));
        }
        let (process, n) = (&setup.process, setup.process.n());
        let actions = setup.actions.list(n);
        let actions = actions
            .ok_or_else(|| ACTIONS.error("value-iteration needs a finite set, not continuous; try auto"))?;
        let cells = |&action: &f64| match process.operator {
            Operator::HeavyTailed => 20.0 + n as f64 / 4.0,
            operator => 20.0 + (8.0 * operator.flips_of(action, n).sqrt()).min(n as f64 / 2.0),
        };
        if n as f64 * actions.iter().map(cells).sum::<f64>() > MAX_STORED_CHANCES {
            return Err(LEARNER.error(format!(
                "value-iteration would store more than {MAX_STORED_CHANCES} chances; lower n or the number of actions"
            )));
        }
        let most = (MAX_BACKUPS / ((n + 1) * (actions.len() + 10)) as f64) as u64;
        let max_sweeps = SWEEPS.optional_integer(link)?.unwrap_or((most / 10).min(1_000_000));
        if max_sweeps > most {
            return Err(SWEEPS
                .error(format!("{max_sweeps} is out of range; at this size it must be from 1 to {most}")));
        }
        let tolerance = TOLERANCE.number(link)?;
        if tolerance < LEAST_TOLERANCE {
            return Err(TOLERANCE.error("it must be from 1e-12 to 0.5"));
        }
        Ok(Self { actions, max_sweeps, tolerance })
    }

    fn start(&self, setup: &Setup) -> Box<dyn Task<(Solution, Sweeps)>> {
        let iteration = ValueIteration::new(setup.process.n() + 1, &self.actions);
        Box::new(IterationTask {
            plan: self.clone(),
            model: setup.ea_model(),
            iteration,
            history: Vec::new(),
            snapshots: Vec::new(),
        })
    }
}

struct IterationTask {
    plan: IterationPlan,
    model: BitModel,
    iteration: ValueIteration,
    history: Vec<[f64; 3]>,
    snapshots: Vec<Snapshot>,
}

impl IterationTask {
    fn has_converged(&self) -> bool {
        self.iteration.error_bound() <= self.plan.tolerance
    }

    fn is_final(&self) -> bool {
        self.has_converged() || self.iteration.sweeps == self.plan.max_sweeps
    }

    fn estimate(&self) -> f64 {
        dot(self.model.start(), self.iteration.times())
    }
}

impl Task<(Solution, Sweeps)> for IterationTask {
    fn advance(&mut self) -> StepStatus {
        if self.iteration.prepare(&self.model) {
            return StepStatus::Working;
        }
        self.iteration.sweep();
        let sweeps = self.iteration.sweeps as f64;
        if self.is_final() || self.history.last().is_none_or(|last| sweeps >= 1.03 * last[0]) {
            self.history.push([sweeps, self.iteration.change, self.estimate()]);
            let (count, greedy) = (self.iteration.sweeps, self.iteration.greedy());
            self.snapshots.push(Snapshot::new(count - 1, count, self.iteration.times(), &greedy.actions));
        }
        if self.is_final() { StepStatus::Done } else { StepStatus::Frame }
    }

    fn progress(&self) -> f64 {
        // The change falls geometrically, so its logarithm moves at an even pace.
        let digits = libm::log(self.iteration.change) / libm::log(self.plan.tolerance);
        digits.max(self.iteration.sweeps as f64 / self.plan.max_sweeps as f64).min(1.0)
    }

    fn output_so_far(&self) -> Option<(Solution, Sweeps)> {
        (self.iteration.sweeps > 0).then(|| {
            let policy = self.iteration.greedy();
            let sweeps = Sweeps {
                sweeps: self.iteration.sweeps,
                converged: self.has_converged(),
                is_final: self.is_final(),
                error_bound: self.iteration.error_bound(),
                estimate_from_state: self.iteration.times().into(),
                estimate: self.estimate(),
                history: self.history.clone(),
                snapshots: self.snapshots.clone(),
            };
            (Solution { evaluation: solve::evaluate(&self.model, &policy), policy, iterations: None }, sweeps)
        })
    }
}
