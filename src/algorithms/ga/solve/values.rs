//! The expected costs of the settled states, and the price of an action against them.

use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::law::{Transition, reach};
use crate::algorithms::ga::process::Ga;
use crate::solve::Failure;

/// What a law may leave out, as a share of the chance of leaving.
pub(crate) const TOLERANCE: f64 = 1e-13;
/// That covers left-out states whose costs are up to this many times the result.
const COVERED_RATIO: f64 = 30.0;

pub(crate) struct Values {
    pub ga: Ga,
    /// Zero at the goal, and in states that have failed or are not settled.
    pub mean: Vec<f64>,
    /// The law behind the last price.
    pub law: Transition,
    /// Why each state has no finite cost, if it has none.
    pub failures: Vec<Option<Failure>>,
    /// The highest state that may never finish, and the highest with any failure.
    highest_failed: [Option<usize>; 2],
    greatest: f64,
}

impl Values {
    pub(crate) fn new(ga: &Ga) -> Self {
        let (mean, failures) = (vec![0.0; ga.n + 1], vec![None; ga.n + 1]);
        Self { ga: *ga, mean, law: Transition::default(), failures, highest_failed: [None; 2], greatest: 0.0 }
    }

    /// Costs that are known already, to price other actions against.
    pub(crate) fn known(ga: &Ga, costs: &[f64]) -> Self {
        let mut known = Self::new(ga);
        (0..ga.n).rev().for_each(|state| {
            known.record(
                state,
                costs[state].is_finite().then_some(costs[state]).ok_or(Failure::Overflow(state)),
            )
        });
        known
    }

    /// The expected cost of keeping to an action until the state is left, and to the settled policy afterwards.
    pub(crate) fn price(&mut self, state: usize, action: Action) -> f64 {
        self.try_price::<false>(state, action).unwrap_or(f64::INFINITY)
    }

    pub(crate) fn try_price<const COSTS: bool>(
        &mut self,
        state: usize,
        action: Action,
    ) -> Result<f64, Failure> {
        let reach = reach(&self.ga, state, action);
        let failed = match reach.len() {
            0 => return Err(Failure::Stuck(state)),
            1 => Some(reach.start),
            _ => self.highest_failed.into_iter().flatten().find(|failed| reach.contains(failed)),
        };
        if let Some(failure) = failed.and_then(|failed| self.failures[failed]) {
            return Err(failure);
        }
        self.law.compute::<COSTS>(&self.ga, state, action, TOLERANCE);
        if self.greatest > COVERED_RATIO * self.last_price() {
            // A costly state counts even if it is unlikely, and in the variance it counts squared.
            let ratio = self.last_price() / self.greatest;
            self.law.compute::<COSTS>(&self.ga, state, action, TOLERANCE * ratio * ratio);
        }
        // The margin keeps sums over the start finite too.
        Some(self.last_price()).filter(|&price| price < f64::MAX / 4.0).ok_or(Failure::Overflow(state))
    }

    /// What an action saves on `best` for each evaluation that it spends, to about a thousandth. It has a lower
    /// price than `best` if this exceeds 1.
    pub(crate) fn rough_yield(&mut self, state: usize, action: Action, best: f64) -> f64 {
        let cutoff = 1e-4 * f64::from(action.mutants) / best.max(self.greatest);
        self.law.compute_roughly(&self.ga, state, action, cutoff.min(1e-4));
        (best * self.law.leave - self.law.row.expect(&self.mean)) / self.law.cost
    }

    pub(crate) fn record(&mut self, state: usize, cost: Result<f64, Failure>) {
        match cost {
            Ok(cost) => (self.mean[state], self.greatest) = (cost, self.greatest.max(cost)),
            Err(failure) => {
                self.failures[state] = Some(failure);
                let kinds = if matches!(failure, Failure::Stuck(_)) { 0.. } else { 1.. };
                self.highest_failed[kinds].iter_mut().for_each(|highest| *highest = highest.or(Some(state)));
            }
        }
    }

    /// Why there is no finite cost from the start, if there is none.
    pub(crate) fn failure(&self) -> Option<Failure> {
        let is_stuck = |&state: &usize| self.failures[state] == Some(Failure::Stuck(state));
        let shown = self.ga.start.or_else(|| (0..self.ga.n).find(is_stuck)).or(self.highest_failed[1]);
        shown.and_then(|state| self.failures[state])
    }

    fn last_price(&self) -> f64 {
        (self.law.cost + self.law.row.expect(&self.mean)) / self.law.leave
    }
}

/// Whether an action with this rough yield may have a lower price than the best.
pub(crate) fn may_win(rough_yield: f64) -> bool {
    rough_yield > 0.995
}
