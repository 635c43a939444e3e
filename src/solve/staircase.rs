//! A proof that an action cannot beat the best one so far, without computing its row.
//!
//! Each settled state y has a height h(y), such as its expected time; lower is better. Under every objective,
//! an action wins only if Σ P(y) (level − h(y))⁺ exceeds some need. The tail bound caps each P(Y ≥ y), and the
//! staircase, the running minimum of h from the current state upward, caps each term.

use crate::mdp::{Tail, ln_above};

/// The share of the need that is set aside for the far tail, as an exponent.
const FAR_DEPTH: f64 = 7.0;
/// Room for that share, and for what may lie between two points of a scan.
const SLACK: f64 = 0.7;

/// What an action must achieve: Σ P(y) (`level` − h(y))⁺ > `need`.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub level: f64,
    pub need: f64,
}

#[derive(Default)]
pub struct Staircase {
    /// States and heights. States fall and heights rise from first to last.
    steps: Vec<(usize, f64)>,
    /// Set once states arrive out of order, as they do on a rugged landscape. Nothing is ruled out then.
    is_broken: bool,
    test: Option<Test>,
}

struct Test {
    bar: Bar,
    /// The steps below the level are the first `useful` ones.
    useful: usize,
    /// ln of the greatest possible term over the need.
    log_stake: f64,
}

impl Staircase {
    pub fn push(&mut self, state: usize, height: f64) {
        self.is_broken |= self.steps.last().is_some_and(|step| step.0 < state);
        if !self.is_broken && height.is_finite() {
            while self.steps.pop_if(|step| step.1 >= height).is_some() {}
            self.steps.push((state, height));
        }
    }

    pub fn lower_bar(&mut self) {
        self.test = None;
    }

    pub fn set_bar(&mut self, bar: Bar) {
        let useful = count_from_end(&self.steps, |step| step.1 >= bar.level);
        let is_usable = !self.is_broken && useful > 0 && bar.level.is_finite() && bar.need > 0.0;
        self.test = is_usable.then(|| Test {
            bar,
            useful,
            log_stake: ln_above((bar.level - self.steps[0].1) / bar.need),
        });
    }

    #[inline]
    pub fn rules_out(&self, tail: &Tail) -> bool {
        let Some(test) = &self.test else { return false };
        let useful = &self.steps[..test.useful];
        let log_chance = tail.log_weight - tail.exponent(useful[test.useful - 1].0);
        if log_chance + test.log_stake + SLACK < 0.0 {
            return true;
        }
        // Beyond `edge` even the greatest term adds next to nothing, so the lowest step before it counts.
        let edge = tail.mean + tail.width((tail.log_weight + test.log_stake + FAR_DEPTH).max(0.0));
        let Some(lowest) = useful.get(count_from_end(useful, |step| step.0 as f64 <= edge)) else {
            return true;
        };
        let stake = (test.bar.level - lowest.1) / test.bar.need;
        stake < 0.999 || log_chance + ln_above(stake) + SLACK < 0.0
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
