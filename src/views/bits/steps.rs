//! Learners and value iteration as they stood at the link's step.

use crate::experiment::bits::{PolicyResult, Source, View};
use crate::experiment::{STEP, Snapshot};
use crate::figure::{Panel, format};
use crate::views::timeline;

pub(crate) fn step(view: View) -> u64 {
    timeline::step_of_learners(&view.report.learning, view.link)
}

fn snapshots<'a>(view: View<'a>, result: &'a PolicyResult) -> &'a [Snapshot] {
    match (&result.source, &result.sweeps) {
        (Source::Learner(index), _) => &view.report.learning.results[*index].snapshots,
        (_, sweeps) => sweeps.as_ref().map_or(&[], |sweeps| &sweeps.snapshots),
    }
}

/// Where a learner or value iteration stood at the link's step, if that is before its end.
pub(crate) fn earlier<'a>(view: View<'a>, result: &'a PolicyResult) -> Option<&'a Snapshot> {
    timeline::earlier(snapshots(view, result), step(view))
}

/// Makes a panel that draws [`earlier`] follow the step, and say where it stands.
pub(crate) fn following_step(view: View, mut panel: Panel) -> Panel {
    for (result, _) in view.results() {
        let Some(snapshot) = earlier(view, result) else { continue };
        let (label, count) = (&result.label, snapshot.count);
        panel.caption += &match result.source {
            Source::Learner(_) => {
                format!(" {label} is its first repeat, after {}", format::count(count, "sample"))
            }
            _ => format!(" {label} is at sweep {}", format::number(count as f64)),
        };
        let is_thinned = snapshot.states.len() <= view.report.setup.process.n();
        panel.caption += if is_thinned { ", in evenly spaced states." } else { "." };
    }
    let moves = |source: &Source| matches!(source, Source::Learner(_) | Source::ValueIteration);
    let has_steps = view.results().any(|(result, _)| moves(&result.source));
    if has_steps { panel.control(STEP.key) } else { panel }
}
