//! Counts where each action leads from each state, and plans as if the counts were the truth.
//!
//! It spends its samples on the planned action and on its contenders: the actions that could
//! still be the best, if their samples so far were unlucky.

use rand::RngExt;

use crate::learn::exploration::EPSILON;
use crate::learn::plan::{Criterion, Estimate, PLANS, Plan, Tally};
use crate::learn::spaces::below;
use crate::learn::tuning::GAMMA;
use crate::learn::{Action, Environment, Learner, LearnerKind, Recipe, Spaces, State, Support};
use crate::link::{Kind, Setting};
use crate::random::Generator;

static OPTIMISM: Setting = Setting::new("optimism", "Optimism", Kind::Number { min: 0.0, max: 100.0 })
    .help("An action is tried again while it lies within this many standard errors of the best.")
    .default("2")
    .slider(0.0, 5.0);

/// The share of the steps that are not random which go to the contenders.
const CONTESTED: f64 = 0.7;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "model-based",
    label: "Model-based",
    settings: &[&EPSILON, &OPTIMISM, &GAMMA],
    on_bits: Support::Yes(&[("epsilon", "0.1")]),
    on_peak: Support::No("it plans by backward induction, which needs states that never come back"),
    effort: 1200,
    read: |link, brief| {
        brief.need_listed_actions("model-based")?;
        let criterion = Criterion::read(link, brief)?;
        let (epsilon, optimism) = (EPSILON.number(link)?, OPTIMISM.number(link)?);
        let recipe = Recipe::new(move |spaces| ModelBased {
            tallies: vec![Tally::default(); spaces.cells() * spaces.actions.len()],
            plan: Plan::new(&criterion, spaces),
            contenders: vec![Vec::new(); spaces.cells()],
            epsilon,
            optimism,
        });
        Ok(recipe.with_overhead(PLANS * 5 * brief.spaces.entries()))
    },
};

struct ModelBased {
    /// For each cell and action.
    tallies: Vec<Tally>,
    plan: Plan,
    contenders: Vec<Vec<usize>>,
    epsilon: f64,
    optimism: f64,
}

impl ModelBased {
    /// The actions of a cell whose mean advantage is within `optimism` standard errors of 0.
    fn contenders_in(&self, cell: usize, spaces: &Spaces) -> Vec<usize> {
        let Plan { criterion, values, .. } = &self.plan;
        let advantage = |to: usize| criterion.reward(cell, to) + criterion.gamma * values[to] - values[cell];
        // One imagined rise gives an action that has never risen the benefit of the doubt.
        let doubt = (advantage(cell + 1) - advantage(cell)).abs().max(advantage(cell).abs());
        let is_contender = |&action: &usize| {
            let Tally { tries, rises } = &self.tallies[cell * spaces.actions.len() + action];
            let stays = tries - rises.iter().sum::<f64>();
            let (mut sum, mut squares) = (0.0, 4.0 * doubt * doubt);
            for (to, count) in (cell..).zip([&stays].into_iter().chain(rises)) {
                sum += count * advantage(to);
                squares += count * advantage(to) * advantage(to);
            }
            sum + self.optimism * squares.sqrt() >= 0.0
        };
        spaces.allowed[cell].clone().filter(is_contender).collect()
    }
}

impl Learner for ModelBased {
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        if self.plan.falls_due(environment.samples()) {
            self.conclude(environment.spaces());
        }
        let (spaces, cell) = (environment.spaces(), environment.state().cell);
        let (goal, actions, contenders) = (spaces.cells(), spaces.actions.len(), &self.contenders[cell]);
        let chosen = if random.random::<f64>() < self.epsilon {
            spaces.any(cell, random)
        } else if !contenders.is_empty() && random.random::<f64>() < CONTESTED {
            spaces.action(contenders[below(contenders.len(), random)])
        } else {
            self.plan.action(spaces, cell, random)
        };
        let sample = environment.step(chosen);
        let to = sample.outcome.to.map_or(goal, |to| to.cell);
        self.tallies[cell * actions + sample.action.index].count(to - cell);
    }

    fn conclude(&mut self, spaces: &Spaces) {
        let mut estimate = Estimate::new(spaces);
        for Tally { tries, rises } in &self.tallies {
            // Leaving one rise out keeps an action from winning on a single stroke of luck.
            let moves: f64 = rises.iter().sum();
            estimate.push(rises.iter().map(|count| count / tries * moves / (moves + 1.0)));
        }
        self.plan.revise(&estimate, spaces);
        self.contenders = (0..spaces.cells()).map(|cell| self.contenders_in(cell, spaces)).collect();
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
