//! A proof that an action cannot beat the best one so far, without computing its row.
//!
//! Each settled state y has a value h(y), such as its expected time; lower is better. Under every objective,
//! an action wins only if Σ P(y) (level − h(y))⁺ exceeds some need. The tail bound caps each P(Y ≥ y), and the
//! running minimum of h over the settled states up to y caps each term.

use super::search::BoundResult;
use crate::mdp::{Tail, ln_above};
use crate::support::lanes::greater;

/// The share of the need that is set aside for the far tail, as an exponent, and the rest as a share.
const FAR_TOLERANCE: f64 = 7.0;
const NEAR_SHARE: f64 = 0.999;

/// What an action must achieve: Σ P(y) (`level` − h(y))⁺ > `need`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    pub level: f64,
    pub need: f64,
}

pub(crate) struct PruningBound {
    /// Of every state; infinite until it is settled.
    values: Vec<f64>,
    /// The states at which the running minimum drops, with their values, highest state first.
    steps: Vec<(usize, f64)>,
    test: Option<Test>,
}

struct Test {
    threshold: Threshold,
    /// The steps below the level are the first `useful` ones.
    useful: usize,
    /// ln of the greatest possible term over the need.
    log_gain: f64,
    /// The greatest drop from the level down to step number `seen`.
    steepest: f64,
    seen: usize,
    /// Where a state under the level lies below the current one: the nearest such state on each side.
    gap: Option<(usize, Option<usize>)>,
}

impl PruningBound {
    pub(crate) fn new(states: usize) -> Self {
        Self { values: vec![f64::INFINITY; states], steps: Vec::new(), test: None }
    }

    pub(crate) fn push(&mut self, state: usize, value: f64) {
        self.values[state] = value;
        // The steps from `place` on belong to lower states. Where fitness rises with the state there are none.
        let place = count_from_end(&self.steps, |step| step.0 < state);
        if value < self.steps.get(place).map_or(f64::INFINITY, |lower| lower.1) {
            let kept = count_from_end(&self.steps[..place], |step| step.1 >= value);
            self.steps.drain(kept..place);
            self.steps.insert(kept, (state, value));
        }
    }

    pub(crate) fn clear_threshold(&mut self) {
        self.test = None;
    }

    pub(crate) fn set_threshold(&mut self, state: usize, threshold: Threshold) {
        let useful = count_from_end(&self.steps, |step| step.1 >= threshold.level);
        let is_usable = useful > 0 && threshold.level.is_finite() && threshold.need > 0.0;
        self.test = is_usable.then(|| Test {
            threshold,
            useful,
            log_gain: ln_above((threshold.level - self.steps[0].1) / threshold.need),
            steepest: threshold.level - self.steps[useful - 1].1,
            seen: useful - 1,
            gap: (self.steps[useful - 1].0 < state).then(|| {
                let is_useful = |other: &usize| self.values[*other] < threshold.level;
                ((0..state).rfind(is_useful).unwrap_or(0), (state..self.values.len()).find(is_useful))
            }),
        });
    }

    /// Whether the action may achieve at least 1/`slack` of the need.
    #[inline]
    pub(crate) fn bound(&mut self, tail: &Tail, slack: f64) -> BoundResult {
        let Some(test) = &mut self.test else { return BoundResult::Possible };
        if let Some((below, above)) = test.gap {
            // Either tail may pay, as on TwoMax, so the possible actions need not form one interval.
            let exponent =
                tail.exponent_below(below).min(above.map_or(f64::INFINITY, |above| tail.exponent(above)));
            let is_excluded = tail.log_weight - exponent + test.log_gain + slack < 0.0;
            return if is_excluded { BoundResult::Excluded } else { BoundResult::Possible };
        }
        let useful = &self.steps[..test.useful];
        let first = useful[test.useful - 1].0;
        let exponent = tail.exponent(first);
        let log_chance = tail.log_weight - exponent;
        if log_chance + test.log_gain + (slack - NEAR_SHARE) < 0.0 {
            return BoundResult::RestExcluded;
        }
        // Past `edge` even the greatest term adds next to nothing, so only the steps before it count.
        let edge = tail.mean + tail.width(greater(tail.log_weight + test.log_gain + FAR_TOLERANCE, 0.0));
        let last = first_within(useful, edge as u32 as usize);
        let Some(lowest) = useful.get(last) else { return BoundResult::Excluded };
        let mut gain = test.threshold.level - lowest.1;
        if exponent > 0.0 {
            // The sum is also Σ P(Y ≥ y) × the drop at y, and those chances fall at least geometrically.
            while test.seen > last {
                let drop = useful[test.seen].1 - useful[test.seen - 1].1;
                test.steepest = greater(drop, test.steepest);
                test.seen -= 1;
            }
            let summed = test.steepest * tail.mean_excess(first);
            if log_chance + ln_above(summed * slack / (test.threshold.need * NEAR_SHARE)) < 0.0 {
                return BoundResult::Excluded;
            }
        }
        gain /= test.threshold.need * NEAR_SHARE;
        if gain < 1.0 || log_chance + ln_above(gain * slack) < 0.0 {
            BoundResult::Excluded
        } else {
            BoundResult::Possible
        }
    }
}

/// Where the run of steps at the end that pass the test begins. Short runs, the usual case, are found soonest.
#[inline]
fn count_from_end(steps: &[(usize, f64)], passes: impl Fn(&(usize, f64)) -> bool) -> usize {
    let mut span = 2;
    while span < steps.len() && passes(&steps[steps.len() - span]) {
        span *= 8;
    }
    let start = steps.len().saturating_sub(span);
    start + steps[start..].partition_point(|step| !passes(step))
}

/// The first of the steps that lie at or below `edge`. Where every state is a step, it is found at once.
#[inline(always)]
fn first_within(steps: &[(usize, f64)], edge: usize) -> usize {
    let earliest = steps.len().saturating_sub((edge + 1).saturating_sub(steps[steps.len() - 1].0));
    match steps.get(earliest) {
        Some(step) if step.0 > edge => earliest + steps[earliest..].partition_point(|step| step.0 > edge),
        _ => earliest,
    }
}
