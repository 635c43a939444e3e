//! The estimate of a distribution's work, by which it is refused before it starts.

use super::optimum::Solution;
use super::search::Precision;
use crate::mdp::{Model, Row};
use crate::support::numbers::spread_over;

/// The most chances held at once, 8 bytes each.
pub(crate) const MAX_CELLS: usize = 60_000_000;
/// The nanoseconds that a cell of a row takes.
pub(crate) const CELL_WORK: f64 = 0.4;
const SAMPLED_STATES: usize = 31;

/// About how many nanoseconds it takes, judged by some of the policy's rows.
pub(crate) fn distribution_work(model: &dyn Model, solution: &Solution) -> f64 {
    let (landscape, mut row) = (model.landscape(), Row::default());
    let (mut widths, mut waits) = (vec![1.0], vec![1.0]);
    for state in spread_over(landscape.states(), SAMPLED_STATES).filter(|&state| !landscape.is_optimal(state))
    {
        model.row(state, solution.policy.actions[state], Precision::Full.log_tolerance(), &mut row);
        let leave = row.total();
        widths.push(row.moves().filter(|&(_, chance)| chance > 1e-20 * leave).count() as f64);
        waits.push(1.0 / leave);
    }
    let [width, wait] = [widths, waits].map(|mut values| {
        values.sort_unstable_by(f64::total_cmp);
        values[values.len() / 2]
    });
    // On cycles no state is ever left for good, so the powers fill up.
    let block = model.selection().largest_block(landscape) as f64;
    let dense = block
        * block
        * block
        * CELL_WORK
        * libm::log2(2.0 + solution.evaluation.expected_time / (300.0 * block));
    // Steps and squares cost the same once a step holds about ∛n improvements.
    let states = landscape.states() as f64;
    let balanced = states * ((width + 4.0) * (width + 4.0) * libm::cbrt(states)).min(states * states / 2.0);
    // With too little room for the powers that lead there, steps stay short.
    let powers = (MAX_CELLS as f64 / (states * 1.5 * (width + 4.0))).floor();
    let steps = (states * wait).min(solution.evaluation.expected_time) / libm::exp2(powers - 1.0);
    dense + balanced + 1000.0 * states + steps * 10.0 * states.sqrt() * (width + 12.0) * CELL_WORK
}
