//! Counts where each number of flipped bits leads from each state.
//!
//! Given how many bits flip, the rate no longer matters: P(s′ | s, θ) = Σₖ P(k | θ) P(s′ | s, k).
//! The algorithm knows the first factor, which is its own operator, so one sample informs every
//! rate. It learns the second from each offspring, and is told nothing about the problem.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::learn::exploration::{EPSILON, Exploration, LOCAL};
use crate::learn::plan::{Criterion, Estimate, PLANS, Plan, Tally, add_scaled};
use crate::learn::tuning::GAMMA;
use crate::learn::{Action, Environment, Learner, LearnerKind, MAX_TABLE, Recipe, Spaces, State, Support};
use crate::link::{Kind, LinkError, Setting};
use crate::support::random::Generator;

static SHARING: Setting = Setting::new("sharing", "Sharing", Kind::Number { min: 0.0, max: 1e6 })
    .help("The counts of neighbouring states weigh at most as much as this many of a state's own.")
    .default("100")
    .slider(0.0, 1000.0);

/// Neighbours lie within this share of all cells on each side, and within `FURTHEST` cells.
const NEIGHBOURHOOD: f64 = 0.04;
const FURTHEST: usize = 10;

/// A plan holds up to n chances for each state and action, and at most this many in all.
const MOST_CHANCES: u64 = 200_000_000;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "flip-model",
    label: "Flip model",
    settings: &[&EPSILON, &LOCAL, &SHARING, &GAMMA],
    on_bits: Support::Yes(&[("epsilon", "0.2"), ("sampling", "exploring-starts")]),
    on_peak: Support::No("it counts flipped bits, and the moving peak has none"),
    effort: 400,
    read: |link, brief| {
        brief.need_listed_actions("flip-model")?;
        let evolution = brief.need_evolution()?;
        let (counts, offspring) = (evolution.n + 1, evolution.offspring);
        let entries = brief.spaces.cells() as u64 * counts as u64;
        if entries > MAX_TABLE {
            let cause = format!("flip-model would keep {entries} counts, and the limit is {MAX_TABLE}");
            return Err(LinkError::new("n", cause));
        }
        let chances = brief.spaces.entries() * evolution.n as u64;
        if chances > MOST_CHANCES {
            let cause =
                format!("for flip-model, n² times the number of actions may be at most {MOST_CHANCES}");
            return Err(LinkError::new("actions", cause));
        }
        let criterion = Criterion::read(link, brief)?;
        let (exploration, sharing) = (Exploration::read(link)?, SHARING.number(link)?);
        let evolution = Arc::new(evolution.clone());
        let recipe = Recipe::new(move |spaces| FlipModel {
            tallies: vec![vec![Tally::default(); counts]; spaces.cells()],
            risen: vec![Vec::new(); spaces.cells()],
            laws: spaces.actions.iter().map(|&action| evolution.flip_law(action)).collect(),
            plan: Plan::new(&criterion, spaces),
            offspring,
            exploration,
            sharing,
        });
        let planning = entries + chances / 10;
        Ok(recipe.with_overhead(PLANS * planning).watching_offspring())
    },
};

struct FlipModel {
    /// For each cell and flip count.
    tallies: Vec<Vec<Tally>>,
    /// For each cell, the flip counts that have ever risen from it.
    risen: Vec<Vec<usize>>,
    /// P(k | θ) for each action.
    laws: Vec<Vec<(usize, f64)>>,
    plan: Plan,
    offspring: u32,
    exploration: Exploration,
    sharing: f64,
}

impl FlipModel {
    /// The cells whose counts a cell may borrow.
    ///
    /// They lie as far above as below, so that a steady trend cancels. There are none near the last
    /// cell, where each differs most from the one before.
    fn neighbourhood(&self, cell: usize) -> RangeInclusive<usize> {
        let cells = self.tallies.len();
        let radius =
            ((NEIGHBOURHOOD * cells as f64).ceil() as usize).min(FURTHEST).min((cells - 1 - cell) / 2);
        cell.saturating_sub(radius)..=cell + radius
    }

