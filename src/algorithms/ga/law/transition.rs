//! Both phases together: where an iteration leads, and what it costs.

use super::children::Children;
use super::cost::{evaluated_shares, mean_cost};
use super::mutants::BestMutant;
use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::process::{Ga, Variant};
use crate::mdp::Row;
use crate::mutation::binomial;
use crate::support::lanes::{LANES, greater, load, store};
use std::ops::Range;
use wide::f64x4;

/// The law of one iteration from a state. Its buffers are reused from law to law.
#[derive(Default)]
pub(crate) struct Transition {
    /// The chance of each fitter state, and their sum.
    pub row: Row,
    pub leave: f64,
    /// The mean number of evaluations.
    pub cost: f64,
    /// Only with `COSTS`: the variance of the cost, and E[cost; the next state is y] for each y of the row.
    pub cost_variance: f64,
    pub cost_by_state: Row,
    mutants: BestMutant,
    children: Children,
    chances: GainSums,
    evaluated_children: GainSums,
}

/// Sums of a weight over outcomes, by their gain.
#[derive(Default)]
struct GainSums {
    least: usize,
    /// Over the outcomes whose sure gain is `least`, `least + 1`, …
    sure: Vec<f64>,
    /// Over those in which a child gains at least that much, and more than the sure gain.
    beyond: Vec<f64>,
}

impl Transition {
    /// Computes the law, less outcomes that add up to about `tolerance` times the chance of leaving.
    pub(crate) fn compute<const COSTS: bool>(
        &mut self,
        ga: &Ga,
        state: usize,
        action: Action,
        tolerance: f64,
    ) {
        self.cost = mean_cost(ga, action);
        // A good action leaves at least as often as a single flip does. For a poor one, look again.
        let mut likely = ((ga.n - state) as f64 / ga.n as f64).min(0.2);
        loop {
            let cutoff = (tolerance * likely).max(f64::MIN_POSITIVE);
            self.sum_outcomes::<COSTS>(ga, state, action, cutoff);
            if self.leave >= likely / 30.0
                || cutoff == f64::MIN_POSITIVE
                || reach(ga, state, action).is_empty()
            {
                return;
            }
            likely = if self.leave > 0.0 { self.leave } else { cutoff * likely };
        }
    }

    /// The same, less outcomes with a chance under `cutoff`, however rare it is to leave.
    pub(crate) fn compute_roughly(&mut self, ga: &Ga, state: usize, action: Action, cutoff: f64) {
        self.cost = mean_cost(ga, action);
        self.sum_outcomes::<false>(ga, state, action, cutoff);
    }

    /// About how many nanoseconds the laws have taken since the last call.
    pub(crate) fn take_work(&mut self) -> usize {
        self.mutants.take_work() + std::mem::take(&mut self.children.work) + self.row.take_work()
    }

    fn sum_outcomes<const COSTS: bool>(&mut self, ga: &Ga, state: usize, action: Action, cutoff: f64) {
        let Self { mutants, children, chances, evaluated_children, .. } = self;
        mutants.compute(ga, state, action, cutoff);
        children.prepare(ga.variant, action, mutants.good(), cutoff);
        let (mut least, mut most) = (usize::MAX, children.most);
        for (flips, good, _) in mutants.columns() {
            least = least.min(children.sure_gain(flips, good.start));
            most = most.max(children.sure_gain(flips, good.end - 1));
        }
        chances.reset(least..most + 1);
        let count = f64::from(action.children);
        let mut shares = COSTS.then(|| evaluated_shares(ga, action, mutants.flips.states().start));
        if COSTS {
            evaluated_children.reset(least..most + 1);
            self.cost_variance = 0.0;
        }
        for ((flips, goods, weights), &flips_chance) in mutants.columns().zip(mutants.flips.chances()) {
            let share = shares.as_mut().and_then(Iterator::next).unwrap_or(0.0);
            if COSTS {
                let gap = f64::from(action.mutants) + count * share - self.cost;
                self.cost_variance += flips_chance * (gap * gap + count * share * (1.0 - share));
            }
            for (good, &weight) in goods.zip(weights) {
                let sure = children.sure_gain(flips, good) - least;
                chances.sure[sure] += weight;
                if COSTS {
                    evaluated_children.sure[sure] += weight * count * share;
                }
                if weight < cutoff {
                    continue;
                }
                children.visit(flips, good, |gain, last_alone, others| {
                    chances.add_beyond(gain, (last_alone + others) * weight);
                    if COSTS {
                        // A child that beats the sure gain is new. If another does, this one is as likely to be as ever.
                        evaluated_children.add_beyond(gain, (last_alone + others * share) * (weight * count));
                    }
                });
            }
        }
        let gains = least.max(1)..most + 1;
        chances.write(state, gains.clone(), &mut self.row);
        self.leave = self.row.total();
        if COSTS {
            evaluated_children.write(state, gains, &mut self.cost_by_state);
            let cells = self.cost_by_state.chances_mut().iter_mut().zip(self.row.chances());
            cells.for_each(|(cost, chance)| *cost += f64::from(action.mutants) * chance);
        }
    }
}

impl GainSums {
    fn reset(&mut self, gains: Range<usize>) {
        self.least = gains.start;
        for sums in [&mut self.sure, &mut self.beyond] {
            sums.clear();
            sums.resize(gains.len() + 2 * LANES, 0.0);
        }
    }

    #[inline(always)]
    fn add_beyond(&mut self, gain: usize, weights: f64x4) {
        let sums = load(&self.beyond, gain - self.least) + weights;
        store(&mut self.beyond, gain - self.least, sums);
    }

    /// Writes the sum over the outcomes with exactly each of the gains.
    fn write(&self, state: usize, gains: Range<usize>, row: &mut Row) {
        let cells = row.window(state + gains.start..state + gains.end);
        for (cell, at) in cells.iter_mut().zip(gains.start - self.least..) {
            *cell = greater(self.sure[at] + self.beyond[at] - self.beyond[at + 1], 0.0);
        }
    }
}

/// The fitter states that can follow, however unlikely.
pub(crate) fn reach(ga: &Ga, state: usize, action: Action) -> Range<usize> {
    let (flips_all, copies_mutant, complement) =
        (action.rate(ga.n) == 1.0, action.bias() == 1.0, ga.n - state);
    let keeps_complement = flips_all && (copies_mutant || ga.variant == Variant::Practical);
    let least = if keeps_complement { complement.max(state + 1) } else { state + 1 };
    least..if flips_all && copies_mutant { complement + 1 } else { ga.n + 1 }
}

/// The chance of starting in each state.
pub(crate) fn start(ga: &Ga) -> Vec<f64> {
    let (mut chances, mut row) = (vec![0.0; ga.n + 1], Row::default());
    match ga.start {
        Some(state) => row.window(state..state + 1)[0] = 1.0,
        None => binomial::successes(ga.n, 0.5, 0, f64::MIN_POSITIVE, &mut row),
    }
    chances[row.states()].copy_from_slice(row.chances());
    chances
}
