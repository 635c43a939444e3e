//! A Markov chain over all 2ⁿ strings, written from the definitions alone.

use super::{Action, Ga, Variant};
use std::collections::BTreeMap;

/// The chance of each next string with each number of evaluations.
pub(crate) type Outcomes = BTreeMap<(usize, u32), f64>;

fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).map(|_| base).product()
}

/// Mutants and then children are made one after another, and each replaces the best so far only if it is fitter.
pub(crate) fn iteration(ga: &Ga, parent: usize, action: Action) -> Outcomes {
    let (n, is_practical) = (ga.n as u32, ga.variant == Variant::Practical);
    let rate = (action.alpha * f64::from(action.mutants) / f64::from(n)).min(1.0);
    let bias = (action.beta / f64::from(action.children)).min(1.0);
    let fitter = |held: Option<usize>, new: usize| {
        held.filter(|held| held.count_ones() >= new.count_ones()).unwrap_or(new)
    };
    let mut outcomes = Outcomes::new();
    for flips in u32::from(is_practical)..=n {
        let masks: Vec<usize> = (0..1_usize << n).filter(|mask| mask.count_ones() == flips).collect();
        let allowed = if is_practical { 1.0 - power(1.0 - rate, n) } else { 1.0 };
        let chance = masks.len() as f64 * power(rate, flips) * power(1.0 - rate, n - flips) / allowed;
        let mut mutants = BTreeMap::from([(None, chance)]);
        for _ in 0..action.mutants {
            for (held, chance) in std::mem::take(&mut mutants) {
                for mask in &masks {
                    *mutants.entry(Some(fitter(held, parent ^ mask))).or_default() +=
                        chance / masks.len() as f64;
                }
            }
        }
        for (mutant, chance) in mutants {
            let changed = parent ^ mutant.unwrap();
            let mut best = BTreeMap::from([((mutant.filter(|_| is_practical), action.mutants), chance)]);
            for _ in 0..action.children {
                for ((held, cost), chance) in std::mem::take(&mut best) {
                    for taken in (0..=changed).filter(|taken| taken & !changed == 0) {
                        let odds =
                            power(bias, taken.count_ones()) * power(1.0 - bias, flips - taken.count_ones());
                        let is_evaluated = !is_practical || (taken != 0 && taken != changed);
                        *best
                            .entry((Some(fitter(held, parent ^ taken)), cost + u32::from(is_evaluated)))
                            .or_default() += chance * odds;
                    }
                }
            }
            for ((best, cost), chance) in best.into_iter().filter(|outcome| outcome.1 > 0.0) {
                *outcomes.entry((fitter(best, parent), cost)).or_default() += chance;
            }
        }
    }
    outcomes
}

/// From each string, the first two moments of the total of `cost` until `goal` ones. Endless strings have infinity.
///
/// Strings of equal fitness lead to each other, so each level is a linear system, solved by iterating.
pub(crate) fn moments(chain: &[Outcomes], goal: u32, cost: impl Fn(u32) -> f64) -> [Vec<f64>; 2] {
    let (mut first, mut second) = (vec![0.0; chain.len()], vec![0.0; chain.len()]);
    for ones in (0..goal).rev() {
        let level: Vec<usize> = (0..chain.len()).filter(|string| string.count_ones() == ones).collect();
        let can_leave =
            level.iter().any(|&string| chain[string].keys().any(|next| next.0.count_ones() > ones));
        loop {
            let before = second[level[0]];
            for &string in &level {
                let terms = chain[string]
                    .iter()
                    .map(|(&(next, evaluations), &chance)| (chance, cost(evaluations), next));
                let mean = terms.clone().map(|(chance, cost, next)| chance * (cost + first[next])).sum();
                let square = terms
                    .map(|(chance, cost, next)| chance * (cost * (cost + 2.0 * first[next]) + second[next]))
                    .sum();
                (first[string], second[string]) =
                    if can_leave { (mean, square) } else { (f64::INFINITY, f64::INFINITY) };
            }
            if second[level[0]] <= before * (1.0 + 1e-15) {
                break;
            }
        }
    }
    [first, second]
}
