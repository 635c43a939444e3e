//! The loss from each action in each state, as a heat map.

use std::sync::Arc;

use crate::algorithms::ga::{self, Action};
use crate::solve::Solution;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::interface::{Analysis, AnalysisKind, Fields, Planned};
use crate::experiment::bits::cost::Cost;
use crate::experiment::bits::planner::{Context, Planner};
use crate::experiment::bits::report::BitsReport;
use crate::experiment::bits::settings::ACTION_AXIS;
use crate::experiment::bits::setup::Setup;
use crate::experiment::bits::view::View;
use crate::figure::{Axis, Figure, HeatMap, Panel, Series, Style};
use crate::jobs::{JobId, JobSpec, Priority};
use crate::link::Choice;
use crate::mdp::Actions;
use crate::mutation::{MAX_EXPONENT, Operator};
use crate::support::grid::grid;
use crate::support::numbers::{Numbers, spread_over};

/// The heat map's greatest number of states and of actions.
const HEAT_STATES: usize = 240;
const HEAT_ACTIONS: usize = 120;

/// A λ is left out if one cell of it would take more nanoseconds than this.
const MOST_CELL_WORK: f64 = 1e5;

/// The losses between which the heat map's colours run.
const COLOUR_RANGE: (f64, f64) = (0.01, 1000.0);

pub(super) static ANALYSIS: AnalysisKind =
    AnalysisKind { show: Some(Choice::new("choices", "Loss of every choice")), settings: &[], plan };

/// One job for each parameter of an action.
#[derive(Debug)]
struct Choices(Vec<JobId<LossTable>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LossTable {
    states: Numbers,
    actions: Numbers,
    /// State by state.
    losses: Numbers,
}

fn plan(planner: &mut Planner) -> Planned {
    let (optimum, setup) = (planner.optimum(), planner.setup.clone());
    let cell = Cost::of(&setup).evaluation() / setup.process.n() as f64;
    let add = |(parameter, actions): (usize, Vec<f64>)| {
        let spec =
            JobSpec::new(Priority::Exact, cell * (HEAT_STATES * actions.len()) as f64).needs([optimum]);
        planner.exact(spec, async move |Context { setup, model, inputs, meter }| {
            // Under `best:K` the actions are known only now.
            let actions = choices(setup).swap_remove(parameter);
            let states: Vec<usize> = spread_over(setup.process.n() + 1, HEAT_STATES).collect();
            meter.plan((states.len() * actions.len()) as f64);
            let losses = model
                .loss_of_choices(&inputs.input(optimum), &states, parameter, &actions, meter)
                .await
                .into();
            LossTable {
                states: states.iter().map(|&state| state as f64).collect(),
                actions: actions.into(),
                losses,
            }
        })
    };
    Ok(Some(Arc::new(Choices(choices(&setup).into_iter().enumerate().map(add).collect()))))
}

/// The values shown of each parameter.
fn choices(setup: &Setup) -> Vec<Vec<f64>> {
    match &setup.actions {
        Actions::Product(sets) => sets.iter().map(|set| thinned(set)).collect(),
        _ => vec![actions_shown(setup)],
    }
}

fn thinned(list: &[f64]) -> Vec<f64> {
    spread_over(list.len(), HEAT_ACTIONS).map(|index| list[index]).collect()
}

fn actions_shown(setup: &Setup) -> Vec<f64> {
    if let Some(ga) = &setup.ga {
        let all = || grid(true, 1.0, ga.n as f64, HEAT_ACTIONS as f64).unwrap_or_default();
        let mut lambdas = setup.actions.list(ga.n).map_or_else(all, |list| thinned(&list));
        let is_quick =
            |&lambda: &f64| ga::work::law(ga, ga.n / 2, Action::of_lambda(lambda)) <= MOST_CELL_WORK;
        lambdas.truncate(lambdas.partition_point(is_quick).max(1));
        lambdas.dedup();
        return lambdas;
    }
    let (n, operator) = (setup.process.n(), setup.process.operator);
    let mut actions: Vec<f64> = match &setup.actions {
        Actions::Listed(list) => thinned(list),
        _ if operator == Operator::HeavyTailed => grid(true, 0.5, MAX_EXPONENT, 30.0).unwrap_or_default(),
        _ => {
            let flips =
                grid(true, if operator.takes_rate() { 0.25 } else { 1.0 }, n as f64, HEAT_ACTIONS as f64);
            flips.into_iter().flatten().map(|flips| operator.action_for(flips, n)).collect()
        }
    };
    actions.dedup();
    actions
}

impl Analysis for Choices {
    fn json(&self, report: &BitsReport, fields: &mut Fields) {
        let table = |&job: &JobId<LossTable>| {
            let LossTable { states, actions, losses } = report.outputs.get(job)?;
            Some(
                json!({ "states": states, "actions": actions, "losses": losses.chunks(actions.len()).collect::<Vec<_>>() }),
            )
        };
        match self.0.iter().map(table).collect::<Option<Vec<Value>>>().as_deref() {
            Some([table]) => fields.add(None, "choices", table),
            Some(tables) => fields.add(
                None,
                "choices",
                &Action::NAMES.into_iter().zip(tables.to_vec()).collect::<Value>(),
            ),
            None => {}
        }
    }

    fn panels(&self, view: View) -> Vec<Panel> {
        let panel =
            |(index, &job)| heat_map(view, view.report.outputs.get(job), (self.0.len() > 1).then_some(index));
        self.0.iter().enumerate().map(panel).collect()
    }
}

/// `parameter` is the one shown, if an action has several.
fn heat_map(view: View, table: Option<&LossTable>, parameter: Option<usize>) -> Panel {
    let axis = parameter.map_or_else(|| view.action_axis(), |parameter| view.parameter_axis(parameter));
    let (mut figure, unit) = (Figure::new(view.state_axis(), axis), view.unit());
    if let Some(choices) = table {
        let colour = Axis::log(format!("Lost {}", unit.name))
            .min(COLOUR_RANGE.0 * unit.each)
            .max(COLOUR_RANGE.1 * unit.each);
        let losses: Vec<f64> = choices.losses.iter().map(|loss| loss * unit.each).collect();
        figure = figure.heat(HeatMap::new(colour, &choices.states, &choices.actions, losses));
    }
    let best = view.best();
    if let Some(Solution { policy, .. }) = &best.solution {
        let further =
            parameter.and_then(|parameter| policy.further_parameters.get(parameter.checked_sub(1)?));
        figure.series.push(Series::line(&best.label, Style::Optimum, further.unwrap_or(&policy.actions)));
    }
    let mut caption = "The time lost by keeping to an action until the state is left, and to the best policy from then on. \
                       Blank cells have no finite time."
        .to_owned();
    let (id, title) = match parameter.map(|parameter| Action::NAMES[parameter]) {
        Some(name) => {
            caption += " The other three parameters are the best policy’s.";
            (format!("choices-{name}"), format!("The loss from each choice of {name}"))
        }
        None => ("choices".to_owned(), "The loss from each choice".to_owned()),
    };
    let greatest = view
        .report
        .setup
        .actions
        .list(0)
        .map_or(view.report.setup.process.n() as f64, |list| list.last().copied().unwrap_or(0.0));
    if view.report.setup.ga.is_some()
        && parameter.is_none()
        && table.is_some_and(|table| table.actions[table.actions.len() - 1] < greatest)
    {
        caption += " The greatest values of λ take too long to compute, and are left out.";
    }
    Panel::figure(id, title, figure).caption(caption).answers("show", "choices").control(ACTION_AXIS.key)
}
