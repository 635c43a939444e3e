//! Rows for functions of the number of ones.

use super::best_of;
use super::model::{BitModel, UNDERFLOW};
use crate::mdp::{Model, Reach, Row, Tail, ln_above};
use crate::mutation::{FlipLaw, Flips, binomial, hypergeometric};
use crate::support::lanes::{greater, scale};
use std::ops::Range;

/// A first window has this much more log-tolerance than asked, which suffices unless fitter states are rare.
const SPARE_TOLERANCE: f64 = 4.0;

pub(crate) fn start(model: &BitModel) -> Vec<f64> {
    let (mut row, fair) = (Row::default(), Flips::Rate(0.5));
    fill(model, 0, fair, window(model, 0, fair, UNDERFLOW, 0), 0, &mut row);
    let mut start = vec![0.0; model.n() + 1];
    start[row.states()].copy_from_slice(row.chances());
    start
}

#[inline(always)]
pub(crate) fn reach(n: usize, ones: usize, flips: Flips) -> Reach {
    match flips {
        Flips::Rate(_) => Reach { low: 0, high: n, step: 1 },
        Flips::Count(count) => {
            Reach { low: ones.abs_diff(count), high: n - (n - ones).abs_diff(count), step: 2 }
        }
    }
}

/// Both laws are sums of independent two-valued terms, so Bernstein's inequality holds with the true variance.
#[inline(always)]
pub(crate) fn tail(model: &BitModel, ones: usize, flips: Flips) -> Tail {
    let (n, b) = (model.n() as f64, ones as f64);
    let (rate, variance, step) = match flips {
        Flips::Rate(rate) => (rate, n * rate * (1.0 - rate), 1.0),
        // The rates 0 and 1, whose bounds must line up with those of the rates between.
        Flips::Count(count) if count % model.n() == 0 && model.process.operator.takes_rate() => {
            ((count / model.n()) as f64, 0.0, 1.0)
        }
        Flips::Count(count) => {
            let rate = count as f64 * model.reciprocals[model.n() - 1];
            (
                rate,
                4.0 * rate * (1.0 - rate) * b * (n - b) * model.reciprocals[model.n().saturating_sub(2)],
                2.0,
            )
        }
    };
    Tail { log_weight: 0.0, mean: b + rate * (n - 2.0 * b), variance, step }
}

/// The states that hold all but e^−`log_tolerance` of the mass, and of the mass from `needed` up.
///
/// The law is log-concave, so it falls at least as fast beyond `needed` as it does beyond the mean.
#[inline(always)]
pub(crate) fn window(
    model: &BitModel,
    ones: usize,
    flips: Flips,
    log_tolerance: f64,
    needed: usize,
) -> Range<usize> {
    let (tail, reach) = (tail(model, ones, flips), reach(model.n(), ones, flips));
    let width = tail.width(log_tolerance);
    let is_representable = needed as f64 - tail.mean < UNDERFLOW / 2.0 || tail.exponent(needed) < UNDERFLOW;
    let top = if is_representable { greater(tail.mean, needed as f64) } else { tail.mean };
    let low = ((tail.mean - width) as u32 as usize).max(reach.low);
    let high = ((top + width + 1.0) as u32 as usize).min(reach.high);
    let odd = reach.step - 1;
    low - ((low - reach.low) & odd)..high + ((reach.high - high) & odd) + 1
}

#[inline(always)]
pub(crate) fn fill(
    model: &BitModel,
    ones: usize,
    flips: Flips,
    states: Range<usize>,
    needed: usize,
    row: &mut Row,
) {
    let low = states.start;
    match flips {
        Flips::Rate(rate) => binomial::fill(&model.reciprocals, ones, rate, low, needed, row.window(states)),
        Flips::Count(count) => hypergeometric::fill(model.n(), ones, count, low, row.window(states)),
    }
    row.drop_below(needed);
}

