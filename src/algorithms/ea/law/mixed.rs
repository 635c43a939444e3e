//! Rows where each offspring draws its own law of flips. The laws are mixed before the best of λ is taken.

use super::best_of::class_chance;
use super::model::{BitModel, Parts, UNDERFLOW};
use super::{leading_ones, ones};
use crate::fitness::Statistic;
use crate::mdp::{Model, Reach, Row, RowSum, ln_above};
use crate::mutation::{FlipLaw, Flips, binomial};
use std::f64::consts::LOG2_E;

/// A part is given this much more log-tolerance than it needs.
const SPARE: f64 = 4.0;

/// The states that can follow under one plain way to flip.
#[inline(always)]
pub(crate) fn plain_reach(model: &BitModel, state: usize, flips: Flips) -> Reach {
    let reach = match model.process.problem.statistic {
        Statistic::Ones => ones::reach(model.n(), state, flips),
        Statistic::LeadingOnes => leading_ones::reach(model.n(), state, flips),
    };
    if model.may_cycle(state) { reach } else { reach.within(model.landscape().fitter_span(state)) }
}

pub(crate) fn reach(model: &BitModel, state: usize, parts: &Parts) -> Option<Reach> {
    // A rate can lead anywhere.
    let rate = parts.iter().position(|part| matches!(part.0.main, Flips::Rate(_)));
    let deciding = rate.map_or(parts, |index| &parts[index..=index]);
    Reach::union(deciding.iter().map(|part| Some(plain_reach(model, state, part.0.main))))
}

pub(crate) fn row(model: &BitModel, state: usize, parts: &Parts, log_tolerance: f64, row: &mut Row) {
    let log_tolerance = if reach(model, state, parts).is_some() { log_tolerance } else { UNDERFLOW };
    if model.process.problem.statistic == Statistic::LeadingOnes {
        return leading_ones_row(model, state, parts, log_tolerance, row);
    }
    let (may_cycle, first_fitter) = (model.may_cycle(state), model.landscape().fitter_span(state).start);
    let (mut sum, mut total) = (RowSum::default(), f64::MIN_POSITIVE);
    for (law, chance) in parts {
        if may_cycle {
            ones::any_offspring(model, state, law, log_tolerance, row);
        } else {
            // A part needs few digits, or none, if it can add little to those before it.
            let exponent = ones::tail(model, state, law.main).exponent(first_fitter);
            let log_share =
                ln_above((chance * law.scale + law.single) * parts.len() as f64) - libm::log(total);
            let needed = (log_tolerance + log_share - if law.single > 0.0 { 0.0 } else { exponent })
                .min(log_tolerance);
            if needed <= 0.0 {
                continue;
            }
            ones::fitter_offspring(model, state, law, (needed + SPARE).min(UNDERFLOW), row);
            total += chance * row.total();
        }
        sum.add(*chance, row);
    }
    sum.write(row);
    if may_cycle { ones::select_any(model, state, row) } else { ones::select_fitter(model, row) }
}

/// As in [`leading_ones`], with π mixed. Among j further bits, π for f flips is the sum of those among j + 1 bits for f
/// and f + 1, so only the longest patterns are computed from the laws.
fn leading_ones_row(model: &BitModel, state: usize, parts: &Parts, log_tolerance: f64, row: &mut Row) {
    let (n, offspring) = (model.n(), model.process.offspring);
    let longest = (1 + (log_tolerance * LOG2_E) as usize).min(n - state);
    let pattern = |flips: usize| {
        parts
            .iter()
            .map(|(law, chance)| chance * pattern_chance(n, law, state + longest - flips, flips))
            .sum()
    };
    let mut patterns: Vec<f64> = (1..=longest).map(pattern).collect();
    let (mut further, mut zero_counts) = (0.0, Row::default());
    let cells = row.window(state + 1..state + 1 + longest);
    for (bits, cell) in cells.iter_mut().enumerate().rev() {
        binomial::successes(bits, 0.5, 0, 0.0, &mut zero_counts);
        let some_fits = |chance: f64| class_chance(1.0 - chance.min(1.0), chance.min(1.0), offspring);
        let reached: f64 =
            zero_counts.moves().map(|(zeros, chance)| chance * some_fits(patterns[zeros])).sum();
        (*cell, further) = ((reached - further).max(0.0), reached);
        (0..bits).for_each(|zeros| patterns[zeros] += patterns[zeros + 1]);
    }
    row.add_work(longest * (30 * parts.len() + 4 * longest));
}

/// π(keep, flip): the chance of keeping some given bits and flipping at least one other.
fn pattern_chance(n: usize, law: &FlipLaw, keep: usize, flip: usize) -> f64 {
    let main = match law.main {
        Flips::Rate(rate) => libm::exp(flip as f64 * libm::log(rate) + keep as f64 * libm::log1p(-rate)),
        Flips::Count(count) if count < flip || count > n - keep => 0.0,
        Flips::Count(count) => {
            // Each further flip falls among the bits that are not kept.
            let further = (1..flip).map(|done| (count - done) as f64 / (n - keep - done) as f64);
            leading_ones::first_step(n, keep, law.main) * further.product::<f64>()
        }
    };
    law.scale * main + if flip == 1 { law.single / n as f64 } else { 0.0 }
}
