//! Planning on estimated transitions, by the solver that finds the exact optimum on the true ones.

use std::ops::Range;
use std::sync::Arc;

use crate::env::{Action, Spaces};
use crate::learn::fallback::safe_action;
use crate::learn::kind::Unsupported;
use crate::mdp::{Actions, Landscape, Model, Objective, Row, Selection};
use crate::solve::horizon::Horizon;
use crate::solve::{Solution, discounted_values, optimise, optimise_for};
use crate::support::random::Generator;

/// A new plan is made whenever the samples have grown by this share.
const GROWTH: u64 = 8;

/// About how many plans a run makes.
pub(crate) const PLANS: u64 = 150;

/// What a plan optimises.
#[derive(Clone, Debug)]
pub(crate) struct Criterion {
    pub gamma: f64,
    /// The fitness of each cell if gains are rewarded. Otherwise each step costs 1.
    fitness: Option<Arc<[f64]>>,
}

impl Criterion {
    pub(crate) fn new(gamma: f64, spaces: &Spaces) -> Self {
        let rewarded = spaces.evolution.as_ref().filter(|evolution| evolution.rewards_gains);
        Self { gamma, fitness: rewarded.map(|evolution| evolution.fitness.clone()) }
    }

    pub(crate) fn check(&self) -> Result<(), Unsupported> {
        if self.gamma == 1.0 && self.fitness.is_some() {
            let cause = "must be below 1 to plan for gains, which every policy collects in the end";
            return Err(Unsupported::new("gamma", cause));
        }
        Ok(())
    }

    pub(crate) fn reward(&self, from: usize, to: usize) -> f64 {
        self.fitness.as_ref().map_or(-1.0, |fitness| fitness[to] - fitness[from])
    }
}

/// A learner's estimate: for each cell and action, the chances of rising by 1, 2, 3, … cells.
///
/// A fall counts as a rise that wraps round past the goal.
pub(crate) struct Estimate {
    actions: usize,
    rows: Vec<Range<usize>>,
    chances: Vec<f64>,
}

impl Estimate {
    pub(crate) fn new(spaces: &Spaces) -> Self {
        Self { actions: spaces.actions.len(), rows: Vec::new(), chances: Vec::new() }
    }

    /// Adds the row of the next action, cell by cell.
    pub(crate) fn push(&mut self, rises: impl IntoIterator<Item = f64>) {
        let start = self.chances.len();
        self.chances.extend(rises);
        self.rows.push(start..self.chances.len());
    }

    fn rises(&self, cell: usize, action: usize) -> &[f64] {
        &self.chances[self.rows[cell * self.actions + action].clone()]
    }
}

/// An [`Estimate`] as the solver takes it. An action is its index in the list.
struct EstimatedModel<'a> {
    estimate: &'a Estimate,
    spaces: &'a Spaces,
    landscape: Landscape,
    start: Vec<f64>,
    /// Whether any allowed action has been seen to leave each cell.
    known: Vec<bool>,
    /// Discounting a cost of 1 a step is the same as a chance of 1 − γ to finish at each.
    survival: f64,
}

impl EstimatedModel<'_> {
    /// A cell that was never seen to be left is taken to lead on at once, so that no plan avoids it.
    fn rises(&self, cell: usize, action: usize) -> &[f64] {
        match (self.spaces.allowed[cell].contains(&action), self.known[cell]) {
            (false, _) => &[],
            (true, false) => &[1.0],
            (true, true) => self.estimate.rises(cell, action),
        }
    }
}

impl Model for EstimatedModel<'_> {
    fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    fn selection(&self) -> Selection {
        if self.spaces.has_cycles() { Selection::Always } else { Selection::Better }
    }

    fn start(&self) -> &[f64] {
        &self.start
    }

    fn row(&self, cell: usize, action: f64, _: f64, row: &mut Row) {
        let rises = self.rises(cell, action as usize);
        let may_finish = self.survival < 1.0 && !rises.is_empty();
        let (states, wraps) = (self.start.len(), self.spaces.has_cycles());
        let first = if wraps { 0 } else { cell + 1 };
        let chances = row.zeros(first..if may_finish || wraps { states } else { first + rises.len() });
        for (to, rise) in destinations(cell, states).zip(rises) {
            chances[to - first] = self.survival * rise;
        }
        if let Some(goal) = chances.last_mut().filter(|_| may_finish) {
            *goal += 1.0 - self.survival;
        }
    }
}

/// Where rises by 1, 2, 3, … lead, among so many states.
pub(crate) fn destinations(cell: usize, states: usize) -> impl Iterator<Item = usize> {
    (cell + 1..states).chain(0..cell)
}

/// The best policy for the latest estimate, and its values.
pub(crate) struct Plan {
    pub criterion: Criterion,
    /// The action of each cell, unless there is neither evidence nor a prior.
    policy: Vec<Option<usize>>,
    /// The value of each cell, and then the goal's 0.
    pub values: Vec<f64>,
    /// The value of keeping to each action until the cell is left, row by row.
    q: Vec<f64>,
    /// Whether the estimate has any way out of each cell.
    has_been_left: Vec<bool>,
    due: u64,
}

