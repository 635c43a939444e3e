//! Which states of a block can lead to which, decided from the moves that are possible and not from rounded chances.

use crate::mdp::{Model, Row};

/// The states of a block that its actions can never lead out of it.
pub(crate) fn closed_states(model: &dyn Model, states: &[usize], actions: &[f64]) -> Vec<usize> {
    let exiting = spread_backward(model, states, actions, |next| states.binary_search(&next).is_err());
    states.iter().copied().filter(|state| exiting.binary_search(state).is_err()).collect()
}

/// The states of a block that are marked, or that can lead to one that is, in rising order.
pub(crate) fn spread_backward(
    model: &dyn Model,
    states: &[usize],
    actions: &[f64],
    is_marked: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (landscape, selection, mut row) = (model.landscape(), model.selection(), Row::default());
    let mut is_found: Vec<bool> = states.iter().map(|&state| is_marked(state)).collect();
    let mut open: Vec<usize> = (0..states.len()).filter(|&place| !is_found[place]).collect();
    loop {
        let before = open.len();
        // Turning round after each pass lets a mark travel along a chain of single steps in either direction.
        open.reverse();
        open.retain(|&place| {
            let state = states[place];
            let counts = |next: usize| {
                selection.allows(landscape, state, next)
                    && states.binary_search(&next).map_or_else(|_| is_marked(next), |next| is_found[next])
            };
            is_found[place] = match model.reach(state, actions[state]) {
                Some(reach) => reach.states().rev().any(counts),
                None => {
                    model.row(state, actions[state], f64::INFINITY, &mut row);
                    row.moves().any(|(next, _)| counts(next))
                }
            };
            !is_found[place]
        });
        if open.len() == before || open.is_empty() {
            return states.iter().zip(is_found).filter(|found| found.1).map(|found| *found.0).collect();
        }
    }
}
