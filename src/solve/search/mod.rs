//! The action of least cost in one state.
//!
//! A list is tried in full, less the actions that a bound rules out. Continuous rates, and all flip counts on a
//! smooth landscape, are scanned from end to end, and each local minimum of the scan is refined.

mod costs;
mod flips;
mod rates;
mod scan;

pub(crate) use costs::{BoundResult, Candidate, Costs, Precision};

use crate::mdp::{Actions, Model};
use crate::support::numbers::Numbers;
use costs::walk_outward;
use scan::Scan;

/// Up to this many bits the fine scan is cheap, so it serves on smooth landscapes too.
const ALWAYS_FINE_BITS: usize = 64;

/// Other continuous actions than rates are scanned as finely as the rates of this many bits.
const SCALED_BITS: usize = 16;

struct ScaledCosts<'a>(&'a mut dyn Costs, f64);

impl Costs for ScaledCosts<'_> {
    fn cost(&mut self, share: f64, precision: Precision) -> f64 {
        self.0.cost(share * self.1, precision)
    }
}

/// A search that goes from state to state. Its last answers are its next guess.
pub(crate) struct Search {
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
    pub(crate) fn new(model: &dyn Model, actions: &Actions) -> Self {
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

    pub(crate) fn best(&mut self, costs: &mut dyn Costs) -> Candidate {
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
    pub(crate) fn nearest_to_one_flip(&self) -> f64 {
        let Method::Listed(actions) = &self.method else {
            return if matches!(self.method, Method::Rates(_)) { self.bits.recip().min(0.5) } else { 1.0 };
        };
        // Flip counts are whole, and so the least that moves comes first either way.
        let first = actions.iter().find(|&&action| action * self.bits >= 1.0 - 1e-9);
        *first.unwrap_or(&actions[actions.len() - 1])
    }

    /// The actions, if the search tries every one.
    pub(crate) fn list(&self) -> Option<&[f64]> {
        if let Method::Listed(actions) = &self.method { Some(actions) } else { None }
    }

    /// A small action that passes the test.
    pub(crate) fn find(&self, test: &mut dyn FnMut(f64) -> bool) -> Option<f64> {
        let candidates = match &self.method {
            Method::Listed(actions) => actions,
            Method::Rates(rates) | Method::Scaled(rates, _) => rates.scanned(),
            Method::Flips(scans) => scans[0].actions(),
        };
        candidates.iter().copied().find(|&action| test(action))
    }
}
