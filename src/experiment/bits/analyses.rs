//! The jobs that look further into a policy, or repeat the experiment over a range.

use super::cost::Cost;
use super::{BitsPart, BitsStudy, Setup};
use crate::algorithms::ea::BitModel;
use crate::mdp::Actions;
use crate::solve::{Detail, Solution, paced};
use crate::support::grid::grid;
use crate::support::numbers::{Numbers, spread_over};
use crate::support::task::{Meter, Task, coroutine};
use serde::{Deserialize, Serialize};

/// The heat map's greatest number of states and of actions.
const HEAT_STATES: usize = 240;
const HEAT_ACTIONS: usize = 120;

/// The loss from each action in each state, state by state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    pub states: Numbers,
    pub actions: Numbers,
    pub losses: Numbers,
}

impl BitsStudy {
    pub(super) fn choices(&self, best: Solution) -> Box<dyn Task<BitsPart>> {
        self.exact(async move |model, setup, meter| choices(model, setup, &best, meter).await)
    }

    pub(super) fn grades(&self, solution: Solution) -> Box<dyn Task<BitsPart>> {
        self.exact(async move |model, setup, meter| grades(model, setup, &solution, meter).await)
    }

    pub(super) fn loss(&self, best: Solution, solution: Solution) -> Box<dyn Task<BitsPart>> {
        self.exact(async move |model, _, meter| loss(model, &best, &solution, meter).await)
    }

    pub(super) fn distribution(&self, solution: Solution) -> Box<dyn Task<BitsPart>> {
        self.exact(async move |model, _, meter| distribution(model, &solution, meter).await)
    }

    pub(super) fn sweep_point(&self, index: usize) -> Box<dyn Task<BitsPart>> {
        let sweep = self.sweep.clone().expect("the job is listed only with a sweep");
        coroutine(async move |meter| {
            let times = sweep.solve(sweep.values[index], meter).await;
            times.map_or_else(BitsPart::Refused, |times| BitsPart::Values(times.into()))
        })
    }
}

async fn choices(model: &BitModel, setup: &Setup, best: &Solution, meter: &Meter) -> BitsPart {
    let (n, operator) = (setup.process.n(), setup.process.operator);
    let states: Vec<usize> = spread_over(n + 1, HEAT_STATES).collect();
    let mut actions: Vec<f64> = match &setup.actions {
        Actions::Listed(list) => spread_over(list.len(), HEAT_ACTIONS).map(|index| list[index]).collect(),
        _ => {
            let flips =
                grid(true, if operator.takes_rate() { 0.25 } else { 1.0 }, n as f64, HEAT_ACTIONS as f64);
            flips.into_iter().flatten().map(|flips| operator.action_for(flips, n)).collect()
        }
    };
    actions.dedup();
    meter.plan((states.len() * actions.len()) as f64);
    let losses =
        paced::loss_of_choices(model, &best.evaluation.time_from_state, &states, &actions, meter).await;
    BitsPart::Choices(Choices {
        states: states.iter().map(|&state| state as f64).collect(),
        actions: actions.into(),
        losses: losses.into(),
    })
}

async fn grades(model: &BitModel, setup: &Setup, solution: &Solution, meter: &Meter) -> BitsPart {
    meter.plan(Cost::of(setup).grading_passes() * setup.process.n() as f64);
    let mut grades = Vec::new();
    for &(_, objective) in &setup.objectives {
        grades.push(paced::evaluate_for(model, &solution.policy, objective, meter).await);
    }
    BitsPart::Values(grades.into())
}

async fn loss(model: &BitModel, best: &Solution, solution: &Solution, meter: &Meter) -> BitsPart {
    match paced::loss_by_state(model, best, solution, meter).await {
        Ok(losses) => BitsPart::Values(losses.into()),
        Err(reason) => BitsPart::Skipped(reason.into()),
    }
}

async fn distribution(model: &BitModel, solution: &Solution, meter: &Meter) -> BitsPart {
    let distribution = paced::distribution(model, solution, Detail::default(), meter).await;
    distribution.map_or_else(|reason| BitsPart::Skipped(reason.into()), BitsPart::Distribution)
}
