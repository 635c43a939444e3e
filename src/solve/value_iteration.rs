//! Value iteration: Equation 1 of Mossina, Rachelson and Delahaye, one sweep at a time.
//!
//! With T = −V, a sweep sets T′(s) = 1 + T(s) − max over θ of gain(s, θ), where gain = Σ P(y) (T(s) − T(y)).
//! The iterates are those of the plain equation, but a gain is recomputed only once it could be the greatest:
//! in one sweep it grows by at most its chance of leaving, times how much more T(s) rose than the T(y) did.

use super::search::Precision;
use crate::mdp::{Model, Policy, Row, dot};
use std::ops::Range;

/// Below this rise a sweep, the crude bound that no T(y) rose at all is tight enough.
const SMALL_RISE: f64 = 1e-3;

/// The state of value iteration, from V = 0.
pub struct ValueIteration {
    actions: Vec<f64>,
    states: Vec<State>,
    /// The chances of every row, end to end.
    chances: Vec<f64>,
    times: Vec<f64>,
    rises: Vec<f64>,
    pub sweeps: u64,
    /// The greatest change of a value in the last sweep.
    pub change: f64,
}

#[derive(Default)]
struct State {
    /// Empty in an optimal state.
    choices: Vec<Choice>,
    best: usize,
    /// The states that some action can lead to.
    window: Range<usize>,
    /// The sum, over all sweeps, of how much more this state's time rose than any in its window.
    lead: f64,
    /// No other action gains more than `rival` + `steepest` × (`lead` − `lead_at_check`).
    rival: f64,
    steepest: f64,
    lead_at_check: f64,
}

struct Choice {
    first: u32,
    cells: Range<u32>,
    leave: f64,
    /// The gain is at most `ceiling` + `leave` × the state's lead.
    ceiling: f64,
}

impl ValueIteration {
    pub fn new(states: usize, actions: &[f64]) -> Self {
        let zeros = vec![0.0; states];
        let (actions, chances) = (actions.to_vec(), Vec::new());
        Self {
            actions,
            states: Vec::new(),
            chances,
            times: zeros.clone(),
            rises: zeros,
            sweeps: 0,
            change: 1.0,
        }
    }

    /// Stores the rows of one more state, or returns false if all are stored. Sweeps need them all.
    pub fn prepare(&mut self, model: &dyn Model) -> bool {
        let index = self.states.len();
        if index == self.times.len() {
            return false;
        }
        let (mut state, mut row) = (State { window: index..index, ..State::default() }, Row::default());
        for &action in self.actions.iter().filter(|_| !model.landscape().is_optimal(index)) {
            model.row(index, action, Precision::Full.depth(), &mut row);
            let leave = row.total();
            let counts = |chance: &f64| *chance > leave * 1e-17;
            let end = row.chances().iter().rposition(counts).map_or(0, |last| last + 1);
            let skipped = row.chances().iter().position(counts).unwrap_or(0);
            let (first, stored) = (row.states().start + skipped, self.chances.len() as u32);
            self.chances.extend(&row.chances()[skipped..end]);
            state.window = state.window.start.min(first)..state.window.end.max(first + end - skipped);
            state.steepest = state.steepest.max(leave);
            state.choices.push(Choice {
                first: first as u32,
                cells: stored..self.chances.len() as u32,
                leave,
                ceiling: 0.0,
            });
        }
        // While all gains are still zero, prefer an action that can leave.
        state.best = state.choices.iter().position(|choice| choice.leave > 0.0).unwrap_or(0);
        self.states.push(state);
        true
    }

    /// Applies Equation 1 to every state at once.
    pub fn sweep(&mut self) {
        let Self { states, chances, times, rises, .. } = self;
        for ((state, rise), &time) in states.iter_mut().zip(rises.iter_mut()).zip(times.iter()) {
            if !state.choices.is_empty() {
                *rise = (1.0 - state.greatest_gain(time, times, chances)).max(0.0);
            }
        }
        self.change = 0.0;
        for ((state, time), &rise) in states.iter_mut().zip(times).zip(rises.iter()) {
            *time += rise;
            self.change = if rise > self.change { rise } else { self.change };
            let least = if rise < SMALL_RISE { 0.0 } else { least(rise, &rises[state.window.clone()]) };
            state.lead += rise - least;
        }
        self.sweeps += 1;
    }

    /// −V of each state so far. It never exceeds the optimal time.
    pub fn times(&self) -> &[f64] {
        &self.times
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
    #[inline]
    fn greatest_gain(&mut self, time: f64, times: &[f64], chances: &[f64]) -> f64 {
        let lead = self.lead;
        let refresh = |choice: &mut Choice| {
            let cells = &chances[choice.cells.start as usize..choice.cells.end as usize];
            let gain = choice.leave * time - dot(cells, &times[choice.first as usize..][..cells.len()]);
            choice.ceiling = gain - choice.leave * lead;
            gain
        };
        let mut greatest = refresh(&mut self.choices[self.best]);
        if self.rival + self.steepest * (lead - self.lead_at_check) <= greatest {
            return greatest;
        }
        let (incumbent, mut rival) = (self.best, f64::NEG_INFINITY);
        for (index, choice) in self.choices.iter_mut().enumerate().filter(|(index, _)| *index != incumbent) {
            let mut bound = choice.ceiling + choice.leave * lead;
            if bound > greatest {
                bound = refresh(choice);
                if bound > greatest {
                    std::mem::swap(&mut bound, &mut greatest);
                    self.best = index;
                }
            }
            rival = if bound > rival { bound } else { rival };
        }
        (self.rival, self.lead_at_check) = (rival, lead);
        greatest
    }
}

fn least(first: f64, values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<4>();
    let lanes = chunks.iter().fold(wide::f64x4::splat(first), |lanes, &chunk| lanes.fast_min(chunk.into()));
    lanes.to_array().iter().chain(rest).fold(first, |least, &value| if value < least { value } else { least })
}
