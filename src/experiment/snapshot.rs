//! Where a learner or value iteration stood at an earlier step, so that a run can be replayed without computing.

use serde::{Deserialize, Serialize};

use crate::link::{Kind, Setting};
use crate::support::numbers::{Numbers, spread_over};

/// A snapshot of a larger problem keeps this many evenly spaced states.
const MOST_STATES: usize = 201;

/// The one position in time, which the buttons, the slider and every figure share.
pub(crate) static STEP: Setting = Setting::new("step", "Step", Kind::Integer { min: 0, max: 1_000_000_000 })
    .help("The decision, sweep or checkpoint that figures show, counted from 0. The last, if there is no such step.")
    .drawing_only();

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// Its value of [`STEP`].
    pub step: u64,
    /// The sweeps made, or the samples drawn.
    pub count: u64,
    pub states: Numbers,
    /// The time and the greedy action in each of `states`.
    pub times: Numbers,
    pub actions: Numbers,
}

impl Snapshot {
    pub(crate) fn new(step: u64, count: u64, times: &[f64], actions: &[f64]) -> Self {
        let states = || spread_over(times.len(), MOST_STATES);
        let pick = |all: &[f64]| states().map(|state| all.get(state).copied().unwrap_or(f64::NAN)).collect();
        let numbered = states().map(|state| state as f64).collect();
        Self { step, count, states: numbered, times: pick(times), actions: pick(actions) }
    }
}
