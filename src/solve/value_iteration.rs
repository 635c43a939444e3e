//! Value iteration: Equation 1 of Mossina, Rachelson and Delahaye, one sweep at a time.
//!
//! With T = −V, a sweep sets T′(s) = 1 + T(s) − max over θ of gain(s, θ), where gain = Σ P(y) (T(s) − T(y)).
//! The iterates are those of the plain equation, but a gain is recomputed only once it could be the greatest:
//! in one sweep it grows by at most its chance of leaving, times how much more T(s) rose than the T(y) did.

use super::search::Precision;
use crate::mdp::{Model, Policy, Row, dot};
use std::ops::Range;
use wide::f64x4;

/// Below this rise a sweep, the crude bound that no T(y) rose at all is tight enough.
const SMALL_RISE: f64 = 1e-3;
/// This share of a row, at its far end where T rises least, is bounded apart from the rest.
const FAR_SHARE: f64 = 1e-3;
const LANES: usize = 4;

/// The state of value iteration, from V = 0.
pub struct ValueIteration {
    actions: Vec<f64>,
    states: Vec<State>,
    /// The chances of every row, end to end, each padded to whole lanes.
    chances: Vec<f64>,
    /// One a state, and padding.
    times: Vec<f64>,
    rises: Vec<f64>,
    pub sweeps: u64,
    /// The greatest change of a value in the last sweep.
    pub change: f64,
}

/// An optimal state has no choices.
#[derive(Default)]
struct State {
    choices: Vec<Choice>,
    /// Each choice's gain is at most its ceiling + its chance of leaving × the state's lead.
    ceilings: Vec<f64>,
    leaves: Vec<f64>,
    best: usize,
    /// The states that some action is likely to lead to.
    window: Range<usize>,
    /// The end of those that some action can lead to at all.
    far_end: usize,
    /// The sum, over all sweeps, of how much more this state's time rose than those it leads to.
    lead: f64,
    /// No other choice gains more than this, plus the growth of the lead.
    rival_ceiling: f64,
}

/// Where a row lies among the states, and among the stored chances.
struct Choice {
    first: u32,
    cells: Range<u32>,
}

impl ValueIteration {
    pub fn new(states: usize, actions: &[f64]) -> Self {
        let (times, rises) = (vec![0.0; states + LANES], vec![0.0; states]);
        Self {
            actions: actions.to_vec(),
            states: Vec::new(),
            chances: Vec::new(),
            times,
            rises,
            sweeps: 0,
            change: 1.0,
        }
    }

    /// Stores the rows of one more state, or returns false if all are stored. Sweeps need them all.
    pub fn prepare(&mut self, model: &dyn Model) -> bool {
        let index = self.states.len();
        if index == self.rises.len() {
            return false;
        }
        let (mut state, mut row) =
            (State { window: index..index, far_end: index, ..State::default() }, Row::default());
        for &action in self.actions.iter().filter(|_| !model.landscape().is_optimal(index)) {
            model.row(index, action, Precision::Full.depth(), &mut row);
            let (leave, chances) = (row.total(), row.chances());
            let without_last = |share: f64| {
                let mut tail = 0.0;
                chances
                    .iter()
                    .rposition(|chance| {
                        tail += chance;
                        tail > share * leave
                    })
                    .map_or(0, |last| last + 1)
            };
            let skipped = chances.iter().position(|&chance| chance > leave * 1e-17).unwrap_or(0);
            let (first, stored) = (row.states().start + skipped, self.chances.len() as u32);
            let end = without_last(1e-16).max(skipped);
            self.chances.extend(&chances[skipped..end]);
            state.far_end = state.far_end.max(row.states().start + end);
            self.chances.resize(self.chances.len().next_multiple_of(LANES), 0.0);
            state.choices.push(Choice { first: first as u32, cells: stored..self.chances.len() as u32 });
            state.leaves.push(leave);
            state.window = state.window.start.min(first)
                ..state.window.end.max(row.states().start + without_last(FAR_SHARE));
        }
        // While all gains are still zero, prefer an action that can leave.
        state.best = state.leaves.iter().position(|&leave| leave > 0.0).unwrap_or(0);
        state.ceilings = vec![0.0; state.leaves.len()];
        state.leaves.resize(state.leaves.len().next_multiple_of(LANES), 0.0);
        state.ceilings.resize(state.leaves.len(), f64::NEG_INFINITY);
        self.states.push(state);
        true
    }

