//! Which runs an experiment simulates, in batches that any worker can take.

use super::Setup;
use super::cost::{MAX_WORK, too_long};
use super::settings::{RUNS, STARTS};
use crate::algorithms::ea::Work;
use crate::link::{Link, LinkError, split_list};
use crate::simulate::{Batch, Control, Simulation, simulate};
use crate::solve::{Failure, Solution};
use crate::support::parse::parse_integer_in;
use crate::support::random::{name_step, stream};
use crate::support::task::Meter;
use rand::Rng;

pub const MAX_STARTS: usize = 20;
/// The runs of a rule that can only be simulated, where the link asks for none.
const RUNS_OF_A_RULE: u64 = 200;
/// A rule is given up once a run takes this many times the optimal expected time.
const RULE_PATIENCE: f64 = 2000.0;
/// It is also given up once a run takes this many times its share of the limit.
const RULE_OVERRUN: f64 = 10.0;
/// About this many points of each policy's runs are kept for export.
const TRACE_POINTS: usize = 60_000;
const MOST_BATCHES: u64 = 16;

#[derive(Clone, Debug)]
pub struct SimulationPlan {
    runs: u64,
    /// A random start, then each given state.
    pub starts: Vec<Option<usize>>,
}

/// Some runs of one policy from one start.
#[derive(Clone, Debug)]
pub struct Share {
    pub start: Option<usize>,
    runs: u64,
    index: u64,
    batches: u64,
}

impl SimulationPlan {
    pub fn read(link: &Link, n: usize) -> Result<Self, LinkError> {
        let range = format!("it must be random, paper, or up to {MAX_STARTS} whole states from 0 to {n}");
        let listed = |list: &str| -> Result<Vec<u64>, String> {
            split_list(list)?.into_iter().map(|state| parse_integer_in(state, &[("n", n as f64)])).collect()
        };
        let mut states = match STARTS.text(link)?.to_ascii_lowercase().as_str() {
            "random" => Vec::new(),
            "paper" => [5, 10, 22, 45].map(|state| state * n as u64 / 50).to_vec(),
            list => listed(list).map_err(|cause| STARTS.error(format!("{cause}; {range}")))?,
        };
        states.sort_unstable();
        states.dedup();
        if states.len() > MAX_STARTS || states.last().is_some_and(|&state| state > n as u64) {
            return Err(STARTS.error(range));
        }
        let starts = [None].into_iter().chain(states.into_iter().map(|state| Some(state as usize))).collect();
        Ok(Self { runs: RUNS.integer(link)?, starts })
    }

    /// The batches of one policy. They depend on the link alone, never on the number of workers.
    pub fn shares(&self, setup: &Setup, is_rule: bool) -> Vec<Share> {
        let runs = if is_rule && self.runs == 0 { RUNS_OF_A_RULE } else { self.runs };
        let batches = (runs * setup.process.n() as u64).div_ceil(100_000).min(runs).min(MOST_BATCHES);
        self.starts
            .iter()
            .flat_map(|&start| (0..batches).map(move |index| Share { start, runs, index, batches }))
            .collect()
    }

    /// Simulates a share of a policy's runs or, given no policy, of the one-fifth rule's. `guide` is the
    /// policy's own solution, or the optimum's; the error says why there are no runs.
    pub async fn run(
        &self,
        setup: &Setup,
        name: &str,
        share: &Share,
        control: Control,
        guide: &Solution,
        meter: &Meter,
    ) -> Result<Simulation, String> {
        let is_rule = matches!(control, Control::OneFifth);
        if let Some(Failure::Stuck(_)) = guide.evaluation.failure {
            return Err(if is_rule {
                "the optimum, which sets its time limit, may never finish"
            } else {
                "it may never finish"
            }
            .into());
        }
        let time = |start: Option<usize>| {
            start.map_or(guide.evaluation.expected_time, |state| guide.evaluation.time_from_state[state])
        };
        let iterations: f64 = self.starts.iter().map(|&start| 1.0 + time(start)).sum();
        let work = share.runs as f64 * iterations * iteration_work(setup, guide);
        if work > MAX_WORK {
            return Err(too_long(&format!("{} runs", share.runs), work));
        }
        let bound = |index: u64| share.runs * index / share.batches;
        let allowed = RULE_OVERRUN * MAX_WORK / share.runs as f64 / iteration_work(setup, guide);
        let patience = allowed.min(RULE_PATIENCE * (10.0 + time(None).max(time(share.start))));
        let batch = Batch {
            runs: bound(share.index)..bound(share.index + 1),
            seed: stream(
                setup.seed,
                &[name_step("runs"), name_step(name), share.start.map_or(0, |state| state as u64 + 1)],
            )
            .next_u64(),
            start: share.start,
            objectives: setup.objectives.iter().map(|objective| objective.1).collect(),
            max_iterations: if is_rule { patience as u64 } else { u64::MAX },
            trace_points: if share.start.is_none() { TRACE_POINTS / share.batches as usize } else { 0 },
        };
        meter.plan((batch.runs.end - batch.runs.start) as f64);
        let simulation = simulate(&setup.process, &control, &batch, meter).await;
        simulation.ok_or_else(|| format!("a run had not finished after {} iterations", batch.max_iterations))
    }
}

/// The nanoseconds of an iteration in the last state before the optimum, where runs linger.
fn iteration_work(setup: &Setup, guide: &Solution) -> f64 {
    let process = &setup.process;
    let last = process.landscape().fittest_first().find(|&state| !process.landscape().is_optimal(state));
    Work::of(process).iteration(last.map_or(0.0, |state| guide.policy.actions[state]))
}
