//! The best λ in one state.
//!
//! Ranges of λ are halved until a bound excludes them or they are narrow. What is left of a list is all computed. What
//! is left of [1, n] is scanned, and each local minimum of the scan is refined.

use super::bound::{LambdaBound, LeastCosts};
use super::sizes::{Point, SizeSearch, lower};
use super::values::{Values, may_win};
use crate::algorithms::ga::action::{Action, rounding_to};
use crate::support::task::Meter;
use std::ops::Range;

/// A scanned λ is refined if it yields at least this share of what the best so far does.
const PROMISING: f64 = 0.8;

/// The search over real λ. It starts in each state from where it ended in the last.
#[derive(Default)]
pub(crate) struct RealSearch {
    size: usize,
}

impl RealSearch {
    pub(crate) async fn best(
        &mut self,
        values: &mut Values,
        least: &LeastCosts,
        state: usize,
        meter: &Meter,
    ) -> Point {
        let (ga, n) = (values.ga, values.ga.n);
        let descend = async |values: &mut Values, size: usize| {
            let price = async |lambda: f64| {
                meter.tick(0.0, values.law.take_work()).await;
                values.price(state, Action::of_lambda(lambda))
            };
            SizeSearch::new(n, price).descend(size).await
        };
        let (followed, mut best) = descend(values, self.size.max(1)).await;
        self.size = followed;
        let (price, bound) = (best.1, LambdaBound::new(&ga, least, state, best.1));
        // A yield is a mixture over the number of flips, so it has no feature much narrower than that number's range.
        let is_narrow = |sizes: &Range<usize>| {
            let to_end = sizes.start.min(n + 2 - sizes.end) as f64;
            sizes.len() as f64 <= (0.6 * to_end).min(4.0 * to_end.sqrt())
        };
        let open = open_ranges(1..n + 1, is_narrow, |sizes| {
            bound.excludes(rounding_to(sizes.start, n)[0], rounding_to(sizes.end - 1, n)[1])
        });
        let mut yields = Vec::with_capacity(open.len());
        for sizes in &open {
            let action = Action::of_lambda(middle(sizes) as f64);
            yields.push(if sizes.contains(&followed) {
                1.0
            } else {
                values.rough_yield(state, action, price)
            });
            meter.tick(0.0, values.law.take_work()).await;
        }
        for (index, sizes) in open.iter().enumerate() {
            let beats = |other: usize| {
                open.get(other).is_none_or(|next| {
                    (next.end != sizes.start && next.start != sizes.end) || yields[other] <= yields[index]
                })
            };
            if yields[index] >= PROMISING
                && !sizes.contains(&followed)
                && beats(index.wrapping_sub(1))
                && beats(index + 1)
            {
                let (size, found) = descend(values, middle(sizes)).await;
                if found.1 < best.1 {
                    (self.size, best) = (size, found);
                }
            }
        }
        best
    }
}

/// The best of a list in rising order. `last` is the index of the best in the last state, and then in this one.
pub(crate) async fn best_listed(
    values: &mut Values,
    least: &LeastCosts,
    state: usize,
    lambdas: &[f64],
    last: &mut usize,
    meter: &Meter,
) -> Point {
    let first = *last;
    let mut best = (lambdas[first], values.price(state, Action::of_lambda(lambdas[first])));
    let bound = LambdaBound::new(&values.ga, least, state, best.1);
    let open = open_ranges(
        0..lambdas.len(),
        |_| false,
        |range| bound.excludes(lambdas[range.start], lambdas[range.end - 1]),
    );
    for index in open.into_iter().flatten().filter(|&index| index != first) {
        let action = Action::of_lambda(lambdas[index]);
        if best.1.is_infinite() || may_win(values.rough_yield(state, action, best.1)) {
            best = lower(best, (lambdas[index], values.price(state, action)));
            *last = if best.0 == lambdas[index] { index } else { *last };
        }
        meter.tick(0.0, values.law.take_work()).await;
    }
    best
}

/// The parts of `all` that are not excluded, in rising order, each narrow or of one item.
fn open_ranges(
    all: Range<usize>,
    is_narrow: impl Fn(&Range<usize>) -> bool,
    is_excluded: impl Fn(&Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    let (mut pending, mut open) = (vec![all], Vec::new());
    while let Some(range) = pending.pop() {
        if is_excluded(&range) {
            continue;
        } else if range.len() == 1 || is_narrow(&range) {
            open.push(range);
        } else {
            let half = range.start + range.len() / 2;
            pending.extend([half..range.end, range.start..half]);
        }
    }
    open
}

fn middle(sizes: &Range<usize>) -> usize {
    (sizes.start + sizes.end - 1) / 2
}
