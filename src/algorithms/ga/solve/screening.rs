//! Rough yields of many actions at once: what each saves for each evaluation that it spends.
//!
//! A mean saving is a sum over (ℓ, g) of a chance that depends on the mutants and α alone, times a saving that depends
//! on the children and β alone. So a product of sets takes little more work than its two factors. Gains are likelier
//! in a lower state, so a screening there bounds the savings in all states above it.

use super::bound::LeastCosts;
use crate::algorithms::ga::action::{Action, combinations};
use crate::algorithms::ga::law::{BestMutant, Children, mean_cost};
use crate::algorithms::ga::process::Ga;
use crate::support::lanes::{LANES, add_lanes, add_scaled};
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use std::ops::Range;
use wide::f64x4;

/// Outcomes are left out if they could save less than this many evaluations, for each mutant.
const NEGLIGIBLE_SAVING: f64 = 3e-4;

/// The actions of a product. Each pair of mutants and α is a mutation, and each pair of children and β a crossover.
pub(crate) struct Product {
    ga: Ga,
    /// Mutation by mutation, and within each, crossover by crossover.
    pub actions: Vec<Action>,
    pub crossovers: usize,
    costs: Vec<f64>,
    mutants: Vec<BestMutant>,
    children: Children,
}

#[derive(Default)]
pub(crate) struct Screening {
    /// The states that it holds for.
    pub states: Range<usize>,
    /// The indices of the mutations that it covers, and the yield of each with each crossover.
    pub mutations: Vec<usize>,
    pub yields: Vec<f64>,
    /// What each gain from 0 was taken to save.
    savings: Vec<f64>,
}

impl Screening {
    /// The most times that a gain now saves what it was taken to. The yields are bounds once multiplied by this.
    pub(crate) fn growth(&self, least: &LeastCosts, state: usize, price: f64) -> f64 {
        let ratios =
            self.savings.iter().enumerate().map(|(gain, then)| least.saving(price, state, gain) / then);
        ratios.fold(0.0, f64::max)
    }
}

impl Product {
    pub(crate) fn new(ga: &Ga, sets: &[Numbers]) -> Self {
        let (actions, crossovers) = (combinations(sets), sets[2].len() * sets[3].len());
        let costs = actions.iter().map(|&action| mean_cost(ga, action)).collect();
        let mutants = actions.chunks(crossovers).map(|_| BestMutant::default()).collect();
        Self { ga: *ga, actions, crossovers, costs, mutants, children: Children::default() }
    }

    /// Screens some mutations in the lowest of `states`, with the savings that gains have in the highest.
    pub(crate) async fn screen(
        &mut self,
        mutations: Vec<usize>,
        states: Range<usize>,
        least: &LeastCosts,
        price: f64,
        meter: &Meter,
    ) -> Screening {
        let (crossovers, cutoff) = (self.crossovers, (NEGLIGIBLE_SAVING / price).max(f64::MIN_POSITIVE));
        // The numbers of good flips that occur with each number of flips.
        let mut spans: Vec<Range<usize>> = Vec::new();
        for &mutation in &mutations {
            let (mutants, action) = (&mut self.mutants[mutation], self.actions[mutation * crossovers]);
            mutants.compute(&self.ga, states.start, action, cutoff * f64::from(action.mutants).min(price));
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
        let most = spans.iter().map(|span| span.end).max().unwrap_or(1);
        let savings: Vec<f64> =
            (0..most + LANES).map(|gain| least.saving(price, states.end - 1, gain)).collect();
        let table = self.crossover_savings(&spans, &savings, cutoff, meter).await;

        let offsets: Vec<usize> =
            spans.iter().scan(0, |cells, span| Some(std::mem::replace(cells, *cells + span.len()))).collect();
        let mut yields = vec![0.0; mutations.len() * crossovers];
        for (&mutation, yields) in mutations.iter().zip(yields.chunks_mut(crossovers)) {
            let mut work = 0;
            for (flips, good, chances) in self.mutants[mutation].columns() {
                let entries = table[(offsets[flips] + good.start - spans[flips].start) * crossovers..]
                    .chunks(crossovers);
                chances
                    .iter()
                    .zip(entries)
                    .for_each(|(&chance, entries)| add_scaled(yields, chance, entries));
                work += chances.len() * crossovers / 2;
            }
            yields
                .iter_mut()
                .zip(&self.costs[mutation * crossovers..])
                .for_each(|(saving, cost)| *saving /= cost);
            meter.tick(0.0, work).await;
        }
        Screening { states, mutations, yields, savings }
    }

    /// For each (ℓ, g) in the spans, the mean saving of each crossover.
    async fn crossover_savings(
        &mut self,
        spans: &[Range<usize>],
        savings: &[f64],
        cutoff: f64,
        meter: &Meter,
    ) -> Vec<f64> {
        let step = |gain: usize| savings[gain] - savings[gain.saturating_sub(1)];
        let steps: Vec<f64x4> = (0..savings.len() - LANES)
            .map(|gain| f64x4::from_array(std::array::from_fn(|lane| step(gain + lane))))
            .collect();
        let mut table = vec![0.0; spans.iter().map(|span| span.len()).sum::<usize>() * self.crossovers];
        for (mut at, &action) in self.actions[..self.crossovers].iter().enumerate() {
            self.children.prepare(self.ga.variant, action, 0..steps.len(), cutoff);
            for (flips, span) in spans.iter().enumerate() {
                for good in span.clone() {
                    let mut beyond = f64x4::ZERO;
                    self.children.visit(flips, good, |gain, last_alone, others| {
                        beyond += (last_alone + others) * steps[gain]
                    });
                    table[at] = savings[self.children.sure_gain(flips, good)] + add_lanes(beyond);
                    at += self.crossovers;
                }
            }
            meter.tick(0.0, std::mem::take(&mut self.children.work)).await;
        }
        table
    }
}
