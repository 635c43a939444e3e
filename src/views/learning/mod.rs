//! The panels of the learners on bit strings.

mod close_up;
mod comparison;
mod notes;

pub(crate) use notes::unfinished;

use super::timeline;
use crate::experiment::bits::View;
use crate::experiment::bits::learning::LEARNER;
use crate::figure::{Heading, Panel, Style};

use comparison::Styled;

pub(crate) fn panels(view: View) -> Vec<Panel> {
    let report = &view.report.learning;
    if report.results.is_empty() {
        return Vec::new();
    }
    let styles = (view.report.results.len() - report.results.len()..).map(Style::of_result);
    let learners: Vec<Styled> = report.results.iter().zip(styles).collect();
    let step = timeline::step_of_learners(report, view.link);
    let samples = timeline::samples_at(report, step).filter(|_| step < u64::MAX).unwrap_or(u64::MAX) as f64;
    let so_far = |panel| timeline::until(panel, samples, "");
    let gaps = so_far(comparison::gaps(report, &learners)).answers(LEARNER.key, "");
    let mut compared = vec![gaps, comparison::table(report, &learners)];
    compared.extend(notes::zero_start(report));
    compared.extend(comparison::endless(report, &learners).map(so_far));
    compared.extend(notes::endless(report));
    let close_up = close_up::panels(view, &learners, samples).into_iter();
    let compared = compared.into_iter().map(|panel| panel.under(Heading::Learning));
    compared.chain(close_up.map(|panel| panel.under(Heading::CloseUp))).collect()
}