    /// P(rise | cell, k), from the cell's own counts and a bounded weight of its neighbours', if they agree.
    fn rises(&self, cell: usize, flips: usize) -> Vec<f64> {
        let neighbours = self.neighbourhood(cell);
        let radius = neighbours.end() - cell;
        let mut borrowed = Tally::default();
        for other in neighbours.filter(|&other| other != cell) {
            let weight = 1.0 - other.abs_diff(cell) as f64 / (radius + 1) as f64;
            borrowed.tries += weight * self.tallies[other][flips].tries;
            add_scaled(&mut borrowed.rises, weight, &self.tallies[other][flips].rises);
        }
        let own = &self.tallies[cell][flips];
        let trust = (self.sharing / borrowed.tries.max(1.0)).min(1.0) * agreement(own, &borrowed);
        // One imagined failure keeps a flip count from winning on a single stroke of luck.
        let tries = own.tries + trust * borrowed.tries + 1.0;
        let mut rises = Vec::new();
        add_scaled(&mut rises, 1.0 / tries, &own.rises);
        add_scaled(&mut rises, trust / tries, &borrowed.rises);
        rises.truncate(self.tallies.len() - cell);
        rises
    }

    /// Turns one offspring's chances into those of the best of λ, taken as independent.
    ///
    /// On LeadingOnes they are not quite, which costs up to a few per cent on very short strings.
    fn select(&self, rises: &mut [f64]) {
        let (mut one, mut best) = (0.0, 0.0);
        for chance in rises.iter_mut().rev() {
            one = f64::min(one + *chance, 1.0);
            let at_least = -libm::expm1(f64::from(self.offspring) * libm::log1p(-one));
            *chance = (at_least - best).max(0.0);
            best = at_least;
        }
    }
}

/// From 1 down to 0 as the mean rises of two tallies differ by more than chance explains.
fn agreement(own: &Tally, borrowed: &Tally) -> f64 {
    let moments = |tally: &Tally| {
        (1..).map(f64::from).zip(&tally.rises).fold((0.0, 0.0), |(sum, squares), (rise, count)| {
            (sum + count * rise, squares + count * rise * rise)
        })
    };
    let ((own_sum, own_squares), (sum, squares)) = (moments(own), moments(borrowed));
    if own.tries == 0.0 || borrowed.tries == 0.0 || own_sum + sum == 0.0 {
        return 1.0;
    }
    let tries = own.tries + borrowed.tries;
    let mean = (own_sum + sum) / tries;
    let variance =
        ((own_squares + squares) / tries - mean * mean).max(1e-9) * (1.0 / own.tries + 1.0 / borrowed.tries);
    let difference = own_sum / own.tries - sum / borrowed.tries;
    libm::exp(-0.5 * difference * difference / variance)
}

impl Learner for FlipModel {
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        if self.plan.falls_due(environment.samples()) {
            self.conclude(environment.spaces());
        }
        let (spaces, cell) = (environment.spaces(), environment.state().cell);
        let chosen = self
            .exploration
            .choose(spaces, cell, random, |random| self.plan.action(spaces, cell, random).index);
        environment.step(chosen);
        for offspring in environment.offspring() {
            let tally = &mut self.tallies[cell][offspring.flips];
            if offspring.cell > cell && tally.rises.is_empty() {
                self.risen[cell].push(offspring.flips);
            }
            tally.count(offspring.cell - cell);
        }
    }

    fn conclude(&mut self, spaces: &Spaces) {
        let (mut estimate, mut row) = (Estimate::new(spaces), Vec::new());
        let mut by_flips: Vec<Vec<f64>> = Vec::new();
        for (cell, tallies) in self.tallies.iter().enumerate() {
            by_flips.resize_with(tallies.len(), Vec::new);
            by_flips.iter_mut().for_each(Vec::clear);
            for &flips in self.risen[self.neighbourhood(cell)].iter().flatten() {
                if by_flips[flips].is_empty() {
                    by_flips[flips] = self.rises(cell, flips);
                }
            }
            for law in &self.laws {
                // Neighbours may refine an action's chances, but never vouch for one that might not rise at all.
                if law.iter().any(|&(flips, _)| !tallies[flips].rises.is_empty()) {
                    for &(flips, chance) in law.iter().filter(|&&(flips, _)| !by_flips[flips].is_empty()) {
                        add_scaled(&mut row, chance, &by_flips[flips]);
                    }
                }
                if self.offspring > 1 {
                    self.select(&mut row);
                }
                estimate.push(row.drain(..));
            }
        }
        self.plan.revise(&estimate, spaces);
    }

    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        self.plan.action(spaces, state.cell, random)
    }

    fn value(&self, state: State) -> Option<f64> {
        Some(self.plan.values[state.cell])
    }

    fn q(&self, state: State, action: Action) -> Option<f64> {
        Some(self.plan.q(state.cell, action.index))
    }
}
