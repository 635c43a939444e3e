//! The panels of an experiment on bit strings.

mod curves;
mod distribution;
mod iteration;
mod loss;
mod notes;
mod objectives;
mod summary;
mod sweep;

use super::{learning, style, timeline};
use crate::experiment::Snapshot;
use crate::experiment::bits::settings::{ACTION_AXIS, CHOICES, DISTRIBUTION, LOSS, TIME_AXIS, UNIT};
use crate::experiment::bits::{BitsReport, PolicyResult, Source};
use crate::figure::{Axis, Panel, Scale, Style};
use crate::fitness::Statistic;
use crate::link::{Link, Setting};

/// `link` gives the keys that only change what is drawn.
pub fn panels(report: &BitsReport, link: &Link) -> Vec<Panel> {
    let view = View { report, link };
    let shows = |choice| report.shown.contains(&choice);
    let mut panels: Vec<Panel> = report.sweep.iter().map(|result| sweep::panel(view, result)).collect();
    panels.extend([curves::values(view), curves::policies(view)].map(|panel| view.following_step(panel)));
    // The learning curve is what moves, so it stays near the top.
    let first_learner = report.results.len() - report.learning.results.len();
    let has_learners = first_learner < report.results.len();
    let learned = has_learners.then(|| learning::panels(&report.learning, link, first_learner - 1));
    let mut learned = learned.into_iter().flatten();
    panels.extend(learned.next());
    panels.extend(notes::warnings(view));
    if let Some((result, style)) = view.results().find(|(it, _)| matches!(it.source, Source::ValueIteration))
    {
        panels.extend(iteration::panels(view, result, style));
    }
    panels.push(summary::table(view));
    panels.extend(notes::grid_cost(view));
    panels.extend(objectives::panels(view));
    panels.extend((!report.setup.process.problem.is_monotone()).then(|| curves::landscape(view)));
    panels.extend(shows(CHOICES).then(|| loss::choices(view)));
    panels.extend(shows(LOSS).then(|| loss::by_state(view)));
    panels.extend(shows(DISTRIBUTION).then(|| distribution::panels(view)).into_iter().flatten());
    panels.extend(learned);
    panels
}

/// A report, and the choices of how to draw it.
#[derive(Clone, Copy)]
struct View<'a> {
    report: &'a BitsReport,
    link: &'a Link,
}

impl<'a> View<'a> {
    fn results(self) -> impl Iterator<Item = (&'a PolicyResult, Style)> {
        self.report.results.iter().enumerate().map(|(index, result)| (result, style(index)))
    }

    fn best(self) -> &'a PolicyResult {
        &self.report.results[0]
    }

    fn step(self) -> u64 {
        timeline::step_of_learners(&self.report.learning, self.link)
    }

    fn snapshots(self, result: &'a PolicyResult) -> &'a [Snapshot] {
        match (&result.source, &result.sweeps) {
            (Source::Learner(index), _) => &self.report.learning.results[*index].snapshots,
            (_, sweeps) => sweeps.as_ref().map_or(&[], |sweeps| &sweeps.snapshots),
        }
    }

    /// Where a learner or value iteration stood at the link's step, if that is before its end.
    fn earlier(self, result: &'a PolicyResult) -> Option<&'a Snapshot> {
        timeline::earlier(self.snapshots(result), self.step())
    }

    /// Makes a panel that draws [`View::earlier`] follow the step, and say where it stands.
    fn following_step(self, mut panel: Panel) -> Panel {
        for (result, _) in self.results() {
            let Some(snapshot) = self.earlier(result) else { continue };
            let count = crate::figure::format::number(snapshot.count as f64);
            panel.caption += &match result.source {
                Source::Learner(_) => format!(" {} is its first repeat, after {count} samples", result.label),
                _ => format!(" {} is at sweep {count}", result.label),
            };
            let is_thinned = snapshot.states.len() <= self.report.setup.process.n();
            panel.caption += if is_thinned { ", in evenly spaced states." } else { "." };
        }
        let moves = |source: &Source| matches!(source, Source::Learner(_) | Source::ValueIteration);
        let has_steps = self.results().any(|(result, _)| moves(&result.source));
        if has_steps { panel.control(crate::experiment::STEP.key) } else { panel }
    }

    fn choice(self, setting: &Setting) -> &'static str {
        setting.choice(self.link).unwrap_or(setting.default)
    }

    fn scale(self, setting: &Setting) -> Scale {
        if self.choice(setting) == "log" { Scale::Log } else { Scale::Linear }
    }

    fn state_axis(self) -> Axis {
        let problem = &self.report.setup.process.problem;
        let label = match problem.statistic {
            Statistic::Ones => "Ones, s",
            Statistic::LeadingOnes => "Leading ones, s",
        };
        Axis::linear(label).integer().min(0.0).max(problem.n() as f64)
    }

    fn action_axis(self) -> Axis {
        let takes_rate = self.report.setup.process.operator.takes_rate();
        let axis =
            Axis::new(if takes_rate { "Mutation rate θ" } else { "Flips, k" }, self.scale(&ACTION_AXIS));
        let axis = if axis.scale == Scale::Linear { axis.min(0.0) } else { axis };
        if takes_rate { axis } else { axis.integer() }
    }

    fn time_scale(self) -> Scale {
        self.scale(&TIME_AXIS)
    }

    fn unit(self) -> Unit {
        self.unit_at(f64::from(self.report.setup.process.offspring))
    }

    fn unit_at(self, offspring: f64) -> Unit {
        match self.choice(&UNIT) {
            name @ "evaluations" => Unit { name, first: 1.0, each: offspring },
            name => Unit { name, first: 0.0, each: 1.0 },
        }
    }

    /// A sentence for each result that lacks `what`, with the reason.
    fn skipped(self, what: &str) -> String {
        let reason = |(result, _): (&PolicyResult, Style)| {
            let (_, reason) = result.skipped.iter().find(|skipped| skipped.0 == what)?;
            Some(format!(" No {what} for “{}”: {reason}.", result.label))
        };
        self.results().filter_map(reason).collect()
    }
}

/// Iterations or evaluations.
#[derive(Clone, Copy)]
struct Unit {
    name: &'static str,
    first: f64,
    each: f64,
}

impl Unit {
    fn time(self, iterations: f64) -> f64 {
        self.first + self.each * iterations
    }

    fn times(self, iterations: &crate::support::numbers::Numbers) -> crate::figure::Values {
        if self.first == 0.0 {
            iterations.into()
        } else {
            iterations.iter().map(|&time| self.time(time)).collect()
        }
    }
}
