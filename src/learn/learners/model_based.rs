//! Counts where each action leads from each state, and plans as if the counts were the truth.
//!
//! It spends its samples on the planned action and on its contenders: the actions that could
//! still be the best, if their samples so far were unlucky.

use rand::RngExt;

use crate::learn::exploration::EPSILON;
use crate::learn::plan::{Criterion, Estimate, PLANS, Plan, Tally};
use crate::learn::spaces::below;
use crate::learn::tuning::GAMMA;
use crate::learn::{
    Action, Environment, Horizon, Learner, LearnerKind, Move, Recipe, Spaces, State, Support,
};
use crate::link::{Kind, Setting};
use crate::support::random::Generator;

static OPTIMISM: Setting = Setting::new("optimism", "Optimism", Kind::Number { min: 0.0, max: 100.0 })
    .help("An action is tried again while it lies within this many standard errors of the best.")
    .default("2")
    .slider(0.0, 5.0);

/// The share of the steps that are not random which go to the contenders.
const CONTESTED: f64 = 0.7;

/// Where states come round again, a plan looks this many steps ahead at most.
const FURTHEST: u64 = 100;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "model-based",
    label: "Model-based",
    settings: &[&EPSILON, &OPTIMISM, &GAMMA],
    on_bits: Support::Yes(&[("epsilon", "0.1")]),
    on_peak: Support::Yes(&[("epsilon", "0.1"), ("gamma", "0.7"), ("optimism", "0")]),
    effort: 1200,
    read: |link, brief| {
        brief.need_listed_actions("model-based")?;
        let criterion = Criterion::read(link, brief)?;
        let (epsilon, optimism) = (EPSILON.number(link)?, OPTIMISM.number(link)?);
        let foresight =
            brief.evolution.is_none().then(|| Horizon::foresight(FURTHEST, criterion.gamma, 1e-4));
        let recipe = Recipe::new(move |spaces| ModelBased {
            tallies: vec![Tally::default(); spaces.entries() as usize],
            rewards: vec![0.0; spaces.entries() as usize],
            plan: Plan::new(&criterion, spaces),
            contenders: vec![Vec::new(); spaces.cells()],
            foresight,
            epsilon,
            optimism,
        });
        Ok(recipe.with_overhead(PLANS * foresight.unwrap_or(5) * brief.spaces.entries()))
    },
};

struct ModelBased {
    /// For each cell and action. A step back to an earlier cell counts as a rise that wraps round.
    tallies: Vec<Tally>,
    /// The sum of the rewards of each.
    rewards: Vec<f64>,
    plan: Plan,
    contenders: Vec<Vec<usize>>,
    /// How far it plans ahead on the moving peak. On bit strings it plans to the goal.
    foresight: Option<u64>,
    epsilon: f64,
    optimism: f64,
}

impl ModelBased {
    fn estimate(&self, spaces: &Spaces) -> Estimate {
        let mut estimate = Estimate::new(spaces);
        for Tally { tries, rises } in &self.tallies {
            // Shrinking the chance by moves/(moves + 1) keeps an action from winning on a stroke of luck.
            let moves: f64 = rises.iter().sum();
            estimate.push(rises.iter().map(|count| count / tries * moves / (moves + 1.0)));
        }
        estimate
    }

    /// The actions tried so far, each named by its index.
    fn horizon(&self, spaces: &Spaces) -> Horizon {
        let (cells, actions) = (spaces.cells(), spaces.actions.len());
        let describe = |cell: usize, action: usize| {
            let tally = Some(&self.tallies[cell * actions + action]).filter(|tally| tally.tries > 0.0)?;
            let mut chances = vec![0.0; cells];
            tally.outcomes().for_each(|(rise, count)| chances[(cell + rise) % cells] = count / tally.tries);
            let reward = self.rewards[cell * actions + action] / tally.tries;
            Some(Move { action: action as f64, reward, first: 0, chances })
        };
        Horizon(
            (0..cells)
                .map(|cell| (0..actions).filter_map(|action| describe(cell, action)).collect())
                .collect(),
        )
    }

    /// The actions of a cell whose mean advantage is within `optimism` standard errors of 0.
    fn contenders_in(&self, cell: usize, spaces: &Spaces) -> Vec<usize> {
        let Plan { criterion, values, .. } = &self.plan;
        let ahead =
            |rise: usize| criterion.gamma * values[(cell + rise) % self.period(spaces)] - values[cell];
        // An imagined rise gives an action that has never risen the benefit of the doubt.
        let doubt = (ahead(1) - ahead(0)).abs().max((criterion.reward(cell, cell + 1) + ahead(0)).abs());
        let is_contender = |&action: &usize| {
            let entry = cell * spaces.actions.len() + action;
            let reward = self.rewards[entry] / self.tallies[entry].tries.max(1.0);
            let (mut sum, mut squares) = (0.0, 4.0 * doubt * doubt);
            for (rise, count) in self.tallies[entry].outcomes() {
                let advantage = reward + ahead(rise);
                sum += count * advantage;
                squares += count * advantage * advantage;
            }
            sum + self.optimism * squares.sqrt() >= 0.0
        };
        spaces.allowed[cell].clone().filter(is_contender).collect()
    }

    /// Rises wrap round at this many cells. With a goal they never do.
    fn period(&self, spaces: &Spaces) -> usize {
        spaces.cells() + usize::from(self.foresight.is_none())
    }
}

impl Learner for ModelBased {
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        if self.plan.falls_due(environment.samples()) {
            self.conclude(environment.spaces());
        }
        let (spaces, cell) = (environment.spaces(), environment.state().cell);
        let contenders = &self.contenders[cell];
        let chosen = if random.random::<f64>() < self.epsilon {
            spaces.any(cell, random)
        } else if !contenders.is_empty() && random.random::<f64>() < CONTESTED {
            spaces.action(contenders[below(contenders.len(), random)])
        } else {
            self.plan.action(spaces, cell, random)
        };
        let sample = environment.step(chosen);
        let spaces = environment.spaces();
        let to = sample.outcome.to.map_or(spaces.cells(), |to| to.cell);
        let entry = cell * spaces.actions.len() + sample.action.index;
        let rise = if to < cell { to + self.period(spaces) - cell } else { to - cell };
        self.tallies[entry].count(rise);
        self.rewards[entry] += sample.outcome.reward;
    }

    fn conclude(&mut self, spaces: &Spaces) {
        match self.foresight {
            Some(steps) => self.plan.look_ahead(&self.horizon(spaces), steps),
            None => self.plan.revise(&self.estimate(spaces), spaces),
        }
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