/// Turns the law of a mixture's main part into that of the whole.
pub(crate) fn apply_mixture(model: &BitModel, ones: usize, law: &FlipLaw, row: &mut Row) {
    if law.copies == 0.0 {
        return;
    }
    let (first, cells) = (row.states().start, row.chances_mut());
    let single = law.single / model.n() as f64;
    let changes = [
        (ones.wrapping_sub(1), single * ones as f64),
        (ones, -law.copies),
        (ones + 1, single * (model.n() - ones) as f64),
    ];
    for (state, change) in changes {
        if let Some(cell) = cells.get_mut(state.wrapping_sub(first)) {
            *cell = (*cell + change).max(0.0);
        }
    }
    scale(cells, law.scale);
}

pub(crate) fn row(model: &BitModel, ones: usize, law: &FlipLaw, log_tolerance: f64, row: &mut Row) {
    fitter_offspring(model, ones, law, log_tolerance, row);
    select_fitter(model, row);
}

/// One offspring's chance of each fitter state.
#[inline(always)]
pub(crate) fn fitter_offspring(
    model: &BitModel,
    ones: usize,
    law: &FlipLaw,
    log_tolerance: f64,
    row: &mut Row,
) {
    let landscape = model.landscape();
    let states = window(model, ones, law.main, log_tolerance, ones + 1);
    if landscape.rises_to((ones + 1).max(states.end - 1)) {
        fill(model, ones, law.main, states, ones + 1, row);
        apply_mixture(model, ones, law, row);
    } else {
        // Fitter states may lie anywhere. Where they turn out to be rare, fill a window that is wider by their rarity.
        let fitter = landscape.fitter_span(ones);
        if reach(model.n(), ones, law.main).within(fitter.clone()).is_empty() {
            row.window(0..0);
            return;
        }
        let fill_fitter = |log_tolerance: f64, row: &mut Row| {
            let states = window(model, ones, law.main, log_tolerance, 0);
            if states.end <= fitter.start || fitter.end <= states.start {
                row.window(0..0);
                return;
            }
            fill(model, ones, law.main, states, 0, row);
            apply_mixture(model, ones, law, row);
            for (state, cell) in row.states().zip(row.chances_mut()) {
                *cell = if landscape.is_fitter(state, ones) { *cell } else { 0.0 };
            }
        };
        fill_fitter(log_tolerance + SPARE_TOLERANCE, row);
        let rarity = ln_above(law.scale / row.total());
        if rarity > SPARE_TOLERANCE {
            fill_fitter((log_tolerance + rarity).min(UNDERFLOW), row);
        }
    }
}

#[inline(always)]
pub(crate) fn select_fitter(model: &BitModel, row: &mut Row) {
    if model.process.offspring > 1 {
        best_of::select(model.landscape(), model.process.offspring, (1.0 - row.total()).max(0.0), row);
    }
}

/// The row of a state that may be left with no gain. Its tolerance is a share of all offspring, moving or not.
pub(crate) fn row_with_cycles(
    model: &BitModel,
    ones: usize,
    law: &FlipLaw,
    log_tolerance: f64,
    row: &mut Row,
) {
    any_offspring(model, ones, law, log_tolerance, row);
    select_any(model, ones, row);
}

/// One offspring's chance of each state.
pub(crate) fn any_offspring(model: &BitModel, ones: usize, law: &FlipLaw, log_tolerance: f64, row: &mut Row) {
    let log_tolerance = (log_tolerance + ln_above(law.scale)).min(UNDERFLOW);
    fill(model, ones, law.main, window(model, ones, law.main, log_tolerance, 0), 0, row);
    apply_mixture(model, ones, law, row);
}

pub(crate) fn select_any(model: &BitModel, ones: usize, row: &mut Row) {
    best_of::select_and_accept(
        model.landscape(),
        model.process.offspring,
        model.process.selection,
        ones,
        row,
    );
}
