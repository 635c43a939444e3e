//! The panels of an experiment on bit strings.

mod curves;
mod iteration;
mod notes;
mod steps;
mod summary;

use std::sync::Arc;

use super::learning;
use crate::experiment::bits::{Analysis, BitsReport, Source, View};
use crate::figure::Panel;
use crate::link::Link;

/// `link` gives the keys that only change what is drawn.
pub fn panels(report: &BitsReport, analyses: &[Arc<dyn Analysis>], link: &Link) -> Vec<Panel> {
    let view = View { report, link };
    let (leading, further): (Vec<_>, Vec<_>) = analyses.iter().partition(|analysis| analysis.leads());
    let mut panels: Vec<Panel> = leading.iter().flat_map(|analysis| analysis.panels(view)).collect();
    panels.extend(
        [curves::values(view), curves::policies(view)].map(|panel| steps::following_step(view, panel)),
    );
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
    panels.extend((!report.setup.process.problem.is_monotone()).then(|| curves::landscape(view)));
    panels.extend(further.iter().flat_map(|analysis| analysis.panels(view)));
    panels.extend(learned);
    panels
}
