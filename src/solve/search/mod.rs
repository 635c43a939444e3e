//! The action of least cost in one state.
//!
//! A list is tried in full, less the actions that a bound rules out. Continuous rates, and all flip counts on a
//! smooth landscape, are scanned from end to end, and each local minimum of the scan is refined.

mod flips;
mod rates;
mod scan;

use crate::mdp::{Actions, Model};
use crate::support::numbers::Numbers;
use scan::Scan;
use std::ops::Range;

/// Up to this many bits the fine scan is cheap, so it serves on smooth landscapes too.
const ALWAYS_FINE_BITS: usize = 64;

/// Other continuous actions than rates are scanned as finely as the rates of this many bits.
const SCALED_BITS: usize = 16;

/// How much of a row may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Enough to see the shape of the costs.
    Rough,
    /// Less than rounding does.
    Full,
}

impl Precision {
    pub fn log_tolerance(self) -> f64 {
        match self {
            Self::Rough => 9.0,
            Self::Full => 30.0,
        }
    }
}

/// The costs of the actions in one state.
pub trait Costs {
    fn cost(&mut self, action: f64, precision: Precision) -> f64;

    /// Announces the best cost so far.
    fn must_beat(&mut self, _cost: f64) {}

    /// Whether the action could beat it, if it did `slack` times as well as it does.
    fn bound(&mut self, _action: f64, _slack: f64) -> BoundResult {
        BoundResult::Possible
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundResult {
    Possible,
    /// It provably cannot beat the best.
    Excluded,
    /// Nor can any action further from the best.
    RestExcluded,
}

/// Visits sorted actions outward from the best so far, saying which may beat it, and returns the span it covered.
fn walk_outward(
    actions: &[f64],
    best: f64,
    slack: f64,
    costs: &mut dyn Costs,
    mut visit: impl FnMut(usize, bool, &mut dyn Costs),
) -> Range<usize> {
    let mut step = |index: usize| {
        let bound = costs.bound(actions[index], slack);
        visit(index, bound == BoundResult::Possible, costs);
        bound == BoundResult::RestExcluded
    };
    let start = actions.partition_point(|&action| action < best);
    let end = (start..actions.len()).find(|&index| step(index)).map_or(actions.len(), |index| index + 1);
    (0..start).rev().find(|&index| step(index)).unwrap_or(0)..end
}

/// An action and its cost.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub action: f64,
    pub cost: f64,
}

impl Candidate {
    fn of(action: f64, costs: &mut dyn Costs) -> Self {
        Self { action, cost: costs.cost(action, Precision::Full) }
    }

    /// Becomes `other` if that costs less, or the same with a smaller action.
    fn improve(&mut self, other: Self, costs: &mut dyn Costs) {
        if (other.cost, other.action) < (self.cost, self.action) {
            *self = other;
            costs.must_beat(other.cost);
        }
    }

    /// The candidate that a search starts from.
    fn first(self, costs: &mut dyn Costs) -> Self {
        costs.must_beat(self.cost);
        self
    }
}

struct ScaledCosts<'a>(&'a mut dyn Costs, f64);

impl Costs for ScaledCosts<'_> {
    fn cost(&mut self, share: f64, precision: Precision) -> f64 {
        self.0.cost(share * self.1, precision)
    }
}

/// A search that goes from state to state. Its last answers are its next guess.
pub struct Search {
    method: Method,
    last: f64,
    before_last: f64,
    bits: f64,
}

enum Method {
    Listed(Numbers),
    Rates(rates::Rates),
    /// Actions from 0 to some other number than 1, searched as shares of it.
    Scaled(rates::Rates, f64),
    /// One scan for odd counts and one for even, since their costs lie on two curves.
    Flips([Scan; 2]),
}

impl Search {
    pub fn new(model: &dyn Model, actions: &Actions) -> Self {
        let n = model.bits();
        let is_fine = !model.is_smooth() || n <= ALWAYS_FINE_BITS;
        let (method, first) = match actions {
            Actions::Continuous if model.greatest_action() != 1.0 => (
                Method::Scaled(rates::Rates::new(SCALED_BITS, true), model.greatest_action()),
                model.greatest_action() / 10.0,
            ),
            Actions::Continuous => (Method::Rates(rates::Rates::new(n, is_fine)), 1.0 / n.max(1) as f64),
            Actions::AllFlips if !is_fine => (Method::Flips(flips::scans(n)), 1.0),
            _ => {
                let list = actions.list(n).expect("an action of this model has one parameter");
                (Method::Listed(list.clone()), list[0])
            }
        };
        Self { method, last: first, before_last: first, bits: n as f64 }
    }

    pub fn best(&mut self, costs: &mut dyn Costs) -> Candidate {
        let best = match &mut self.method {
            Method::Rates(rates) => rates.best(self.last, self.before_last, costs),
            &mut Method::Scaled(ref mut shares, scale) => {
                let best =
                    shares.best(self.last / scale, self.before_last / scale, &mut ScaledCosts(costs, scale));
                Candidate { action: best.action * scale, ..best }
            }
            Method::Flips(scans) => flips::best(scans, self.last, costs),
            Method::Listed(actions) => {
                let mut best = Candidate::of(self.last, costs).first(costs);
                walk_outward(actions, self.last, 1.0, costs, |index, is_possible, costs| {
                    if is_possible && actions[index] != self.last {
                        best.improve(Candidate::of(actions[index], costs), costs);
                    }
                });
                best
            }
        };
        (self.before_last, self.last) = (self.last, best.action);
        best
    }

    /// A first guess that moves slowly in every direction.
    pub fn nearest_to_one_flip(&self) -> f64 {
        let Method::Listed(actions) = &self.method else {
            return if matches!(self.method, Method::Rates(_)) { self.bits.recip().min(0.5) } else { 1.0 };
        };
        // Flip counts are whole, and so the least that moves comes first either way.
        let first = actions.iter().find(|&&action| action * self.bits >= 1.0 - 1e-9);
        *first.unwrap_or(&actions[actions.len() - 1])
    }

    /// The actions, if the search tries every one.
    pub fn list(&self) -> Option<&[f64]> {
        if let Method::Listed(actions) = &self.method { Some(actions) } else { None }
    }

    /// A small action that passes the test.
    pub fn find(&self, test: &mut dyn FnMut(f64) -> bool) -> Option<f64> {
        let candidates = match &self.method {
            Method::Listed(actions) => actions,
            Method::Rates(rates) | Method::Scaled(rates, _) => rates.scanned(),
            Method::Flips(scans) => scans[0].actions(),
        };
        candidates.iter().copied().find(|&action| test(action))
    }
}
