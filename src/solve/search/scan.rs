//! Rough costs over a grid of actions, and the local minima among them.

use super::costs::{Costs, Precision, walk_outward};

/// An action between two points of a scan may do this many times as well as either.
const SLACK: f64 = 2.0;

/// Costs that differ by less than this share differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-14;

pub(crate) struct Scan {
    actions: Vec<f64>,
    costs: Vec<f64>,
}

/// A point of the grid between two neighbours that cost no less. At an end of the grid it is its own neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bracket {
    pub low: f64,
    pub action: f64,
    pub high: f64,
    pub cost: f64,
    /// How much more the costlier neighbour costs.
    pub rise: f64,
}

impl Bracket {
    /// Whether the minimum within could be below `cost`. A parabola's is below the point by a fraction of `rise`.
    pub(crate) fn may_beat(&self, cost: f64) -> bool {
        self.cost - 2.0 * self.rise < cost - ROUNDING * 4.0 * self.cost.abs()
    }
}

impl Scan {
    pub(crate) fn new(actions: Vec<f64>) -> Self {
        Self { costs: vec![0.0; actions.len()], actions }
    }

    pub(crate) fn actions(&self) -> &[f64] {
        &self.actions
    }

    /// Scans as far from the `best` action as the bounds allow a better one.
    pub(crate) fn brackets(
        &mut self,
        best: f64,
        costs: &mut dyn Costs,
    ) -> impl Iterator<Item = Bracket> + use<'_> {
        let span = walk_outward(&self.actions, best, SLACK, costs, |index, is_possible, costs| {
            self.costs[index] =
                if is_possible { costs.cost(self.actions[index], Precision::Rough) } else { f64::INFINITY };
        });
        let (actions, costs) = (&self.actions[span.clone()], &self.costs[span]);
        (0..actions.len()).filter_map(move |index| {
            let (before, after) = (index.saturating_sub(1), (index + 1).min(actions.len() - 1));
            let cost = costs[index];
            let is_minimum =
                cost.is_finite() && (before == index || cost < costs[before]) && cost <= costs[after];
            let rise = costs[before].max(costs[after]) - cost;
            is_minimum.then(|| Bracket {
                low: actions[before],
                action: actions[index],
                high: actions[after],
                cost,
                rise,
            })
        })
    }
}
