//! Backward induction: one pass from the fittest state down. States that can lead to each other are settled together.

use super::cyclic::{Equations, best_actions, blocks};
use super::pruning::{PruningBound, Threshold};
use super::search::{BoundResult, Costs, Precision, Search};
use crate::mdp::{Model, Row};
use crate::support::task::Meter;

/// What an objective makes of one state, once every fitter state is settled.
pub(crate) trait Backup {
    /// Whether nothing is left to decide in the state.
    fn is_goal(&self, state: usize) -> bool;

    /// The cost of an action; lower is better. It is never NaN.
    fn cost(&self, state: usize, action: f64, precision: Precision, row: &mut Row) -> f64;

    /// What an action must achieve to cost less than `cost`.
    fn threshold(&self, state: usize, cost: f64) -> Threshold;

    /// Records the state's value under an action (none in a goal), and returns its value for the [`PruningBound`].
    fn settle(&mut self, state: usize, action: Option<f64>, row: &mut Row) -> f64;

    /// How the values in a block depend on each other. `None` if they do not.
    fn equations(&self) -> Option<Equations<'_>>;

    /// Does as [`Backup::settle`] for the states of a block. `actions` has an entry for every state of the model.
    async fn settle_block(&mut self, states: &[usize], actions: &[f64], meter: &Meter) -> Vec<f64>
    where
        Self: Sized;
}

/// Whether the action has any chance, however small, of leading to another state.
pub(crate) fn can_leave(model: &dyn Model, state: usize, action: f64, row: &mut Row) -> bool {
    match model.reach(state, action) {
        Some(reach) => {
            reach.states().rev().any(|next| model.selection().allows(model.landscape(), state, next))
        }
        None => {
            model.row(state, action, Precision::Full.log_tolerance(), row);
            row.total() > 0.0
        }
    }
}

fn blocks_of<'a>(
    model: &'a dyn Model,
    backup: &dyn Backup,
) -> impl Iterator<Item = (usize, Option<Vec<usize>>)> + use<'a> {
    // Goals are the fittest states, so one fitness tells them apart.
    let landscape = model.landscape();
    let first_open = landscape
        .fittest_first()
        .find(|&state| !backup.is_goal(state))
        .filter(|_| backup.equations().is_some());
    blocks(model, move |state| first_open.is_none_or(|open| landscape.is_fitter(state, open)))
}

/// Settles every state under the given actions. Reports one unit of progress a state.
pub(crate) async fn follow(model: &dyn Model, backup: &mut impl Backup, actions: &[f64], meter: &Meter) {
    let mut row = Row::default();
    for (state, block) in blocks_of(model, backup) {
        match &block {
            Some(states) => _ = backup.settle_block(states, actions, meter).await,
            None => _ = backup.settle(state, (!backup.is_goal(state)).then(|| actions[state]), &mut row),
        }
        meter.tick(block.map_or(1, |states| states.len()) as f64, row.take_work()).await;
    }
}

/// Settles every state under its best action, and returns those actions (NaN in goals).
pub(crate) async fn choose(
    model: &dyn Model,
    backup: &mut impl Backup,
    search: &mut Search,
    meter: &Meter,
) -> Vec<f64> {
    let mut actions = vec![f64::NAN; model.landscape().states()];
    let (mut row, mut pruning) = (Row::default(), PruningBound::new(actions.len()));
    for (state, block) in blocks_of(model, backup) {
        if let Some(states) = block {
            let equations = backup.equations().expect("only equations make blocks");
            best_actions(model, &equations, &states, search, &mut actions, meter).await;
            drop(equations);
            let values = backup.settle_block(&states, &actions, meter).await;
            states.iter().zip(values).for_each(|(&state, value)| pruning.push(state, value));
            meter.tick(states.len() as f64, 0).await;
            continue;
        }
        let action = (!backup.is_goal(state)).then(|| {
            pruning.clear_threshold();
            let best =
                search.best(&mut StateCosts { model, backup, state, row: &mut row, pruning: &mut pruning });
            // Where the costs tell nothing apart, at least avoid an action that is certain to stick.
            let is_tied = best.cost == 0.0 || best.cost.is_infinite();
            if !is_tied || can_leave(model, state, best.action, &mut row) {
                return best.action;
            }
            let moving = search.find(&mut |action| {
                can_leave(model, state, action, &mut row)
                    && backup.cost(state, action, Precision::Full, &mut row) <= best.cost
            });
            moving.unwrap_or(best.action)
        });
        pruning.push(state, backup.settle(state, action, &mut row));
        actions[state] = action.unwrap_or(f64::NAN);
        meter.tick(1.0, row.take_work()).await;
    }
    actions
}

struct StateCosts<'a> {
    model: &'a dyn Model,
    backup: &'a dyn Backup,
    state: usize,
    row: &'a mut Row,
    pruning: &'a mut PruningBound,
}

impl Costs for StateCosts<'_> {
    fn cost(&mut self, action: f64, precision: Precision) -> f64 {
        self.backup.cost(self.state, action, precision, self.row)
    }

    fn must_beat(&mut self, cost: f64) {
        self.pruning.set_threshold(self.state, self.backup.threshold(self.state, cost));
    }

    fn bound(&mut self, action: f64, slack: f64) -> BoundResult {
        self.row.add_work(10);
        self.model
            .tail(self.state, action)
            .map_or(BoundResult::Possible, |tail| self.pruning.bound(&tail, slack))
    }
}
