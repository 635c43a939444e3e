//! The crossover phase: the law of a child's gain, given the good and bad flips of the mutant.
//!
//! With S(x) the chance of gaining x or more, one more bad flip gives (1 − c) S(x) + c S(x + 1). Losses never enter
//! that, so only x ≥ 1 is kept, and each further bad flip costs one short pass.

use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::process::Variant;
use crate::mdp::{Row, dot};
use crate::mutation::binomial;
use crate::support::lanes::{LANES, at_least_once, load, store};
use std::ops::Range;
use wide::f64x4;

/// Its buffers are reused from action to action.
#[derive(Default)]
pub(crate) struct Children {
    count: u32,
    bias: f64,
    cutoff: f64,
    /// Whether the mutant is among those that may replace the parent, as it is if all children copy it.
    keeps_mutant: bool,
    /// No child gains more, but for a chance under the cutoff.
    pub most: usize,
    first_good: usize,
    /// One for each number of good flips from `first_good`.
    tails: Vec<GainTail>,
    taken_good: Row,
    taken_bad: Row,
    pub work: usize,
}

#[derive(Default)]
struct GainTail {
    /// The number of bad flips that it is for.
    bad: Option<usize>,
    /// S(1), S(2), … up to `width`, and then zeros to fill a further group of lanes.
    chances: Vec<f64>,
    width: usize,
}

impl Children {
    /// Starts on mutants whose good flips lie in `good`. Gains with a chance under `cutoff` are left out.
    pub(crate) fn prepare(&mut self, variant: Variant, action: Action, good: Range<usize>, cutoff: f64) {
        (self.count, self.bias, self.first_good) = (action.children, action.bias(), good.start);
        self.cutoff = cutoff / f64::from(self.count);
        self.keeps_mutant = variant == Variant::Practical || self.bias == 1.0;
        self.most = 0;
        if self.bias < 1.0 {
            binomial::successes(good.end - 1, self.bias, 0, self.cutoff, &mut self.taken_good);
            self.most = self.taken_good.states().end - 1;
        }
        self.tails.resize_with(self.tails.len().max(good.len()), GainTail::default);
        self.tails[..good.len()].iter_mut().for_each(|tail| tail.bad = None);
    }

    /// What the iteration gains whatever the children are.
    #[inline(always)]
    pub(crate) fn sure_gain(&self, flips: usize, good: usize) -> usize {
        if self.keeps_mutant { (2 * good).saturating_sub(flips) } else { 0 }
    }

    /// Visits the gains x above the sure one in groups of lanes, with the first x, the chance that the last child
    /// gains x or more and no other does, and the chance that another does.
    ///
    /// For each `good`, the calls must come in rising order of `flips`.
    #[inline(always)]
    pub(crate) fn visit(&mut self, flips: usize, good: usize, mut visit: impl FnMut(usize, f64x4, f64x4)) {
        let sure = self.sure_gain(flips, good);
        if sure >= self.most.min(good) {
            return;
        }
        let (index, bad) = (good - self.first_good, flips - good);
        if self.tails[index].bad.is_none_or(|known| known + LANES < bad) {
            self.convolve(good, bad);
        }
        let tail = &mut self.tails[index];
        for _ in tail.bad.replace(bad).unwrap_or(bad)..bad {
            tail.add_bad_flip(self.bias, self.cutoff);
        }
        for at in (sure..tail.width).step_by(LANES) {
            let one = load(&tail.chances, at);
            let [others] = at_least_once([one], self.count - 1);
            visit(at + 1, one * (1.0 - others), others);
        }
        self.work += 10 + 3 * tail.width;
    }

    fn convolve(&mut self, good: usize, bad: usize) {
        binomial::successes(good, self.bias, 0, self.cutoff, &mut self.taken_good);
        let (taken, tail) = (self.taken_good.states(), &mut self.tails[good - self.first_good]);
        (tail.bad, tail.width) = (Some(bad), taken.end - 1);
        tail.chances.clear();
        tail.chances.resize(tail.width + 2 * LANES, 0.0);
        let mut at_least = 0.0;
        for gain in (1..taken.end).rev() {
            at_least += self.taken_good.chances().get(gain.wrapping_sub(taken.start)).unwrap_or(&0.0);
            tail.chances[gain - 1] = at_least;
        }
        if bad > 0 {
            binomial::successes(bad, self.bias, 0, self.cutoff, &mut self.taken_bad);
            let (fewest, losses) = (self.taken_bad.states().start, self.taken_bad.chances());
            for at in 0..tail.width {
                let gains = &tail.chances[(at + fewest).min(tail.width)..tail.width];
                let terms = gains.len().min(losses.len());
                tail.chances[at] = dot(&gains[..terms], &losses[..terms]);
            }
            self.work += tail.width * losses.len() / 2;
        }
        self.work += self.taken_good.take_work() + self.taken_bad.take_work();
    }
}

impl GainTail {
    #[inline(always)]
    fn add_bad_flip(&mut self, bias: f64, cutoff: f64) {
        for at in (0..self.width).step_by(LANES) {
            let next = load(&self.chances, at) * (1.0 - bias) + load(&self.chances, at + 1) * bias;
            store(&mut self.chances, at, next);
        }
        if self.width > 0 && self.chances[self.width - 1] < cutoff {
            self.width -= 1;
            self.chances[self.width] = 0.0;
        }
    }
}
