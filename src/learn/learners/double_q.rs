//! Double Q-learning (van Hasselt, 2010).
//!
//! A coin picks one of two tables to update. That table names the best next action and the other
//! values it, so that an action which was merely lucky does not lift the target.

use rand::RngExt;

use crate::learn::schedule::StepSizes;
use crate::learn::table::QTable;
use crate::learn::tuning::{
    Tuning, {self},
};
use crate::learn::{Action, Environment, Learner, LearnerKind, Recipe, Sample, Spaces, State};
use crate::support::random::Generator;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "double-q",
    label: "Double Q-learning",
    settings: &tuning::SETTINGS,
    on_bits: tuning::ON_BITS,
    on_peak: tuning::ON_PEAK,
    effort: 4000,
    read: |link, brief| {
        brief.need_listed_actions("double-q")?;
        let tuning = Tuning::read(link, brief, brief.samples)?;
        let recipe = Recipe::new(move |spaces| DoubleQ {
            tables: [(); 2].map(|()| QTable::new(spaces, tuning.q0)),
            alphas: [(); 2].map(|()| StepSizes::new(&tuning.alpha, spaces)),
            mean: QTable::new(spaces, tuning.q0),
            tuning: tuning.clone(),
        });
        Ok(recipe.costing(2))
    },
};

struct DoubleQ {
    tables: [QTable; 2],
    alphas: [StepSizes; 2],
    /// The mean of the two tables, on which it acts.
    mean: QTable,
    tuning: Tuning,
}

impl Learner for DoubleQ {
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        let Self { tables, alphas, mean, tuning } = self;
        let t = environment.samples();
        let chosen = tuning.epsilon_greedy(mean, environment.spaces(), environment.state().cell, random);
        let Sample { from, action, outcome, .. } = environment.step(chosen);

        let coin = usize::from(random.random::<bool>());
        let (picker, judge) = (&tables[coin], &tables[1 - coin]);
        let (old, other) = (picker.get(from.cell, action.index), judge.get(from.cell, action.index));
        let target = tuning.target(from, outcome, old, |to| judge.get(to.cell, picker.best(to.cell, random)));
        let alpha = alphas[coin].next(t, from.cell, action.index, outcome.leaves(from));
        let new = old + alpha * (target - old);
        tables[coin].set(from.cell, action.index, new);
        mean.set(from.cell, action.index, 0.5 * (new + other));
    }

    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        spaces.action(self.mean.best(state.cell, random))
    }

    fn value(&self, state: State) -> Option<f64> {
        Some(self.mean.max(state.cell))
    }

    fn q(&self, state: State, action: Action) -> Option<f64> {
        Some(self.mean.get(state.cell, action.index))
    }
}
