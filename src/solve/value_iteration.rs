//! Value iteration: Equation 1 of Mossina, Rachelson and Delahaye, one sweep at a time.
//!
//! With T = −V, a sweep sets T′(s) = 1 + T(s) − max over θ of gain(s, θ), where gain = Σ P(y) D(y) and the drop
//! D(y) is T(s) − T(y). The iterates are those of the plain equation, but a gain is computed only once it could be the
//! greatest. If no drop has grown past ρ D(y) + δ, no gain has grown past ρ gain + δ Σ P(y). The drops keep their
//! shape from sweep to sweep, so with ρ the growth of the best gain, δ is tiny.

use super::search::Precision;
use crate::mdp::{Model, Policy, Row};
use crate::support::lanes::{LANES, add_lanes, greater, greatest_lane};
use wide::f64x4;

/// A gain that leads by less than this share of the time changes no digit of it.
const TIE: f64 = f64::EPSILON / 16.0;

/// The state of value iteration, from V = 0.
pub(crate) struct ValueIteration {
    actions: Vec<f64>,
    states: Vec<State>,
    /// One a state, and padding.
    times: Vec<f64>,
    rises: Vec<f64>,
    pub sweeps: u64,
    /// The greatest change of a value in the last sweep.
    pub change: f64,
}

/// An optimal state has no rows.
#[derive(Default)]
struct State {
    /// One an action.
    rows: Vec<Band>,
    best: usize,
    /// Each action's chance of leaving, and the greatest of them.
    leaves: Vec<f64x4>,
    most_leave: f64,
    /// Bounds on the gains of all actions but the best, and on the greatest of them, when they were last reviewed.
    bounds: Vec<f64x4>,
    runner_up: f64,
    /// How the drops had grown from that review until they were last measured.
    growth: Growth,
    /// At that measurement: the drop to every state that an action can lead to, the time and the best gain.
    drops: Band,
    time: f64,
    gain: f64,
}

/// A number for each state from `first` on, padded to whole lanes.
#[derive(Default)]
struct Band {
    first: usize,
    cells: Box<[f64x4]>,
}

/// ρ and δ.
#[derive(Clone, Copy, Default)]
struct Growth {
    factor: f64,
    excess: f64,
}

const NO_GROWTH: Growth = Growth { factor: 1.0, excess: 0.0 };

impl ValueIteration {
    pub(crate) fn new(states: usize, actions: &[f64]) -> Self {
        let (times, rises) = (vec![0.0; states + LANES], vec![0.0; states]);
        Self { actions: actions.to_vec(), states: Vec::new(), times, rises, sweeps: 0, change: 1.0 }
    }

    /// Stores the rows of one more state, or returns false if all are stored. Sweeps need them all.
    pub(crate) fn prepare(&mut self, model: &dyn Model) -> bool {
        let index = self.states.len();
        if index == self.rises.len() {
            return false;
        }
        let actions = if model.landscape().is_optimal(index) { &[][..] } else { &self.actions };
        self.states.push(State::new(model, index, actions));
        true
    }

    /// Applies Equation 1 to every state at once.
    pub(crate) fn sweep(&mut self) {
        let Self { states, times, rises, .. } = self;
        for ((state, rise), &time) in states.iter_mut().zip(rises.iter_mut()).zip(times.iter()) {
            if !state.rows.is_empty() {
                *rise = greater(1.0 - state.greatest_gain(time, times), 0.0);
            }
        }
        let mut change = 0.0;
        for (time, &rise) in times.iter_mut().zip(rises.iter()) {
            *time += rise;
            change = greater(rise, change);
        }
        (self.change, self.sweeps) = (change, self.sweeps + 1);
    }

    /// −V of each state so far. It never exceeds the optimal time.
    pub(crate) fn times(&self) -> &[f64] {
        &self.times[..self.rises.len()]
    }

    /// A bound on the relative error of every value: T / (1 − change) is at least the optimal time.
    pub(crate) fn error_bound(&self) -> f64 {
        if self.change < 1.0 { self.change / (1.0 - self.change) } else { f64::INFINITY }
    }

    /// The actions that won the last sweep.
    pub(crate) fn greedy(&self) -> Policy {
        let action = |state: &State| if state.rows.is_empty() { f64::NAN } else { self.actions[state.best] };
        Policy::stationary(self.states.iter().map(action).collect::<Vec<_>>())
    }
}

