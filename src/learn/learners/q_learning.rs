//! Q-learning (Watkins, 1989): Q(s, a) ← Q(s, a) + α [r + γ max Q(s′, ·) − Q(s, a)].
//!
//! This is Equation 2 of Mossina, Rachelson and Delahaye with its missing last term put back.

use crate::learn::schedule::StepSizes;
use crate::learn::table::QTable;
use crate::learn::tuning::{
    Tuning, {self},
};
use crate::learn::{Action, Environment, Learner, LearnerKind, Recipe, Sample, Spaces, State};
use crate::support::random::Generator;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "q-learning",
    label: "Q-learning",
    settings: &tuning::SETTINGS,
    on_bits: tuning::ON_BITS,
    on_peak: tuning::ON_PEAK,
    effort: 4000,
    read: |link, brief| {
        brief.need_listed_actions("q-learning")?;
        let tuning = Tuning::read(link, brief, brief.samples)?;
        Ok(Recipe::new(move |spaces| QLearning {
            q: QTable::new(spaces, tuning.q0),
            alpha: StepSizes::new(&tuning.alpha, spaces),
            tuning: tuning.clone(),
        }))
    },
};

struct QLearning {
    q: QTable,
    alpha: StepSizes,
    tuning: Tuning,
}

impl Learner for QLearning {
    #[inline(always)]
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        let Self { q, alpha, tuning } = self;
        let t = environment.samples();
        let chosen = tuning.epsilon_greedy(q, environment.spaces(), environment.state().cell, random);
        let Sample { from, action, outcome, .. } = environment.step(chosen);

        let old = q.get(from.cell, action.index);
        let target = tuning.target(from, outcome, old, |to| q.max(to.cell));
        let alpha = alpha.next(t, from.cell, action.index, outcome.leaves(from));
        q.set(from.cell, action.index, old + alpha * (target - old));
    }

    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        spaces.action(self.q.best(state.cell, random))
    }

    fn value(&self, state: State) -> Option<f64> {
        Some(self.q.max(state.cell))
    }

    fn q(&self, state: State, action: Action) -> Option<f64> {
        Some(self.q.get(state.cell, action.index))
    }
}
