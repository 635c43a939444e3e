//! Every policy under every objective, and the policies that depend on the time left.

use std::sync::Arc;

use serde_json::Value;

use super::interface::{Analysis, AnalysisKind, Fields, Planned};
use crate::experiment::bits::cost::Cost;
use crate::experiment::bits::planner::{Context, PlannedPolicy, Planner};
use crate::experiment::bits::policy::Source;
use crate::experiment::bits::report::{BitsReport, PolicyResult};
use crate::experiment::bits::settings::OBJECTIVE;
use crate::experiment::bits::setup::describe;
use crate::experiment::bits::view::View;
use crate::figure::{Axis, Cell, Figure, HeatMap, Panel, Table, format};
use crate::jobs::{JobId, JobSpec, Priority};
use crate::mdp::Objective;
use crate::support::numbers::{Numbers, spread_over};

/// The most rows and columns of a schedule's heat map.
const HEAT_CELLS: usize = 200;

pub(super) static ANALYSIS: AnalysisKind = AnalysisKind { show: None, settings: &[], plan };

/// For each result, the job that finds its value under each objective.
#[derive(Debug)]
struct Grades(Vec<JobId<Numbers>>);

fn plan(planner: &mut Planner) -> Planned {
    if planner.setup.objectives.is_empty() {
        return Ok(None);
    }
    let (policies, passes) = (planner.policies.clone(), Cost::of(&planner.setup).grading_passes());
    let work = passes * Cost::of(&planner.setup).evaluation();
    let add = |PlannedPolicy { spec, solution, .. }| {
        let job = JobSpec::new(Priority::Exact, work).needs(solution);
        planner.exact(job, async move |Context { setup, model, inputs, meter }| {
            meter.plan(passes * setup.process.n() as f64);
            let mut grades = Vec::new();
            for &(_, objective) in &setup.objectives {
                grades.push(match (solution, spec.rule(), objective) {
                    (Some(job), ..) => model.evaluate_for(&inputs.input(job).policy, objective, meter).await,
                    (_, Some(rule), Objective::Target(goal)) => model
                        .grade_rule(&rule, Some(goal), meter)
                        .await
                        .map_or(f64::INFINITY, |grade| grade.cost[0]),
                    // Only runs grade a rule on its gains.
                    _ => f64::NAN,
                });
            }
            grades.into()
        })
    };
    Ok(Some(Arc::new(Grades(policies.into_iter().map(add).collect()))))
}

impl Grades {
    fn of<'a>(&self, report: &'a BitsReport, index: usize) -> Option<&'a Numbers> {
        report.outputs.get(self.0[index])
    }
}

impl Analysis for Grades {
    fn json(&self, report: &BitsReport, fields: &mut Fields) {
        for (index, grades) in (0..self.0.len()).filter_map(|index| Some((index, self.of(report, index)?))) {
            let names = report.setup.objectives.iter().map(|objective| objective.0.as_str());
            fields.add(
                Some(index),
                "objectives",
                &names.zip(grades.iter().map(|&grade| report.setup.reported(grade))).collect::<Value>(),
            );
        }
    }

    fn panels(&self, view: View) -> Vec<Panel> {
        let budgets = view.results().filter_map(|(result, _)| match result.source {
            Source::Objective(Objective::Budget(budget)) => Some(schedule(view, result, budget)),
            _ => None,
        });
        [table(view, self)].into_iter().chain(budgets).map(|panel| panel.answers(OBJECTIVE.key, "")).collect()
    }
}

fn table(view: View, grades: &Grades) -> Panel {
    let (objectives, unit) = (&view.report.setup.objectives, view.unit());
    let heading = |(_, objective): &(String, Objective)| {
        let mut words = describe(*objective);
        words[..1].make_ascii_uppercase();
        words
    };
    let mut table = Table::new(
        ["Policy".to_owned(), "Time to the optimum".to_owned()]
            .into_iter()
            .chain(objectives.iter().map(heading)),
    );
    let cell = |value: Option<f64>| match value {
        Some(value) if value.is_infinite() => Cell::text("not finite"),
        value => value.map_or(Cell::Empty, |value| Cell::fixed(value, 3)),
    };
    for (row, (result, style)) in view.results().enumerate() {
        let simulated = result.simulated().filter(|_| result.solution.is_none());
        let grade = |(index, (_, objective)): (usize, &(String, Objective))| {
            let grade = grades
                .of(view.report, row)
                .map(|grades| grades[index])
                .filter(|grade| !grade.is_nan())
                .or(simulated.map(|runs| runs.objectives[index].mean));
            cell(grade.map(
                |grade| if matches!(objective, Objective::Target(_)) { unit.time(grade) } else { grade },
            ))
        };
        let first =
            [Cell::name(&result.label, style), cell(result.expected_time().map(|time| unit.time(time)))];
        table.push(first.into_iter().chain(objectives.iter().enumerate().map(grade)));
    }
    let has_rules = view.results().any(|(result, _)| matches!(result.source, Source::Rule(_)));
    let simulated = if view.report.setup.has_gain_objective() && has_rules {
        " A rule with memory has exact times, but its other values are means of simulated runs."
    } else {
        ""
    };
    Panel::table("objectives", "Objectives compared", table).caption(format!(
        "Expected values from {}, with times in {}. Past its target a policy goes on as fast as it can; \
         past its budget it maximises drift.{simulated}",
        view.report.setup.describe_start(),
        unit.name
    ))
}

fn schedule(view: View, result: &PolicyResult, budget: usize) -> Panel {
    let mut figure = Figure::new(view.state_axis(), Axis::linear("Iterations left").integer());
    if let Some(solution) = &result.solution {
        let states: Vec<usize> = spread_over(view.report.setup.process.n() + 1, HEAT_CELLS).collect();
        let left: Vec<usize> = spread_over(budget, HEAT_CELLS).map(|index| index + 1).collect();
        let action = |state: usize, left: usize| solution.policy.at((budget - left) as u64)[state];
        let cells: Vec<f64> =
            states.iter().flat_map(|&state| left.iter().map(move |&left| action(state, left))).collect();
        let [states, left] =
            [states, left].map(|values| values.into_iter().map(|value| value as f64).collect::<Vec<_>>());
        figure = figure.heat(HeatMap::new(view.action_axis(), states, left, cells));
    }
    Panel::figure(
        format!("schedule-{budget}"),
        format!("The best action within {}", format::count(budget as u64, "iteration")),
        figure,
    )
    .caption("With a fixed budget, the best action depends on the time left as well as on the state.")
}