impl State {
    fn new(model: &dyn Model, index: usize, actions: &[f64]) -> Self {
        let (mut rows, mut leaves, mut row) = (Vec::new(), Vec::new(), Row::default());
        let (mut low, mut high) = (index + 1, index + 1);
        for &action in actions {
            model.row(index, action, Precision::Full.log_tolerance(), &mut row);
            let (leave, chances) = (row.total(), row.chances());
            let counts = |&chance: &f64| chance > leave * 1e-17;
            let kept = chances.iter().position(counts).zip(chances.iter().rposition(counts));
            let band = kept.map(|(from, to)| {
                let first = row.states().start + from;
                (low, high) = (low.min(first), high.max(first + to - from + 1));
                Band { first, cells: padded(&chances[from..=to]).into() }
            });
            rows.push(band.unwrap_or_default());
            leaves.push(leave);
        }
        Self {
            rows,
            // While all gains are still zero, prefer an action that can leave.
            best: leaves.iter().position(|&leave| leave > 0.0).unwrap_or(0),
            most_leave: leaves.iter().copied().fold(0.0, greater),
            bounds: padded(&vec![0.0; leaves.len()]),
            leaves: padded(&leaves),
            growth: NO_GROWTH,
            drops: Band { first: low, cells: padded(&vec![0.0; high - low]).into() },
            ..Self::default()
        }
    }

    #[inline(always)]
    fn greatest_gain(&mut self, time: f64, times: &[f64]) -> f64 {
        let gain = self.rows[self.best].gain(time, times);
        // Times never fall, so no drop has grown by more than this state's time has.
        if self.is_still_best(gain, time) { gain } else { self.measure(gain, time, times) }
    }

    #[inline(always)]
    fn is_still_best(&self, gain: f64, time: f64) -> bool {
        let excess = self.growth.excess + (time - self.time);
        self.growth.factor * self.runner_up + self.most_leave * excess <= gain + TIE * time
    }

    /// Finds how much the drops have really grown, and returns the greatest gain.
    #[inline(never)]
    fn measure(&mut self, gain: f64, time: f64, times: &[f64]) -> f64 {
        let floor = TIE * time + f64::MIN_POSITIVE;
        let factor = greater(gain, floor) / greater(self.gain, floor);
        let (mut excess, later) = (f64x4::ZERO, self.drops.beside(times));
        for (drop, &later) in self.drops.cells.iter_mut().zip(later) {
            let now = f64x4::splat(time) - f64x4::from_array(later);
            excess = excess.fast_max(now - f64x4::splat(factor) * *drop);
            *drop = now;
        }
        let excess = factor * self.growth.excess + greatest_lane(excess);
        (self.growth, self.time, self.gain) =
            (Growth { factor: factor * self.growth.factor, excess }, time, gain);
        if !self.is_still_best(gain, time) {
            self.review(times);
        }
        self.gain
    }

    /// Brings the bounds up to date, and computes each gain whose bound passes the greatest.
    fn review(&mut self, times: &[f64]) {
        let (Growth { factor, excess }, tie) =
            (std::mem::replace(&mut self.growth, NO_GROWTH), TIE * self.time);
        let set = |bounds: &mut [f64x4], index: usize, bound: f64| {
            bytemuck::cast_slice_mut(bounds)[index] = bound;
        };
        set(&mut self.bounds, self.best, f64::NEG_INFINITY);
        for (bounds, &leaves) in self.bounds.iter_mut().zip(&self.leaves) {
            *bounds = *bounds * f64x4::splat(factor) + leaves * f64x4::splat(excess);
        }
        for group in 0..self.bounds.len() {
            let mut open = self.bounds[group].simd_gt(f64x4::splat(self.gain + tie)).to_bitmask();
            while open != 0 {
                let mut index = group * LANES + open.trailing_zeros() as usize;
                open &= open - 1;
                let mut gain =
                    self.rows.get(index).map_or(f64::NEG_INFINITY, |row| row.gain(self.time, times));
                if gain > self.gain {
                    set(&mut self.bounds, index, f64::NEG_INFINITY);
                    (self.best, index, self.gain, gain) = (index, self.best, gain, self.gain);
                }
                set(&mut self.bounds, index, gain);
            }
        }
        self.runner_up =
            greatest_lane(self.bounds.iter().fold(f64x4::splat(f64::MIN), |most, &it| most.fast_max(it)));
    }
}

impl Band {
    /// The times of the band's states.
    #[inline(always)]
    fn beside<'a>(&self, times: &'a [f64]) -> &'a [[f64; LANES]] {
        times[self.first..][..LANES * self.cells.len()].as_chunks().0
    }

    /// The gain of a band of chances.
    #[inline(always)]
    fn gain(&self, time: f64, times: &[f64]) -> f64 {
        let mut sum = f64x4::ZERO;
        for (&chances, &later) in self.cells.iter().zip(self.beside(times)) {
            sum += chances * (f64x4::splat(time) - f64x4::from_array(later));
        }
        add_lanes(sum)
    }
}

fn padded(values: &[f64]) -> Vec<f64x4> {
    let mut groups = vec![f64x4::ZERO; values.len().div_ceil(LANES)];
    bytemuck::cast_slice_mut(&mut groups)[..values.len()].copy_from_slice(values);
    groups
}
