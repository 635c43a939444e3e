//! The panels of an experiment on bit strings.

mod curves;
mod iteration;
mod notes;
mod policies;
mod steps;
mod summary;

use std::sync::Arc;

use super::learning;
use crate::experiment::bits::learning::{LEARNER, VALUE_ITERATION};
use crate::experiment::bits::settings::{POLICY, RUNS, TABLE};
use crate::experiment::bits::{Analysis, BitsReport, Source, View};
use crate::figure::{Heading, Panel};
use crate::link::Link;

/// `link` gives the keys that only change what is drawn.
pub(crate) fn panels(report: &BitsReport, analyses: &[Arc<dyn Analysis>], link: &Link) -> Vec<Panel> {
    let view = View { report, link };
    let values = curves::values(view).answers(LEARNER.key, VALUE_ITERATION.value);
    let values =
        [&POLICY, &TABLE, &RUNS].iter().fold(values, |panel, setting| panel.answers(setting.key, ""));
    let mut panels = vec![steps::following_step(view, values)];
    panels.extend(policies::panels(view));
    panels.extend(notes::warnings(view));
    if let Some((result, style)) = view.results().find(|(it, _)| matches!(it.source, Source::ValueIteration))
    {
        panels.extend(iteration::panels(view, result, style));
    }
    panels.push(summary::table(view));
    panels.extend(policies::mixes(view));
    panels.extend(notes::grid_cost(view));
    panels.extend((!report.setup.process.problem.is_monotone()).then(|| curves::landscape(view)));
    let analysed = analyses.iter().flat_map(|analysis| analysis.panels(view));
    panels.extend(analysed.map(|panel| panel.under(Heading::Analysis)));
    panels.extend(learning::panels(view));
    panels
}
