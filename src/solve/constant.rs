//! The best action to hold in every state.

use super::optimum::{Solution, evaluate, evaluate_for};
use super::search::{Costs, Precision, Search};
use super::time::Times;
use crate::mdp::{Actions, Model, Objective, Policy, Row};
use crate::support::task::Meter;

/// The costs known so far, and the first action that a search asked for in vain.
#[derive(Default)]
struct Known {
    costs: Vec<(f64, f64)>,
    wanted: Option<f64>,
}

impl Costs for Known {
    fn cost(&mut self, action: f64, _: Precision) -> f64 {
        let known = self.costs.binary_search_by(|known| known.0.total_cmp(&action));
        known.map(|index| self.costs[index].1).unwrap_or_else(|_| {
            self.wanted.get_or_insert(action);
            f64::INFINITY
        })
    }
}

/// The constant policy that is best for an objective or, given none, of least expected time.
pub(crate) async fn best_constant(
    model: &dyn Model,
    actions: &Actions,
    objective: Option<Objective>,
    meter: &Meter,
) -> Solution {
    let landscape = model.landscape();
    let constant = |action: f64| {
        let actions =
            (0..landscape.states()).map(|state| if landscape.is_optimal(state) { f64::NAN } else { action });
        Policy::stationary(actions.collect::<Vec<_>>())
    };
    let goal = if let Some(Objective::Target(goal)) = objective { goal } else { landscape.best_fitness() };
    let (mut times, mut row) = (Times::new(model, goal), Row::default());
    let has_cycles = model.selection().largest_block(landscape) > 1;
    let cost = async |action: f64| match objective {
        None | Some(Objective::Target(_)) if has_cycles => {
            evaluate_for(model, &constant(action), Objective::Target(goal), meter).await
        }
        None | Some(Objective::Target(_)) => times.of_constant(action, &mut row, meter).await,
        Some(gain) => -evaluate_for(model, &constant(action), gain, meter).await,
    };
    let policy = constant(least_costly(model, actions, cost).await);
    Solution { evaluation: evaluate(model, &policy, meter).await, policy, iterations: None }
}

async fn least_costly(model: &dyn Model, actions: &Actions, mut cost: impl AsyncFnMut(f64) -> f64) -> f64 {
    if let Some(list) = Search::new(model, actions).list() {
        let mut best = (f64::INFINITY, list[0]);
        for &action in list {
            let other = (cost(action).await, action);
            best = if other < best { other } else { best };
        }
        return best.1;
    }
    // One cost is a whole evaluation, which must be able to pause; a search cannot. So the search is
    // replayed, each time with one more cost known, until it asks for no new one.
    let mut known = Known::default();
    loop {
        let best = Search::new(model, actions).best(&mut known);
        let Some(action) = known.wanted.take() else { return best.action };
        let place = known.costs.partition_point(|known| known.0 < action);
        known.costs.insert(place, (action, cost(action).await));
    }
}
