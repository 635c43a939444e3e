//! The panels of the learners on bit strings.

mod close_up;
mod comparison;
mod notes;

use super::timeline;
use crate::experiment::learning::{LearnerResult, LearningReport};
use crate::figure::{Panel, Style};
use crate::link::Link;

/// A learner with the style that it wears in every panel.
type Styled<'a> = (&'a LearnerResult, Style);

/// There must be a learner. `link` gives the keys that only change what is drawn. Learners wear the styles from `first_style` on.
pub fn panels(report: &LearningReport, link: &Link, first_style: usize) -> Vec<Panel> {
    let learners: Vec<Styled> = report.results.iter().zip((first_style..).map(Style::Nth)).collect();
    let step = timeline::step_of_learners(report, link);
    let samples = timeline::samples_at(report, step).filter(|_| step < u64::MAX).unwrap_or(u64::MAX) as f64;
    let so_far = |panel| timeline::until(panel, samples, "");
    let mut panels = vec![so_far(comparison::gaps(report, &learners)), comparison::table(&learners)];
    panels.extend(notes::zero_start(report));
    panels.push(so_far(comparison::endless(&learners)));
    panels.extend(notes::endless(report));
    panels.extend(close_up::panels(report, &learners, link, samples));
    panels
}
