//! From one offspring to the best of λ independent ones.

use crate::mdp::{Landscape, Row, Selection};

/// (below + share)^λ − below^λ: the chance that the best of λ falls in a class of chance `share`, when one
/// offspring is worse with chance `below`. The difference is carried through the powering, so nothing cancels.
#[inline]
pub(crate) fn class_chance(below: f64, share: f64, offspring: u32) -> f64 {
    let (mut lower, mut difference) = (below, share);
    for bit in (0..offspring.ilog2()).rev() {
        difference *= lower + lower + difference;
        lower *= lower;
        if offspring >> bit & 1 == 1 {
            difference = difference * (below + share) + lower * share;
            lower *= below;
        }
    }
    difference
}

/// Turns one offspring's chances into those of the best of `offspring`. With the chance `below`, an offspring is
/// worse than all in the row.
pub(crate) fn select(landscape: &Landscape, offspring: u32, mut below: f64, row: &mut Row) {
    let states = row.states();
    row.add_work(states.len() * offspring.ilog2() as usize);
    if states.is_empty() || landscape.rises_to(states.end - 1) {
        for chance in row.chances_mut().iter_mut().filter(|chance| **chance > 0.0) {
            let share = *chance;
            *chance = class_chance(below, share, offspring);
            below += share;
        }
        return;
    }
    row.add_work(4 * states.len());
    let mut worst_first: Vec<usize> = row.moves().map(|(state, _)| state).collect();
    worst_first.sort_by(|&a, &b| landscape.fitness(a).total_cmp(&landscape.fitness(b)));
    let cells = row.chances_mut();
    // Ties are broken without regard to the state, so equally fit states split their class in proportion.
    for class in worst_first.chunk_by(|&a, &b| !landscape.is_fitter(b, a)) {
        let share: f64 = class.iter().map(|state| cells[state - states.start]).sum();
        let factor = class_chance(below, share, offspring) / share;
        class.iter().for_each(|state| cells[state - states.start] *= factor);
        below += share;
    }
}

/// Turns the whole law of one offspring into the chances of moving from `parent` to each other state.
pub(crate) fn select_and_accept(
    landscape: &Landscape,
    offspring: u32,
    selection: Selection,
    parent: usize,
    row: &mut Row,
) {
    if offspring > 1 {
        select(landscape, offspring, 0.0, row);
    }
    if selection != Selection::Always {
        for (state, chance) in row.states().zip(row.chances_mut()).filter(|(_, chance)| **chance > 0.0) {
            *chance *= selection.chance(landscape.fitness(state) - landscape.fitness(parent));
        }
    }
    let first = row.states().start;
    if let Some(stay) = row.chances_mut().get_mut(parent.wrapping_sub(first)) {
        *stay = 0.0;
    }
}
