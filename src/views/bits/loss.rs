//! What each choice costs, and where a policy loses its time.

use super::View;
use crate::experiment::bits::settings::ACTION_AXIS;
use crate::figure::{Axis, Figure, HeatMap, Panel, Series, Style};

/// The losses, in iterations, between which the heat map's colours run.
const COLOUR_RANGE: (f64, f64) = (0.01, 1000.0);

pub fn choices(view: View) -> Panel {
    let (mut figure, unit) = (Figure::new(view.state_axis(), view.action_axis()), view.unit());
    if let Some(choices) = &view.report.choices {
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
    let caption = "The time lost by keeping to an action until the state is left, and to the optimum from then on. \
                   Blank cells have no finite time.";
    Panel::figure("choices", "The loss from each choice", figure).caption(caption).control(ACTION_AXIS.key)
}

pub fn by_state(view: View) -> Panel {
    let unit = view.unit();
    let curves = view.results().filter_map(|(result, style)| {
        Some(Series::line(&result.label, style, result.loss_by_state.as_ref()?).times(unit.each))
    });
    let figure = Figure::new(view.state_axis(), Axis::linear(format!("Lost {}", unit.name))).with_all(curves);
    let caption = "Each state's loss against the optimum, weighted by the chance of visiting it. A curve adds up to \
                   its policy's whole gap.";
    let title = "Where time is lost";
    if view.report.results.len() == 1 {
        return Panel::note(
            "loss",
            title,
            "Add a policy or a learner to see where it falls behind the optimum.",
        );
    }
    Panel::figure("loss", title, figure).caption(caption.to_owned() + &view.skipped("loss"))
}
