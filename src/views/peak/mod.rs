//! The panels of an experiment on the moving peak.

mod close_up;
mod rewards;

use super::timeline;
use crate::experiment::peak::PeakReport;
use crate::experiment::peak::settings::{LEARNER, SWEEP};
use crate::figure::{Heading, Panel, format};
use crate::link::Link;

/// `link` gives the keys that only change what is drawn.
pub(crate) fn panels(report: &PeakReport, link: &Link) -> Vec<Panel> {
    let (step, has_learners) = (timeline::step(link), report.results.len() > 1);
    let mut rewards = rewards::by_step(report);
    if has_learners {
        rewards =
            timeline::until(rewards, step as f64 + 1.0, &format!("Step {}", format::number(step as f64)));
    }
    let mut panels = vec![rewards.answers(LEARNER.key, "")];
    if !report.sweep_bias.is_empty() {
        panels.push(rewards::sweep(report).under(Heading::Analysis).answers(SWEEP.key, ""));
    }
    let reached = report.accumulated_at.partition_point(|&steps| steps <= step as f64 + 1.0);
    panels.extend(has_learners.then(|| timeline::first_points(rewards::by_calls(report), reached)));
    panels.push(rewards::summary(report));
    if let Some(resolution) = report.optimum_resolution {
        let text = format!(
            "This peak moves with noise, so its position is a real number. The optimum shown is that of a peak \
             whose position is discretized in steps of {resolution}. Learners meet the real one; those with a \
             table see its position rounded to a whole number."
        );
        panels.push(Panel::note("discretized", "The optimum is discretized", text));
    }
    if has_learners {
        panels.extend(close_up::panels(report, link).into_iter().map(|panel| panel.under(Heading::CloseUp)));
    }
    panels
}
