//! The results of an experiment on bit strings.

use std::sync::Arc;

use super::iteration::Sweeps;
use super::learning::LearningReport;
use super::policy::Source;
use super::setup::Setup;
use crate::jobs::Outputs;
use crate::simulate::Simulation;
use crate::solve::Solution;
use crate::solve::rule::RuleGrade;

/// The label of `exact` where other actions than the listed ones do better.
pub(crate) const BEST_ON_GRID: &str = "Best on this grid";

/// The share by which a time is longer than another. Below a part in 10⁹ that is rounding, and counts as none.
pub(crate) fn gap(time: f64, other: f64) -> f64 {
    let gap = time / other - 1.0;
    if gap.abs() < 1e-9 { 0.0 } else { gap }
}

/// Whatever is known so far. Times are in iterations, or for the GA in evaluations after the first.
#[derive(Clone, Debug)]
pub(crate) struct BitsReport {
    pub setup: Arc<Setup>,
    /// `exact`, then the policies, tables, objectives and learners.
    pub results: Vec<PolicyResult>,
    /// The optimal expected time if every action were allowed, where the link lists fewer.
    pub unrestricted_time: Option<f64>,
    /// Whether that is computed; at some sizes it would take far longer than the rest.
    pub seeks_unrestricted: bool,
    pub learning: LearningReport,
    /// Where each analysis finds its own results.
    pub outputs: Outputs,
}

#[derive(Clone, Debug)]
pub(crate) struct PolicyResult {
    pub name: String,
    pub label: String,
    pub source: Source,
    pub solution: Option<Solution>,
    /// What a rule with memory has in place of a solution, or why its time is not finite.
    pub grade: Option<Result<RuleGrade, String>>,
    pub sweeps: Option<Sweeps>,
    /// Whether the link asks for runs of it.
    pub is_simulated: bool,
    /// The runs from the link's start (`None`), and from each given state.
    pub simulations: Vec<(Option<usize>, Simulation)>,
    /// Why it has no runs, though the link asks for them.
    pub not_simulated: Option<String>,
}

impl PolicyResult {
    /// The runs from the link's start.
    pub(crate) fn simulated(&self) -> Option<&Simulation> {
        self.simulations.iter().find(|(start, _)| start.is_none()).map(|(_, simulation)| simulation)
    }

    pub(crate) fn rule_grade(&self) -> Option<&RuleGrade> {
        self.grade.as_ref()?.as_ref().ok()
    }

    /// The mean and standard deviation of the time.
    pub(crate) fn time(&self) -> Option<[f64; 2]> {
        let of_rule =
            |grade: &Result<RuleGrade, String>| grade.as_ref().map_or([f64::INFINITY; 2], |grade| grade.cost);
        let evaluation = self.solution.as_ref().map(|solution| &solution.evaluation);
        evaluation.map(|time| [time.expected_time, time.std_dev]).or(self.grade.as_ref().map(of_rule))
    }

    /// The same of the iterations, which for the GA are not its time.
    pub(crate) fn iterations(&self) -> Option<[f64; 2]> {
        let evaluation = self.solution.as_ref().and_then(|solution| solution.iterations.as_ref());
        let of_rule = self.rule_grade().map(|grade| grade.iterations);
        evaluation.map(|time| [time.expected_time, time.std_dev]).or(of_rule).or(self.time())
    }

    pub(crate) fn expected_time(&self) -> Option<f64> {
        self.time().map(|[mean, _]| mean)
    }
}
