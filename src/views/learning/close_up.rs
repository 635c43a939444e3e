//! The first repeat of one learner, at one checkpoint.

use super::Styled;
use crate::experiment::STEP;
use crate::experiment::learners::settings::WATCH;
use crate::experiment::learning::LearningReport;
use crate::figure::{Axis, Figure, HeatMap, Panel, Series, Style, format};
use crate::learn::training::History;
use crate::link::Link;

/// A learner as it stood at one checkpoint.
#[derive(Clone, Copy)]
struct Moment<'a> {
    report: &'a LearningReport,
    name: &'a str,
    style: Style,
    history: &'a History,
    index: usize,
}

pub fn panels(report: &LearningReport, learners: &[Styled], link: &Link, samples: f64) -> Vec<Panel> {
    let watch = WATCH.integer(link).unwrap_or(1) as usize;
    let (learner, style) = learners[watch.min(learners.len()) - 1];
    let waiting = History::default();
    let history = learner.history.as_ref().unwrap_or(&waiting);
    let index = history.samples.partition_point(|&drawn| drawn <= samples).saturating_sub(1);
    let moment = Moment { report, name: &learner.label, style, history, index };
    let mut panels = vec![moment.policy(), moment.values(), moment.q_table(), moment.visits()];
    panels.iter_mut().for_each(|panel| panel.controls.push(STEP.key));
    if learners.len() > 1 {
        panels[0].controls.push(WATCH.key);
    }
    panels
}

impl Moment<'_> {
    fn title(self, subject: &str) -> String {
        let samples = self.history.samples.get(self.index).copied().unwrap_or(0.0);
        format!("{subject} of {} after {} samples", self.name, format::number(samples))
    }

    /// Axes of state and action. Rates spread over orders of magnitude, but 0 has no place on a log axis.
    fn axes(self) -> Figure {
        let label =
            if self.report.process.operator.takes_rate() { "Mutation rate θ" } else { "Bits flipped" };
        let has_zero = self.history.columns.first() == Some(&0.0);
        Figure::new(state_axis(), if has_zero { Axis::linear(label) } else { Axis::log(label) })
    }

    fn optimal_policy(self) -> Option<Series> {
        Some(Series::steps("Optimum", Style::Optimum, &self.report.baseline.as_ref()?.optimum.policy.actions))
    }

    fn policy(self) -> Panel {
        let learned =
            Series::points(self.name, self.style, self.history.policy(self.index)).at(&self.history.rows);
        Panel::figure(
            "learned-policy",
            self.title("Policy"),
            self.axes().with_all(self.optimal_policy()).with(learned),
        )
        .caption("The first repeat's greedy action in each state, over the optimal one.")
    }

    fn values(self) -> Panel {
        // The optimum's times are the values that a learner aims at only if it learns the time to the optimum.
        let comparable = self.report.baseline.as_ref().filter(|_| self.report.objective.is_none());
        let best = comparable.map(|best| {
            Series::line("Optimum", Style::Optimum, &best.optimum.evaluation.time_from_state).times(-1.0)
        });
        let learned =
            Series::points(self.name, self.style, self.history.values(self.index)).at(&self.history.rows);
        // Initial values lie so low that they would flatten all the rest.
        let longest = comparable
            .map(|best| best.optimum.evaluation.time_from_state.iter().copied().fold(0.0, f64::max));
        let floor =
            longest.map(|time| -2.0 * time).filter(|floor| learned.y.iter().any(|value| value < floor));
        let figure = Figure::new(state_axis(), Axis { min: floor, ..Axis::linear("Value") })
            .with_all(best)
            .with(learned);
        Panel::figure("learned-values", self.title("Values"), figure).caption(
            "What the learner believes each state is worth. A state that it seldom meets stays near its initial value, which may lie below the axis.",
        )
    }

    fn q_table(self) -> Panel {
        let (q, best) = (self.history.q(self.index), self.history.values(self.index));
        if q.is_empty() && !best.is_empty() {
            return Panel::note("learned-q", "Q table", format!("{} keeps no values of actions.", self.name));
        }
        let rows = q.chunks_exact(self.history.columns.len().max(1)).zip(best);
        let shortfalls: Vec<f64> =
            rows.flat_map(|(row, best)| row.iter().map(move |q| (best - q).max(0.0))).collect();
        // Useless actions lie so far behind that they would leave no colours for the rest.
        let scale =
            self.report.baseline.as_ref().map_or(1.0, |baseline| baseline.best_score.clamp(1e-100, 1e100));
        let colour = Axis::log("Below the state's best Q").min(1e-3 * scale).max(20.0 * scale);
        let cells: Vec<f64> = shortfalls.iter().map(|shortfall| shortfall.max(1e-3 * scale)).collect();
        Panel::figure("learned-q", self.title("Q table"), self.heat(colour, cells)).caption(
            "How far each action's value lies below the best of its state, with the optimal policy on top. Blank \
             actions are barred, or never seen to improve.",
        )
    }

    fn visits(self) -> Panel {
        let blank_if_none = |&count: &f64| if count > 0.0 { count } else { f64::NAN };
        let figure = self
            .heat(Axis::log("Samples"), self.history.visits(self.index).iter().map(blank_if_none).collect());
        Panel::figure("visits", self.title("Visits"), figure)
            .caption("Where the samples went. Blank cells were never tried.")
    }

    fn heat(self, colour: Axis, cells: Vec<f64>) -> Figure {
        let History { rows, columns, .. } = self.history;
        let figure = self.axes().with_all(self.optimal_policy());
        if cells.is_empty() { figure } else { figure.heat(HeatMap::new(colour, rows, columns, cells)) }
    }
}

fn state_axis() -> Axis {
    Axis::linear("State s").integer()
}