impl Plan {
    pub(crate) fn new(criterion: Criterion, spaces: &Spaces) -> Self {
        let cells = spaces.cells();
        Self {
            criterion,
            policy: (0..cells).map(|cell| Some(spaces.prior.as_ref()?[cell].index)).collect(),
            values: vec![0.0; cells + 1],
            q: vec![0.0; cells * spaces.actions.len()],
            has_been_left: vec![false; cells],
            due: cells as u64,
        }
    }

    /// Whether it is time for a new plan. It says so once.
    pub(crate) fn take_due(&mut self, samples: u64) -> bool {
        let is_due = samples >= self.due;
        if is_due {
            self.due = samples + samples.div_ceil(GROWTH);
        }
        is_due
    }

    pub(crate) fn revise(&mut self, estimate: &Estimate, spaces: &Spaces) {
        let (cells, actions) = (spaces.cells(), spaces.actions.len());
        let Criterion { gamma, fitness } = &self.criterion;
        let moves = |cell, action| estimate.rises(cell, action).iter().any(|&chance| chance > 0.0);
        let model = EstimatedModel {
            estimate,
            spaces,
            landscape: fitness.as_ref().map_or(Landscape::rising(cells + 1), |f| Landscape::new(f.to_vec())),
            start: vec![0.0; cells + 1],
            known: (0..cells).map(|cell| spaces.allowed[cell].clone().any(|a| moves(cell, a))).collect(),
            survival: if fitness.is_some() { 1.0 } else { *gamma },
        };
        let indices = Actions::Listed((0..actions).map(|index| index as f64).collect());
        let best = match fitness {
            Some(_) => {
                let policy = optimise_for(&model, &indices, Objective::Discounted(*gamma));
                self.values = discounted_values(&model, &policy, *gamma);
                policy
            }
            None => {
                let Solution { policy, evaluation, .. } = optimise(&model, &indices);
                self.values = evaluation.time_from_state.iter().map(|time| 0.0 - time).collect();
                policy
            }
        };
        for cell in (0..cells).rev() {
            for action in 0..actions {
                self.q[cell * actions + action] = self.action_value(cell, model.rises(cell, action));
            }
            self.values[cell] = self.q[cell * actions + best.actions[cell] as usize];
        }
        // An unknown cell follows the prior, or else the nearest known cell below it.
        let mut below = None;
        for (cell, choice) in self.policy.iter_mut().enumerate() {
            let planned = model.known[cell].then(|| best.actions[cell] as usize);
            below = planned.or(below);
            *choice = planned.or(spaces.prior.as_ref().map(|prior| prior[cell].index)).or(below);
        }
        self.has_been_left = model.known;
    }

    /// Plans `steps` steps ahead in a process with no goal, whose actions are their indices.
    pub(crate) fn look_ahead(&mut self, horizon: &Horizon, steps: u64) {
        let (gamma, actions) = (self.criterion.gamma, self.q.len() / self.policy.len());
        let later = horizon.solve(steps - 1, gamma, |_| {});
        self.q.fill(f64::NEG_INFINITY);
        for (cell, moves) in horizon.0.iter().enumerate() {
            let row = &mut self.q[cell * actions..][..actions];
            moves.iter().for_each(|choice| row[choice.action as usize] = choice.value(gamma, &later));
            self.policy[cell] =
                moves.iter().map(|choice| choice.action as usize).max_by(|&a, &b| row[a].total_cmp(&row[b]));
            self.values[cell] = self.policy[cell].map_or(0.0, |best| row[best]);
        }
    }

    #[inline]
    pub(crate) fn action(&self, spaces: &Spaces, cell: usize, random: &mut Generator) -> Action {
        self.policy[cell].map_or_else(|| spaces.any(cell, random), |index| spaces.action(index))
    }

    /// The action to recommend on bit strings. A guess from another cell may be unable to leave this one.
    pub(crate) fn recommend(&self, spaces: &Spaces, cell: usize) -> Action {
        spaces.action(
            self.policy[cell]
                .filter(|_| self.has_been_left[cell])
                .unwrap_or_else(|| safe_action(spaces, cell)),
        )
    }

    pub(crate) fn q(&self, cell: usize, action: usize) -> f64 {
        self.q[cell * (self.q.len() / self.policy.len()) + action]
    }

    fn action_value(&self, cell: usize, rises: &[f64]) -> f64 {
        let Self { criterion, values, .. } = self;
        let leave: f64 = rises.iter().sum();
        let after = |(to, chance): (usize, &f64)| {
            chance * (criterion.reward(cell, to) + criterion.gamma * values[to])
        };
        let gained = (1.0 - leave) * criterion.reward(cell, cell)
            + destinations(cell, values.len())
                .zip(rises)
                .filter(|(_, chance)| **chance > 0.0)
                .map(after)
                .sum::<f64>();
        gained / (1.0 - criterion.gamma + criterion.gamma * leave)
    }
}
