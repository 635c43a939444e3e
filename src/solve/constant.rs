//! The best action to hold in every state.

use super::search::{Costs, Precision, Search};
use super::{Solution, paced};
use crate::mdp::{Actions, Model, Policy};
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

/// The constant policy of least expected time.
pub async fn best_constant(model: &dyn Model, actions: &Actions, meter: &Meter) -> Solution {
    let constant = |action: f64| {
        let landscape = model.landscape();
        let actions =
            (0..landscape.states()).map(|state| if landscape.is_optimal(state) { f64::NAN } else { action });
        Policy::stationary(actions.collect::<Vec<_>>())
    };
    // One cost is a whole evaluation, which must be able to pause; a search cannot. So the search is
    // replayed, each time with one more cost known, until it asks for no new one.
    let mut known = Known::default();
    loop {
        let best = Search::new(model, actions).best(&mut known);
        let action = known.wanted.unwrap_or(best.action);
        let policy = constant(action);
        let evaluation = paced::evaluate(model, &policy, meter).await;
        if known.wanted.take().is_none() {
            return Solution { policy, evaluation };
        }
        let place = known.costs.partition_point(|known| known.0 < action);
        known.costs.insert(place, (action, evaluation.expected_time));
    }
}