    /// Applies Equation 1 to every state at once.
    pub fn sweep(&mut self) {
        let Self { states, chances, times, rises, .. } = self;
        for ((state, rise), &time) in states.iter_mut().zip(rises.iter_mut()).zip(times.iter()) {
            if !state.choices.is_empty() {
                *rise = greater(1.0 - state.greatest_gain(time, times, chances), 0.0);
            }
        }
        let mut change = 0.0;
        for ((state, time), &rise) in states.iter_mut().zip(times).zip(rises.iter()) {
            *time += rise;
            change = greater(rise, change);
            state.lead += if rise < SMALL_RISE {
                rise
            } else {
                let near = least(rise, &rises[state.window.clone()]);
                rise - near + FAR_SHARE * (near - least(near, &rises[state.window.end..state.far_end]))
            };
        }
        (self.change, self.sweeps) = (change, self.sweeps + 1);
    }

    /// −V of each state so far. It never exceeds the optimal time.
    pub fn times(&self) -> &[f64] {
        &self.times[..self.rises.len()]
    }

    /// A bound on the relative error of every value: T / (1 − change) is at least the optimal time.
    pub fn error_bound(&self) -> f64 {
        if self.change < 1.0 { self.change / (1.0 - self.change) } else { f64::INFINITY }
    }

    /// The actions that won the last sweep.
    pub fn greedy(&self) -> Policy {
        let action =
            |state: &State| if state.choices.is_empty() { f64::NAN } else { self.actions[state.best] };
        Policy::stationary(self.states.iter().map(action).collect::<Vec<_>>())
    }
}

impl State {
    #[inline(always)]
    fn gain(&self, index: usize, time: f64, times: &[f64], chances: &[f64]) -> f64 {
        let Choice { first, cells } = &self.choices[index];
        let cells = &chances[cells.start as usize..cells.end as usize];
        self.leaves[index] * time - dot(cells, &times[*first as usize..][..cells.len()])
    }

    #[inline]
    fn greatest_gain(&mut self, time: f64, times: &[f64], chances: &[f64]) -> f64 {
        let (lead, mut greatest) = (self.lead, self.gain(self.best, time, times, chances));
        if self.rival_ceiling + lead <= greatest {
            return greatest;
        }
        // The best choice needs no ceiling until another displaces it.
        self.ceilings[self.best] = f64::NEG_INFINITY;
        let (mut rivals, mut displaced) = (f64x4::splat(f64::NEG_INFINITY), f64::NEG_INFINITY);
        for start in (0..self.leaves.len()).step_by(LANES) {
            let bounds = |state: &Self| lanes(&state.ceilings, start) + lanes(&state.leaves, start) * lead;
            if bounds(self).simd_gt(f64x4::splat(greatest)).any() {
                for (mut index, bound) in (start..).zip(bounds(self).to_array()) {
                    if bound > greatest {
                        let mut gain = self.gain(index, time, times, chances);
                        if gain > greatest {
                            self.ceilings[index] = f64::NEG_INFINITY;
                            (self.best, index, greatest, gain) = (index, self.best, gain, greatest);
                            displaced = gain;
                        }
                        self.ceilings[index] = gain - self.leaves[index] * lead;
                    }
                }
            }
            rivals = rivals.fast_max(bounds(self));
        }
        self.rival_ceiling = rivals.to_array().into_iter().fold(displaced, greater) - lead;
        greatest
    }
}

#[inline(always)]
fn lanes(values: &[f64], start: usize) -> f64x4 {
    f64x4::from_array(values[start..start + LANES].try_into().expect("the slice has four values"))
}

/// `f64::max` without its care for NaN, which costs several instructions in wasm.
#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

fn least(first: f64, values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let lanes = chunks.iter().fold(f64x4::splat(first), |lanes, &chunk| lanes.fast_min(chunk.into()));
    lanes.to_array().iter().chain(rest).fold(first, |least, &value| if value < least { value } else { least })
}
