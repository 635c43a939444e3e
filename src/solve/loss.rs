//! The price of a choice: the iterations lost by keeping to it in one state, and to the optimum afterwards.

use super::backward::Backup;
use super::cyclic::{Block, blocks};
use super::optimum::Solution;
use super::search::Precision;
use super::time::Times;
use crate::Error;
use crate::mdp::{Model, Row, ln_above};
use crate::support::task::Meter;

/// The share of a policy's time by which rounding may blur its losses.
const MOST_NOISE: f64 = 1e-6;

/// The loss of each of `actions` in each of `states`, state by state. `best` are the optimal times.
pub(crate) async fn loss_of_choices(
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

/// Each state's loss under a policy, times the expected number of visits to it.
///
/// The terms add up to the policy's expected time less the optimal one. A term is negative where the policy
/// has a better action than the optimum was allowed.
pub(crate) async fn loss_by_state(
    model: &dyn Model,
    best: &Solution,
    solution: &Solution,
    meter: &Meter,
) -> Result<Vec<f64>, Error> {
    let own = solution.policy.own_model(model);
    let model = own.as_deref().unwrap_or(model);
    if best.evaluation.failure.or(solution.evaluation.failure).is_some() {
        return Err(Error::Policy("it or the optimum has no finite expected time".into()));
    } else if !solution.policy.initial_steps.is_empty() {
        return Err(Error::Policy("its actions depend on the time left, not on the state alone".into()));
    }
    let (best, actions) = (&best.evaluation.time_from_state, &solution.policy.actions);
    let (times, mut row) = (Times::known(model, best), Row::default());
    let (mut visits, mut losses, mut noise) = (model.start().to_vec(), vec![0.0; best.len()], 0.0);
    let longest = best.iter().chain(&*solution.evaluation.time_from_state).filter(|time| time.is_finite());
    let longest = longest.fold(1.0, |longest: f64, &time| longest.max(time));
    for (state, block) in blocks(model, |state| times.is_goal(state)).collect::<Vec<_>>().into_iter().rev() {
        let loss =
            |state, row: &mut Row| times.cost(state, actions[state], Precision::Full, row) - best[state];
        if let Some(mut states) = block {
            states.retain(|&state| solution.evaluation.time_from_state[state].is_finite());
            let block = Block::new(model, &states, actions, 30.0 + 2.0 * ln_above(longest), meter).await;
            let spent = block
                .factors(0.0, None, meter)
                .await
                .occupancy(states.iter().map(|&state| visits[state]).collect());
            block.send_outside(&spent, &mut visits);
            for (&state, spent) in states.iter().zip(spent).filter(|(_, spent)| *spent > 0.0) {
                let loss = loss(state, &mut row);
                losses[state] = spent * row.total() * loss;
                noise += spent * row.total() * f64::EPSILON * best[state];
                meter.tick(1.0, row.take_work()).await;
            }
        } else if !times.is_goal(state) && visits[state] > 0.0 {
            losses[state] = visits[state] * loss(state, &mut row);
            let onward = visits[state] / row.total();
            row.moves().for_each(|(next, chance)| visits[next] += onward * chance);
            meter.tick(1.0, row.take_work()).await;
        }
    }
    if noise > MOST_NOISE * solution.evaluation.expected_time {
        return Err(Error::Policy(
            "it returns to states so often that rounding would hide its losses".into(),
        ));
    }
    // From a fixed start, a policy with other actions may pass where the optimum would never finish.
    let is_finite = losses.iter().all(|loss| loss.is_finite());
    is_finite
        .then_some(losses)
        .ok_or_else(|| Error::Policy("it visits states that the optimum cannot leave".into()))
}
