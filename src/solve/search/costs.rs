//! The costs of the actions in one state, as every search sees them.

use std::ops::Range;

/// How much of a row may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Enough to see the shape of the costs.
    Rough,
    /// Less than rounding does.
    Full,
}

impl Precision {
    pub(crate) fn log_tolerance(self) -> f64 {
        match self {
            Self::Rough => 9.0,
            Self::Full => 30.0,
        }
    }
}

/// The costs of the actions in one state.
pub(crate) trait Costs {
    fn cost(&mut self, action: f64, precision: Precision) -> f64;

    /// Announces the best cost so far.
    fn must_beat(&mut self, _cost: f64) {}

    /// Whether the action could beat it, if it did `slack` times as well as it does.
    fn bound(&mut self, _action: f64, _slack: f64) -> BoundResult {
        BoundResult::Possible
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoundResult {
    Possible,
    /// It provably cannot beat the best.
    Excluded,
    /// Nor can any action further from the best.
    RestExcluded,
}

/// Visits sorted actions outward from the best so far, saying which may beat it, and returns the span it covered.
pub(crate) fn walk_outward(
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
pub(crate) struct Candidate {
    pub action: f64,
    pub cost: f64,
}

impl Candidate {
    pub(crate) fn of(action: f64, costs: &mut dyn Costs) -> Self {
        Self { action, cost: costs.cost(action, Precision::Full) }
    }

    /// Becomes `other` if that costs less, or the same with a smaller action.
    pub(crate) fn improve(&mut self, other: Self, costs: &mut dyn Costs) {
        if (other.cost, other.action) < (self.cost, self.action) {
            *self = other;
            costs.must_beat(other.cost);
        }
    }

    /// The candidate that a search starts from.
    pub(crate) fn first(self, costs: &mut dyn Costs) -> Self {
        costs.must_beat(self.cost);
        self
    }
}
