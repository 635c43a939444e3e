//! The best of a product of sets in one state.
//!
//! A mean saving is a sum over (ℓ, g) of a chance that depends on the mutants and α alone, times a saving that depends
//! on the children and β alone. So all actions are screened together, at the price of their two factors. Gains are
//! likelier in a lower state, so one screening there bounds the savings in all states above it.

use super::bound::LeastCosts;
use super::values::Values;
use crate::algorithms::ga::action::{Action, combinations};
use crate::algorithms::ga::law::{BestMutant, Children, mean_cost};
use crate::algorithms::ga::process::Ga;
use crate::support::lanes::{LANES, add_lanes, add_scaled};
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use std::ops::Range;
use wide::f64x4;

/// A screening is for a state with this share more zeros.
const LOOK_AHEAD: f64 = 0.12;
/// A screening is renewed once savings have grown by this factor.
const MOST_GROWTH: f64 = 1.25;
/// A rough yield is at most this much too low.
const ROUGHNESS: f64 = 0.01;

pub struct ProductSearch {
    actions: Vec<Action>,
    costs: Vec<f64>,
    /// The number of pairs of children and β. Actions that share mutants and α come in runs of this many.
    crossovers: usize,
    last: usize,
    /// The states that the screening holds for.
    screened: Range<usize>,
    /// What each gain from 0 was taken to save.
    savings: Vec<f64>,
    /// Each action's saving for each evaluation, and its index, greatest first.
    yields: Vec<(f64, usize)>,
    mutants: Vec<BestMutant>,
    children: Children,
}

impl ProductSearch {
    pub fn new(ga: &Ga, sets: &[Numbers]) -> Self {
        let actions = combinations(sets);
        Self {
            costs: actions.iter().map(|&action| mean_cost(ga, action)).collect(),
            actions,
            crossovers: sets[2].len() * sets[3].len(),
            last: 0,
            screened: 0..0,
            savings: Vec::new(),
            yields: Vec::new(),
            mutants: (0..sets[0].len() * sets[1].len()).map(|_| BestMutant::default()).collect(),
            children: Children::default(),
        }
    }

    /// The best action and its price.
    pub async fn best(
        &mut self,
        values: &mut Values,
        least: &LeastCosts,
        state: usize,
        meter: &Meter,
    ) -> (Action, f64) {
        let mut price = values.price(state, self.actions[self.last]);
        for index in 0..self.actions.len() {
            if price.is_finite() {
                break;
            }
            (self.last, price) = (index, values.price(state, self.actions[index]));
            meter.tick(0.0, values.law.take_work()).await;
        }
        if price.is_infinite() {
            return (self.actions[0], price);
        }
        let first = self.last;
        let mut growth = self.growth(least, state, price);
        if !self.screened.contains(&state) || !(1.0 / MOST_GROWTH..=MOST_GROWTH).contains(&growth) {
            self.screen(&values.ga, least, state, price, meter).await;
            growth = 1.0;
        }
        for rank in 0..self.yields.len() {
            let (bound, index) = self.yields[rank];
            if (bound + ROUGHNESS) * growth < 1.0 {
                break;
            } else if index != first
                && values.rough_yield(state, self.actions[index], price) > 1.0 - ROUGHNESS
            {
                let other = values.price(state, self.actions[index]);
                if (other, index) < (price, self.last) {
                    (self.last, price) = (index, other);
                    growth = self.growth(least, state, price);
                }
            }
            meter.tick(0.0, values.law.take_work()).await;
        }
        (self.actions[self.last], price)
    }

    /// The most times that a gain now saves what it was taken to.
    fn growth(&self, least: &LeastCosts, state: usize, price: f64) -> f64 {
        let ratios = self
            .savings
            .iter()
            .enumerate()
            .skip(1)
            .map(|(gain, then)| least.saving(price, state, gain) / then);
        ratios.fold(0.0, f64::max)
    }

    async fn screen(&mut self, ga: &Ga, least: &LeastCosts, state: usize, price: f64, meter: &Meter) {
        let lowest = state.saturating_sub(((ga.n - state) as f64 * LOOK_AHEAD) as usize);
        let cutoff = (1e-4 / price).max(f64::MIN_POSITIVE);
        // The numbers of good flips that occur with each number of flips.
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (mutants, &action) in self.mutants.iter_mut().zip(self.actions.iter().step_by(self.crossovers)) {
            mutants.compute(ga, lowest, action, cutoff * f64::from(action.mutants).min(price));
            spans.resize(spans.len().max(mutants.flips.states().end), 0..0);
            for (flips, good, _) in mutants.columns() {
                let span = &mut spans[flips];
                *span = if Range::is_empty(span) {
                    good
                } else {
                    span.start.min(good.start)..span.end.max(good.end)
                };
            }
            meter.tick(0.0, mutants.take_work()).await;
        }
        let good = 0..spans.iter().map(|span| span.end).max().unwrap_or(1);
        self.screened = lowest..state + 1;
        self.savings = (0..good.end + LANES).map(|gain| least.saving(price, state, gain)).collect();
        let steps: Vec<[f64; LANES]> = (0..good.end)
            .map(|gain| {
                std::array::from_fn(|lane| {
                    self.savings[gain + lane] - self.savings[(gain + lane).saturating_sub(1)]
                })
            })
            .collect();

        // The mean saving of each crossover after each (ℓ, g).
        let offsets: Vec<usize> =
            spans.iter().scan(0, |cells, span| Some(std::mem::replace(cells, *cells + span.len()))).collect();
        let mut table = vec![0.0; spans.iter().map(|span| span.len()).sum::<usize>() * self.crossovers];
        for (crossover, &action) in self.actions[..self.crossovers].iter().enumerate() {
            self.children.prepare(ga.variant, action, good.clone(), cutoff);
            let cells = spans
                .iter()
                .enumerate()
                .flat_map(|(flips, span)| span.clone().map(move |good| (flips, good)));
            for ((flips, good), entry) in cells.zip(table[crossover..].iter_mut().step_by(self.crossovers)) {
                let mut beyond = f64x4::ZERO;
                self.children.visit(flips, good, |gain, last_alone, others| {
                    beyond += (last_alone + others) * f64x4::from_array(steps[gain])
                });
                *entry = self.savings[self.children.sure_gain(flips, good)] + add_lanes(beyond);
            }
            meter.tick(0.0, std::mem::take(&mut self.children.work)).await;
        }

        let mut savings = vec![0.0; self.actions.len()];
        for (mutants, savings) in self.mutants.iter().zip(savings.chunks_mut(self.crossovers)) {
            let mut work = 0;
            for (flips, good, chances) in mutants.columns() {
                let first = offsets[flips] + good.start - spans[flips].start;
                let entries = table[first * self.crossovers..].chunks(self.crossovers);
                chances
                    .iter()
                    .zip(entries)
                    .for_each(|(&chance, entries)| add_scaled(savings, chance, entries));
                work += chances.len() * self.crossovers / 2;
            }
            meter.tick(0.0, work).await;
        }
        self.yields = savings.iter().zip(&self.costs).map(|(saving, cost)| saving / cost).zip(0..).collect();
        self.yields.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    }
}
