//! The rows of one block under given actions.

use super::elimination::{Band, Factors};
use crate::mdp::{Model, Row, ln_above};
use crate::support::task::Meter;

/// The log-tolerance to begin with. It serves for times up to about 10⁴.
pub(crate) const USUAL_TOLERANCE: f64 = 50.0;
/// e to minus this is zero in floating point.
const WHOLE_ROW: f64 = 760.0;

/// The states that stand alone and the blocks, fittest first. A block is given by its fittest state and a list of all.
pub(crate) fn blocks<'a>(
    model: &'a dyn Model,
    stands_alone: impl Fn(usize) -> bool + 'a,
) -> impl Iterator<Item = (usize, Option<Vec<usize>>)> + 'a {
    let (landscape, selection) = (model.landscape(), model.selection());
    let mut order = landscape.fittest_first().peekable();
    std::iter::from_fn(move || {
        let first = order.next()?;
        if !selection.may_cycle(landscape, first) || stands_alone(first) {
            return Some((first, None));
        }
        let others = std::iter::from_fn(|| order.next_if(|&other| selection.allows(landscape, first, other)));
        let mut states: Vec<usize> = others.chain([first]).collect();
        states.sort_unstable();
        Some((first, Some(states)))
    })
}

/// Its states are numbered by their place in `states`.
pub(crate) struct Block<'a> {
    /// Ascending.
    states: &'a [usize],
    inside: Vec<Band>,
    /// The moves to states that are settled.
    outside: Vec<Vec<(usize, f64)>>,
    log_tolerance: f64,
}

impl<'a> Block<'a> {
    /// `actions` has an entry for every state of the model.
    pub(crate) async fn new(
        model: &dyn Model,
        states: &'a [usize],
        actions: &[f64],
        log_tolerance: f64,
        meter: &Meter,
    ) -> Self {
        let mut block = Self { states, inside: Vec::new(), outside: Vec::new(), log_tolerance };
        let (mut row, mut cells) = (Row::default(), Vec::new());
        for &state in states {
            model.row(state, actions[state], log_tolerance, &mut row);
            let first = states.partition_point(|&other| other < row.states().start);
            let (mut members, mut outside) = (states[first..].iter().peekable(), Vec::new());
            cells.clear();
            for (next, &chance) in row.states().zip(row.chances()) {
                if members.next_if_eq(&&next).is_some() {
                    cells.push(chance);
                } else if chance > 0.0 {
                    outside.push((next, chance));
                }
            }
            block.inside.push(Band::trimmed(first, &cells, libm::exp(-log_tolerance)));
            block.outside.push(outside);
            meter.tick(0.0, row.take_work() + 3 * cells.len()).await;
        }
        block
    }

    /// The log-tolerance that values up to `largest` need, if that is more than the rows have.
    ///
    /// A chance ε that is left out of each iteration changes a time by up to the share ε × the longest time, and its
    /// variance by that times the longest again.
    pub(crate) fn wider_tolerance(&self, largest: f64) -> Option<f64> {
        let needed = if largest.is_finite() { 30.0 + 2.0 * ln_above(largest.max(1.0)) } else { WHOLE_ROW };
        // The margin spares a third pass, should the wider rows give longer times.
        (needed.min(WHOLE_ROW) > self.log_tolerance).then(|| (needed + 5.0).min(WHOLE_ROW))
    }

    /// The moves of the state at a place.
    pub(crate) fn moves(&self, place: usize) -> impl Iterator<Item = (usize, f64)> {
        let Band { first, chances } = &self.inside[place];
        self.states[*first..]
            .iter()
            .copied()
            .zip(chances.iter().copied())
            .chain(self.outside[place].iter().copied())
    }

    /// For each state, Σ P(y) `value`(y) over the settled states.
    pub(crate) fn expect_outside(&self, value: impl Fn(usize) -> f64) -> Vec<f64> {
        let expect = |moves: &Vec<(usize, f64)>| {
            moves.iter().fold(0.0, |sum, &(next, chance)| sum + chance * value(next))
        };
        self.outside.iter().map(expect).collect()
    }

    /// Adds what the iterations spent in each state send to settled states.
    pub(crate) fn send_outside(&self, occupancy: &[f64], mass: &mut [f64]) {
        for (moves, iterations) in self.outside.iter().zip(occupancy) {
            moves.iter().for_each(|&(next, chance)| mass[next] += iterations * chance);
        }
    }

    /// Eliminates the states. Each iteration also ends a run with the odds `stopping`, and a run that comes to
    /// `absorbing` ends there.
    pub(crate) async fn factors(&self, stopping: f64, absorbing: Option<usize>, meter: &Meter) -> Factors {
        let mut exits: Vec<f64> =
            self.expect_outside(|_| 1.0).into_iter().map(|exit| exit + stopping).collect();
        let negligible = libm::exp(-self.log_tolerance);
        let Some(absorbing) = absorbing else {
            return Factors::new(&self.inside, &exits, negligible, meter).await;
        };
        let mut rows = self.inside.clone();
        for (row, exit) in rows.iter_mut().zip(&mut exits) {
            *exit += row.chances.get_mut(absorbing.wrapping_sub(row.first)).map_or(0.0, std::mem::take);
        }
        Factors::new(&rows, &exits, negligible, meter).await
    }
}
