//! The results of an experiment on the moving peak.

use serde::Serialize;

use super::{CloseUp, PeakPart, PeakStudy, Work};
use crate::peak::{Peak, RESOLUTION};
use crate::simulate::student_95;
use crate::support::numbers::Numbers;

#[derive(Clone, Debug, Serialize)]
pub struct PeakReport {
    /// `exact` first, then each learner.
    pub results: Vec<PeakResult>,
    /// With noise, the optimum is that of a peak whose position moves on a grid this fine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimum_resolution: Option<f64>,
    /// The states (c, b) in the order of every `policy`.
    pub states: Vec<(f64, f64)>,
    /// The numbers of steps at which every `accumulated_reward` is taken.
    pub accumulated_at: Numbers,
    /// The values of θb at which every `sweep` is taken.
    #[serde(skip_serializing_if = "<[f64]>::is_empty")]
    pub sweep_bias: Numbers,
    #[serde(skip)]
    pub peak: Peak,
    #[serde(skip)]
    pub steps: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct PeakResult {
    pub name: String,
    /// Its name for people.
    #[serde(skip)]
    pub label: String,
    /// The mean of the repeats. It is `None` until one has finished.
    pub total_reward: Option<f64>,
    /// The standard deviation between repeats, where there are several.
    pub std_dev: Option<f64>,
    /// The optimum's first action in each state, or the greedy one at the end of the first repeat.
    pub policy: Numbers,
    pub accumulated_reward: Numbers,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<PeakRepeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<SweepCurve>,
    /// Half the width of the 95% interval of each accumulated reward.
    #[serde(skip)]
    pub margins: Numbers,
    #[serde(skip)]
    pub close_up: Option<CloseUp>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct PeakRepeat {
    /// The steps taken.
    pub samples: u64,
    pub model_calls: u64,
    pub total_reward: f64,
}

/// Mean total reward at each θb of the sweep, and half the width of its 95% interval.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SweepCurve {
    pub total_reward: Vec<Option<f64>>,
    pub margin: Vec<f64>,
}

pub(super) fn gather(study: &PeakStudy, parts: &[Option<&PeakPart>]) -> PeakReport {
    let marks = study.marks();
    let names = study.learners.iter().map(|learner| learner.spec.name.as_str());
    let result = |(place, name): (usize, &str)| {
        let parts_at = |point: Option<usize>| -> Vec<&PeakPart> {
            let own = |work: &Work| match work {
                Work::Optimum => place == 0,
                Work::CloseUp(index) | Work::Repeats(index, _) => place == index + 1,
            };
            let jobs = study.jobs.iter().zip(parts).filter(|(job, _)| job.point == point && own(&job.work));
            jobs.filter_map(|(_, part)| *part).collect()
        };
        let mut result = summarise(name, &parts_at(None), marks.len(), study.steps);
        match place.checked_sub(1) {
            Some(index) => result.label = study.learners[index].spec.label.clone(),
            None => result.repeats.clear(),
        }
        let points =
            (0..study.sweep.len()).map(|point| summarise(name, &parts_at(Some(point)), 1, study.steps));
        let (total_reward, margin) =
            points.map(|p| (p.total_reward, *p.margins.first().unwrap_or(&0.0))).unzip();
        result.sweep = (!study.sweep.is_empty()).then_some(SweepCurve { total_reward, margin });
        result
    };
    let peak = study.peak;
    PeakReport {
        results: ["exact"].into_iter().chain(names).enumerate().map(result).collect(),
        optimum_resolution: (peak.noise > 0.0).then_some(RESOLUTION),
        states: peak.landscapes().iter().map(|at| (at.centre, peak.offset(at.raised))).collect(),
        accumulated_at: marks.iter().map(|&mark| mark as f64).collect(),
        sweep_bias: study.sweep[..].into(),
        peak,
        steps: study.steps,
    }
}

/// Averages the finished runs. Until there is one, the curve is that of the run under way.
fn summarise(name: &str, parts: &[&PeakPart], marks: usize, steps: u64) -> PeakResult {
    let runs: Vec<&[f64]> = parts.iter().flat_map(|part| part.accumulated.chunks_exact(marks)).collect();
    let count = runs.len() as f64;
    let moments = |mark: usize| {
        let mean = runs.iter().map(|run| run[mark]).sum::<f64>() / count;
        let squares: f64 = runs.iter().map(|run| (run[mark] - mean) * (run[mark] - mean)).sum();
        (mean, (squares / (count - 1.0).max(1.0)).sqrt())
    };
    let (means, deviations): (Vec<f64>, Vec<f64>) = (0..marks).filter(|_| count > 0.0).map(moments).unzip();
    let calls = parts.iter().flat_map(|part| part.model_calls.iter());
    let repeat = |(run, &calls): (&&[f64], &f64)| PeakRepeat {
        samples: steps,
        model_calls: calls as u64,
        total_reward: run[marks - 1],
    };
    let first = parts.first().map(|&part| part.clone()).unwrap_or_default();
    PeakResult {
        name: name.to_owned(),
        label: "Optimum".to_owned(),
        total_reward: means.last().copied(),
        std_dev: deviations.last().copied().filter(|_| count > 1.0),
        policy: first.policy,
        repeats: runs.iter().zip(calls).map(repeat).collect(),
        sweep: None,
        margins: deviations
            .iter()
            .map(|deviation| student_95(runs.len()) * deviation / count.sqrt())
            .collect(),
        accumulated_reward: if means.is_empty() { first.accumulated } else { means.into() },
        close_up: first.close_up,
    }
}
