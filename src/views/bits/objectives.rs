//! Every policy under every objective, and the policies that depend on the time left.

use super::View;
use crate::experiment::bits::{PolicyResult, Source};
use crate::figure::{Axis, Cell, Figure, HeatMap, Panel, Table, format};
use crate::mdp::Objective;
use crate::support::numbers::spread_over;

/// The most rows and columns of a schedule's heat map.
const HEAT_CELLS: usize = 200;

pub fn panels(view: View) -> Vec<Panel> {
    if view.report.setup.objectives.is_empty() {
        return Vec::new();
    }
    let budgets = view.results().filter_map(|(result, _)| match result.source {
        Source::Objective(Objective::Budget(budget)) => Some(schedule(view, result, budget)),
        _ => None,
    });
    [table(view)].into_iter().chain(budgets).collect()
}

fn table(view: View) -> Panel {
    let (objectives, unit) = (&view.report.setup.objectives, view.unit());
    let heading = |(_, objective): &(String, Objective)| match *objective {
        Objective::Target(goal) => format!("Time to fitness {}", format::number(goal)),
        Objective::Discounted(discount) => format!("Gain at γ = {discount}"),
        Objective::Budget(budget) => format!("Fitness after {budget}"),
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
    for (result, style) in view.results() {
        // Only the one-fifth rule has no solution, and its label says that it is simulated.
        let simulated = result.simulated().filter(|_| result.solution.is_none());
        let time = result.expected_time().or(simulated.map(|runs| runs.times.mean));
        let grade = |(index, (_, objective)): (usize, &(String, Objective))| {
            let grade = result
                .grades
                .as_ref()
                .map(|grades| grades[index])
                .or(simulated.map(|runs| runs.objectives[index].mean));
            cell(grade.map(
                |grade| if matches!(objective, Objective::Target(_)) { unit.time(grade) } else { grade },
            ))
        };
        let first = [Cell::name(&result.label, style), cell(time.map(|time| unit.time(time)))];
        table.push(first.into_iter().chain(objectives.iter().enumerate().map(grade)));
    }
    Panel::table("objectives", "Objectives compared", table).caption(format!(
        "Expected values from a random start, with times in {}. Past its target a policy goes on as fast as it can; \
         past its budget it maximises drift.",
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
    Panel::figure(format!("schedule-{budget}"), format!("The best action within {budget} iterations"), figure)
        .caption("With a fixed budget, the best action depends on the time left as well as on the state.")
}
