//! Rows for LeadingOnes.
//!
//! Behind its first zero the parent stays uniformly random, since selection never looks there. An offspring
//! reaches fitness s + 1 + j if it keeps the s leading ones, flips the zero, and among the next j bits keeps
//! the parent's ones and flips its zeros. All λ offspring share those j bits, so they are independent only
//! given the number i of ones among them. With π(keep, flip) the chance of one such pattern,
//!
//! ```text
//! P(best ≥ s + 1 + j) = Σᵢ C(j, i) 2^−j (1 − (1 − π(s + i, 1 + j − i))^λ)
//! ```

use super::best_of::class_chance;
use super::model::BitModel;
use crate::mdp::{Reach, Row, Tail};
use crate::mutation::{FlipLaw, Flips};
use crate::support::lanes::lesser;
use std::f64::consts::LOG2_E;

pub(crate) fn start(n: usize) -> Vec<f64> {
    let mut start = vec![0.0; n + 1];
    halve(1.0, &mut start, true);
    start
}

pub(crate) fn reach(n: usize, state: usize, flips: Flips) -> Reach {
    let can_improve = match flips {
        Flips::Rate(_) => true,
        Flips::Count(count) => (1..=n - state).contains(&count),
    };
    Reach { low: state, high: if can_improve { n } else { state }, step: 1 }
}

/// No improvement is likelier than keeping the leading ones.
pub(crate) fn tail(n: usize, state: usize, flips: Flips) -> Tail {
    let rate = match flips {
        Flips::Rate(rate) => rate,
        Flips::Count(count) => count as f64 / n as f64,
    };
    Tail { log_weight: -rate * state as f64, mean: n as f64, variance: 0.0, step: 1.0 }
}

pub(crate) fn row(model: &BitModel, state: usize, law: &FlipLaw, log_tolerance: f64, row: &mut Row) {
    let (n, offspring) = (model.n(), model.process.offspring);
    let end = (state + 2 + (log_tolerance * LOG2_E) as usize).min(n + 1);
    let main = law.scale * first_step(n, state, law.main);
    let single = law.single / n as f64;
    let cells = row.window(state + 1..end);
    if offspring == 1 {
        return halve(main + single, cells, end > n);
    }

    // For each i: the chance of i ones among the parent's next j bits, and π under the main flips.
    let mut patterns = vec![(1.0, main)];
    let at_least = |patterns: &[(f64, f64)]| {
        // A single flip fits only the pattern in which the parent's bits are all ones.
        let chance =
            |i: usize| lesser(patterns[i].1 + if i + 1 == patterns.len() { single } else { 0.0 }, 1.0);
        (0..patterns.len()).map(|i| patterns[i].0 * class_chance(1.0 - chance(i), chance(i), offspring)).sum()
    };
    let mut reached: f64 = at_least(&patterns);
    for (j, cell) in cells.iter_mut().enumerate() {
        let undecided = n - state - 1 - j;
        let flip_chance = |i: usize| match law.main {
            Flips::Rate(rate) => rate,
            Flips::Count(count) => (count.saturating_sub(1 + j - i) as f64 / undecided as f64).min(1.0),
        };
        let further = if undecided == 0 {
            0.0
        } else {
            patterns.push((0.0, patterns[j].1 * (1.0 - flip_chance(j))));
            for i in (0..=j).rev() {
                patterns[i] = (patterns[i].0 / 2.0, patterns[i].1 * flip_chance(i));
                patterns[i + 1].0 += patterns[i].0;
            }
            at_least(&patterns)
        };
        *cell = (reached - further).max(0.0);
        reached = further;
    }
    row.add_work((end - state).pow(2) * (2 + offspring.ilog2() as usize));
}

/// π(state, 1): the chance of keeping the leading ones and flipping the first zero.
pub(crate) fn first_step(n: usize, state: usize, flips: Flips) -> f64 {
    match flips {
        Flips::Rate(rate) => rate * libm::exp(state as f64 * libm::log1p(-rate)),
        Flips::Count(count) if count == 0 || count > n - state => 0.0,
        Flips::Count(count) => {
            // Two sets among n − 1 bits miss each other; the product runs over the smaller.
            let (small, large) = (state.min(count - 1), state.max(count - 1));
            let mut factors = (0..small).map(|taken| (n - 1 - large - taken) as f64 / (n - 1 - taken) as f64);
            let product = factors.try_fold(count as f64 / n as f64, |product, factor| {
                Some(product * factor).filter(|product| product.is_normal())
            });
            product.unwrap_or(0.0)
        }
    }
}

/// Spreads `total` as ½, ¼, ⅛, …; the optimum, if it is the last cell, takes all that is left.
fn halve(mut total: f64, cells: &mut [f64], ends_at_optimum: bool) {
    for cell in cells.iter_mut() {
        total *= 0.5;
        *cell = total;
    }
    if let Some(last) = cells.last_mut().filter(|_| ends_at_optimum) {
        *last += total;
    }
}
