//! The loss from each action in each state, as a heat map.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::interface::{Analysis, AnalysisKind, Fields, Planned};
use crate::algorithms::ea::Work;
use crate::experiment::bits::planner::{Context, Planner};
use crate::experiment::bits::report::BitsReport;
use crate::experiment::bits::settings::ACTION_AXIS;
use crate::experiment::bits::setup::Setup;
use crate::experiment::bits::view::View;
use crate::figure::{Axis, Figure, HeatMap, Panel, Series, Style};
use crate::jobs::{JobId, JobSpec, Priority};
use crate::link::Choice;
use crate::mdp::Actions;
use crate::solve::paced;
use crate::support::grid::grid;
use crate::support::numbers::{Numbers, spread_over};

/// The heat map's greatest number of states and of actions.
const HEAT_STATES: usize = 240;
const HEAT_ACTIONS: usize = 120;

/// The losses, in iterations, between which the heat map's colours run.
const COLOUR_RANGE: (f64, f64) = (0.01, 1000.0);

pub(super) static ANALYSIS: AnalysisKind =
    AnalysisKind { show: Some(Choice::new("choices", "Loss of every choice")), settings: &[], plan };

#[derive(Debug)]
struct Choices(JobId<LossTable>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LossTable {
    states: Numbers,
    actions: Numbers,
    /// State by state.
    losses: Numbers,
}

fn plan(planner: &mut Planner) -> Planned {
    let (optimum, process) = (planner.optimum(), &planner.setup.process);
    let work = Work::of(process).evaluation() / process.n() as f64 * (HEAT_STATES * HEAT_ACTIONS) as f64;
    let spec = JobSpec::new(Priority::Exact, work).needs([optimum]);
    let job = planner.exact(spec, async move |Context { setup, model, inputs, meter }| {
        let states: Vec<usize> = spread_over(setup.process.n() + 1, HEAT_STATES).collect();
        let (actions, best) = (actions_shown(setup), inputs.input(optimum).evaluation.time_from_state);
        meter.plan((states.len() * actions.len()) as f64);
        let losses = paced::loss_of_choices(model, &best, &states, &actions, meter).await.into();
        LossTable {
            states: states.iter().map(|&state| state as f64).collect(),
            actions: actions.into(),
            losses,
        }
    });
    Ok(Some(Arc::new(Choices(job))))
}

fn actions_shown(setup: &Setup) -> Vec<f64> {
    let (n, operator) = (setup.process.n(), setup.process.operator);
    let mut actions: Vec<f64> = match &setup.actions {
        Actions::Listed(list) => spread_over(list.len(), HEAT_ACTIONS).map(|index| list[index]).collect(),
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
        if let Some(LossTable { states, actions, losses }) = report.outputs.get(self.0) {
            let losses: Vec<&[f64]> = losses.chunks(actions.len()).collect();
            fields.add(None, "choices", &json!({ "states": states, "actions": actions, "losses": losses }));
        }
    }

    fn panels(&self, view: View) -> Vec<Panel> {
        vec![heat_map(view, view.report.outputs.get(self.0))]
    }
}

fn heat_map(view: View, table: Option<&LossTable>) -> Panel {
    let (mut figure, unit) = (Figure::new(view.state_axis(), view.action_axis()), view.unit());
    if let Some(choices) = table {
        let colour = Axis::log(format!("Lost {}", unit.name))
            .min(COLOUR_RANGE.0 * unit.each)
            .max(COLOUR_RANGE.1 * unit.each);
        let losses: Vec<f64> = choices.losses.iter().map(|loss| loss * unit.each).collect();
        figure = figure.heat(HeatMap::new(colour, &choices.states, &choices.actions, losses));
    }
    let best = view.best();
    figure.series.extend(
        best.solution
            .iter()
            .map(|solution| Series::line(&best.label, Style::Optimum, &solution.policy.actions)),
    );
    let caption = "The time lost by keeping to an action until the state is left, and to the best policy from then on. \
                   Blank cells have no finite time.";
    Panel::figure("choices", "The loss from each choice", figure)
        .caption(caption)
        .answers("show", "choices")
        .control(ACTION_AXIS.key)
}
