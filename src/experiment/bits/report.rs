//! The results of an experiment on bit strings.

use std::sync::Arc;

use super::iteration::Sweeps;
use super::learning::LearningReport;
use super::policy::Source;
use super::setup::Setup;
use crate::jobs::Outputs;
use crate::simulate::Simulation;
use crate::solve::Solution;

/// The label of `exact` where other actions than the listed ones do better.
pub const BEST_ON_GRID: &str = "Best on this grid";

/// Whatever is known so far. Times are in iterations, or for the GA in evaluations after the first.
#[derive(Clone, Debug)]
pub struct BitsReport {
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
pub struct PolicyResult {
    pub name: String,
    pub label: String,
    pub source: Source,
    pub solution: Option<Solution>,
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
    pub fn simulated(&self) -> Option<&Simulation> {
        self.simulations.iter().find(|(start, _)| start.is_none()).map(|(_, simulation)| simulation)
    }

    pub fn expected_time(&self) -> Option<f64> {
        self.solution.as_ref().map(|solution| solution.evaluation.expected_time)
    }
}
