//! The best few values of λ.

use super::optimum::least_cost;
use crate::algorithms::ga::action::{Action, rounding_to};
use crate::algorithms::ga::process::Ga;
use crate::solve::best_set::{self, BestSet};
use crate::support::task::Meter;

/// Larger values than this many times √n pay only next to n.
const LARGEST_USEFUL: f64 = 3.0;

/// The best set found of each size from 1 to `size`.
pub(crate) async fn best_sets(ga: &Ga, size: usize, target: Option<f64>, meter: &Meter) -> Vec<BestSet> {
    let n = ga.n;
    let sizes = std::iter::successors(Some(1_usize), |size| Some(size + (size / 4).max(1)));
    let small = sizes.take_while(|&size| size <= n && size as f64 <= LARGEST_USEFUL * (n as f64).sqrt());
    // Flipping nearly all bits pays only from states that a random start seldom reaches.
    let may_start_low = ga.start.map_or(n <= 64, |start| 2 * start < n);
    let sizes = small.flat_map(|size| [size, if may_start_low { n + 1 - size } else { size }]);
    let mut candidates: Vec<f64> = sizes.flat_map(|size| rounding_to(size, n)).collect();
    candidates.sort_unstable_by(f64::total_cmp);
    candidates.dedup();
    // The best λ is mostly at an end of a rounding interval.
    let nearby = |lambda: f64, share: f64| {
        let moved = (lambda * (1.0 + share)).clamp(1.0, n as f64);
        let size = Action::of_lambda(moved).mutants as usize;
        let next = if share > 0.0 { (size + 1).min(n) } else { (size - 1).max(1) };
        [&[moved][..], &rounding_to(size, n), &rounding_to(next, n)].concat()
    };
    best_set::best_sets(size, &candidates, false, nearby, async |set| {
        least_cost(ga, set, target, meter).await
    })
    .await
}
