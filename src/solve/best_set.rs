//! The set of K actions whose optimum is least, by local search.
//!
//! Each size starts from the best set of candidates if there are few sets, and else from the last size's with the most
//! helpful candidate added. Then each action in turn is swapped for every candidate, and moved in ever smaller steps,
//! until nothing helps.

use crate::support::numbers::Numbers;
use serde::{Deserialize, Serialize};

/// The most actions that a set may be asked to have.
pub(crate) const MAX_SIZE: usize = 32;
/// A change must lower the cost by this share, or it may be rounding.
const LEAST_GAIN: f64 = 1e-9;
/// Up to this many sets of one size are all tried.
const MOST_SETS: f64 = 2000.0;
const MOST_ROUNDS: usize = 6;
/// An action is first moved by this share of itself, and last by this one.
const STEPS: [f64; 2] = [0.12, 1e-3];

/// A set, and the cost of the best policy over it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BestSet {
    /// In rising order. There are fewer than were asked for if more would not help.
    pub actions: Numbers,
    pub cost: f64,
    /// Whether no other set of its size is better.
    pub is_exact: bool,
}

/// The best set found of each size from 1 to `size`.
///
/// `are_all` says that there are no actions but the candidates. `cost` solves a set in rising order. `nearby` gives the actions to try about a signed share away from one.
pub(crate) async fn best_sets(
    size: usize,
    candidates: &[f64],
    are_all: bool,
    nearby: impl Fn(f64, f64) -> Vec<f64>,
    cost: impl AsyncFnMut(&[f64]) -> f64,
) -> Vec<BestSet> {
    let mut search = Search { cost, set: Vec::new(), least: f64::INFINITY };
    let mut sets = Vec::new();
    for size in 1..=size {
        let is_enumerated = subsets(candidates.len() as f64, size) <= MOST_SETS;
        if is_enumerated {
            search.try_all(candidates, size.min(candidates.len())).await;
        }
        let added = search.set.len();
        if added < size {
            search.replace(added, candidates).await;
        }
        if search.set.is_empty() {
            search.set.push(candidates[0]);
        }
        for _ in 0..MOST_ROUNDS {
            let before = search.least;
            for index in 0..search.set.len() {
                search.replace(index, candidates).await;
                let mut step = STEPS[0];
                while step > STEPS[1] {
                    let others = [step, -step].map(|step| nearby(search.set[index], step)).concat();
                    step /= if search.replace(index, &others).await { 1.0 } else { 3.0 };
                }
            }
            if search.least >= before * (1.0 - 1e-6) {
                break;
            }
        }
        sets.push(BestSet {
            actions: sorted(search.set.clone()).into(),
            cost: search.least,
            is_exact: are_all && is_enumerated,
        });
    }
    sets
}

/// About how many sets [`best_sets`] solves.
pub(crate) fn solutions(size: usize, candidates: f64) -> f64 {
    (size * (size + 1)) as f64 * 1.5 * (candidates + 15.0)
        + (1..=size).map(|size| subsets(candidates, size)).filter(|&sets| sets <= MOST_SETS).sum::<f64>()
}

/// The binomial coefficient.
fn subsets(items: f64, size: usize) -> f64 {
    (0..size).fold(1.0, |count, taken| count * (items - taken as f64).max(0.0) / (taken + 1) as f64)
}

struct Search<F> {
    cost: F,
    set: Vec<f64>,
    least: f64,
}

impl<F: AsyncFnMut(&[f64]) -> f64> Search<F> {
    /// Puts the best of `others` at an index, or at the end, if that lowers the cost. Says whether it did.
    async fn replace(&mut self, index: usize, others: &[f64]) -> bool {
        let (before, held) = (self.least, self.set.clone());
        for &other in others.iter().filter(|other| !held.contains(other)) {
            let mut trial = held.clone();
            trial.resize(held.len().max(index + 1), other);
            trial[index] = other;
            self.try_set(trial).await;
        }
        self.least < before
    }

    async fn try_all(&mut self, candidates: &[f64], size: usize) {
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            self.try_set(chosen.iter().map(|&index| candidates[index]).collect()).await;
            let Some(place) = (0..size).rfind(|&place| chosen[place] + size - place < candidates.len())
            else {
                return;
            };
            chosen.splice(place.., chosen[place] + 1..=chosen[place] + size - place);
        }
    }

    async fn try_set(&mut self, set: Vec<f64>) {
        let cost = (self.cost)(&sorted(set.clone())).await;
        if cost < self.least * (1.0 - LEAST_GAIN) {
            (self.set, self.least) = (set, cost);
        }
    }
}

fn sorted(mut actions: Vec<f64>) -> Vec<f64> {
    actions.sort_unstable_by(f64::total_cmp);
    actions
}
