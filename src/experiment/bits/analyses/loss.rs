//! Where a policy loses its time against the optimum.

use std::sync::Arc;

use super::interface::{Analysis, AnalysisKind, Fields, Planned};
use crate::experiment::bits::cost::Cost;
use crate::experiment::bits::planner::{Context, Planner};
use crate::experiment::bits::report::BitsReport;
use crate::experiment::bits::view::View;
use crate::figure::{Axis, Figure, Panel, Series};
use crate::jobs::{JobId, JobSpec, Priority};
use crate::link::Choice;
use crate::solve::Solution;
use crate::support::numbers::Numbers;

pub(super) static ANALYSIS: AnalysisKind =
    AnalysisKind { show: Some(Choice::new("loss", "Where time is lost")), settings: &[], plan };

/// For each result, the job that finds its loss in each state, or why it has none.
#[derive(Debug)]
struct Losses(Vec<Option<JobId<Result<Numbers, String>>>>);

fn plan(planner: &mut Planner) -> Planned {
    let (optimum, solutions) = (planner.optimum(), planner.solutions());
    let work = Cost::of(&planner.setup).evaluation();
    let mut add = |policy: JobId<Solution>| {
        planner.exact(
            JobSpec::new(Priority::Exact, work).needs([optimum, policy]),
            async move |job: Context| {
                let (best, own) = (job.inputs.input(optimum), job.inputs.input(policy));
                Ok(job.model.loss_by_state(&best, &own, job.meter).await?.into())
            },
        )
    };
    let jobs =
        solutions.into_iter().enumerate().map(|(index, policy)| policy.filter(|_| index > 0).map(&mut add));
    Ok(Some(Arc::new(Losses(jobs.collect()))))
}

impl Losses {
    fn of<'a>(&self, report: &'a BitsReport, index: usize) -> Option<&'a Result<Numbers, String>> {
        report.outputs.get(self.0[index]?)
    }
}

impl Analysis for Losses {
    fn json(&self, report: &BitsReport, fields: &mut Fields) {
        for index in 0..self.0.len() {
            match self.of(report, index) {
                Some(Ok(losses)) => fields.add(Some(index), "loss_by_state", losses),
                Some(Err(reason)) => fields.skip(index, "loss", reason),
                None => {}
            }
        }
    }

    fn panels(&self, view: View) -> Vec<Panel> {
        let (title, unit) = ("Where time is lost", view.unit());
        if self.0.iter().all(Option::is_none) {
            let advice = "Add a policy or a learner to see where it falls behind the optimum.";
            return vec![Panel::note("loss", title, advice).answers("show", "loss")];
        }
        let curves = view.results().enumerate().filter_map(|(index, (result, style))| {
            let losses = self.of(view.report, index)?.as_ref().ok()?;
            Some(Series::line(&result.label, style, losses).times(unit.each))
        });
        let figure =
            Figure::new(view.state_axis(), Axis::linear(format!("Lost {}", unit.name))).with_all(curves);
        let caption = format!(
            "Each state's loss against “{}”, weighted by the chance of visiting it. A curve adds up to its \
             policy's whole gap.{}",
            view.best().label,
            view.not_computed("loss", |index| self.of(view.report, index)?.as_ref().err())
        );
        vec![Panel::figure("loss", title, figure).caption(caption).answers("show", "loss")]
    }
}
