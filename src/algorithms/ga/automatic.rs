//! The set `auto` of λ: few values, whose optimum is within 1% of the optimum over all.

use crate::mdp::Actions;

/// Each population size is about this many times the last.
const GROWTH: f64 = 1.2;

/// The best λ is mostly at an end of the interval that rounds to one size, so both ends of some are listed.
pub(crate) fn automatic_actions(n: usize) -> Actions {
    let sizes = std::iter::successors(Some(1.0_f64), |size| Some((size + 1.0).max((GROWTH * size).round())));
    let ends =
        sizes.take_while(|&size| size < n as f64).flat_map(|size| [(size - 0.5).max(1.0), size + 0.49]);
    // With three or four bits, the textbook GA does best inside the interval of size 2.
    let inside = [1.75, 1.95].into_iter().filter(|_| matches!(n, 3 | 4));
    let mut lambdas: Vec<f64> = ends.chain(inside).chain([n as f64]).collect();
    lambdas.sort_unstable_by(f64::total_cmp);
    Actions::Listed(lambdas.into())
}
