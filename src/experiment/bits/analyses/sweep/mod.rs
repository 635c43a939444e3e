//! The same experiment again, over a range of n, of λ, of the number of actions, or of a rule's F or S.

mod panel;
mod range;

use std::sync::Arc;

use serde_json::{Value, json};

use super::interface::{Analysis, AnalysisKind, Fields, Planned};
use crate::experiment::bits::planner::Planner;
use crate::experiment::bits::policy::Source;
use crate::experiment::bits::report::BitsReport;
use crate::experiment::bits::view::View;
use crate::figure::Panel;
use crate::jobs::{JobId, JobSpec, Priority};
use crate::support::task::coroutine;
use panel::{PER, panel};
use range::Sweep;
pub(crate) use range::{SWEEP, lacks_its_rule};

pub(super) static ANALYSIS: AnalysisKind = AnalysisKind { show: None, settings: &[&SWEEP, &PER], plan };

/// For each value, the job that finds the expected time of each policy.
#[derive(Debug)]
struct SweepPoints {
    sweep: Arc<Sweep>,
    jobs: Vec<JobId<Vec<f64>>>,
}

fn plan(planner: &mut Planner) -> Planned {
    let text = SWEEP.text(planner.link)?.to_ascii_lowercase();
    if text == "none" {
        return Ok(None);
    }
    let sweep = Arc::new(Sweep::parse(&text, planner.link)?);
    let add = |(&value, &work): (&f64, &f64)| {
        let sweep = sweep.clone();
        planner.jobs.add_fallible(JobSpec::new(Priority::Exact, work), move |_| {
            let sweep = sweep.clone();
            coroutine(async move |meter| sweep.solve(value, meter).await)
        })
    };
    let jobs = sweep.values.iter().zip(&sweep.work).map(add).collect();
    Ok(Some(Arc::new(SweepPoints { sweep, jobs })))
}

impl SweepPoints {
    /// The index of each result that is swept, with its expected time at each value; NaN until it is known.
    fn times(&self, report: &BitsReport) -> Vec<(usize, Vec<f64>)> {
        let curve = |(place, name): (usize, &String)| {
            let index = report.results.iter().position(|result| result.name == *name).unwrap_or(0);
            let result = &report.results[index];
            let time = |&job: &JobId<Vec<f64>>| match result.source {
                Source::Rule(_) => report.outputs.get(job).map(|times| times[place]),
                _ if self.sweep.is_of_rules() => result.expected_time(),
                _ => report.outputs.get(job).map(|times| times[place]),
            };
            (index, self.jobs.iter().map(|job| time(job).unwrap_or(f64::NAN)).collect())
        };
        self.sweep.names.iter().enumerate().map(curve).collect()
    }
}

impl Analysis for SweepPoints {
    fn json(&self, report: &BitsReport, fields: &mut Fields) {
        let key = report.setup.time_key();
        let curve = |(index, times): (usize, Vec<f64>)| {
            let times: Vec<f64> = times.into_iter().map(|time| report.setup.reported(time)).collect();
            json!({ "name": report.results[index].name, key: times })
        };
        let results: Value = self.times(report).into_iter().map(curve).collect();
        fields.add(
            None,
            "sweep",
            &json!({ "key": self.sweep.key, "values": self.sweep.values, "results": results }),
        );
    }

    fn panels(&self, view: View) -> Vec<Panel> {
        vec![panel(view, &self.sweep, &self.times(view.report))]
    }
}
