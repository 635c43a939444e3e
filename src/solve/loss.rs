//! The price of a choice: the iterations lost by keeping to it in one state, and to the optimum afterwards.

use super::backward::Backup;
use super::optimum::Solution;
use super::search::Precision;
use super::time::Times;
use crate::Error;
use crate::mdp::{Model, Row};
use crate::support::task::Meter;

/// The loss of each of `actions` in each of `states`, state by state. `best` are the optimal times.
pub async fn loss_of_choices(
    model: &dyn Model,
    best: &[f64],
    states: &[usize],
    actions: &[f64],
    meter: &Meter,
) -> Vec<f64> {
    let (times, mut row) = (Times::known(model, best), Row::default());
    let mut losses = Vec::with_capacity(states.len() * actions.len());
    for &state in states {
        for &action in actions {
            let is_open = !times.is_goal(state) && best[state].is_finite();
            let cost = is_open.then(|| times.cost(state, action, Precision::Full, &mut row));
            losses.push(cost.map_or(f64::NAN, |cost| (cost - best[state]).max(0.0)));
            meter.tick(1.0, row.take_work()).await;
        }
    }
    losses
}

/// Each state's loss under a policy, times the chance of visiting it.
///
/// The terms add up to the policy's expected time less the optimal one. A term is negative where the policy
/// has a better action than the optimum was allowed.
pub async fn loss_by_state(
    model: &dyn Model,
    best: &Solution,
    solution: &Solution,
    meter: &Meter,
) -> Result<Vec<f64>, Error> {
    if best.evaluation.failure.or(solution.evaluation.failure).is_some() {
        return Err(Error::Policy("it or the optimum has no finite expected time".into()));
    } else if !solution.policy.initial_steps.is_empty() {
        return Err(Error::Policy("its actions depend on the time left, not on the state alone".into()));
    }
    let (best, actions) = (&best.evaluation.time_from_state, &solution.policy.actions);
    let (times, mut row) = (Times::known(model, best), Row::default());
    let (mut visits, mut losses) = (model.start().to_vec(), vec![0.0; best.len()]);
    for state in model.landscape().fittest_first().rev().filter(|&state| !times.is_goal(state)) {
        if visits[state] > 0.0 {
            losses[state] =
                visits[state] * (times.cost(state, actions[state], Precision::Full, &mut row) - best[state]);
            let onward = visits[state] / row.total();
            row.moves().for_each(|(next, chance)| visits[next] += onward * chance);
        }
        meter.tick(1.0, row.take_work()).await;
    }
    // From a fixed start, a policy with other actions may pass where the optimum would never finish.
    let is_finite = losses.iter().all(|loss| loss.is_finite());
    is_finite
        .then_some(losses)
        .ok_or_else(|| Error::Policy("it visits states that the optimum cannot leave".into()))
}
