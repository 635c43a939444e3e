//! SARSA (Rummery and Niranjan, 1994): Q(s, a) ← Q(s, a) + α [r + γ Q(s′, a′) − Q(s, a)].
//!
//! a′ is the action that it takes next, so it learns the values of its exploring self.
//!
//! Under the consistent backup, Q(s′, a′) is the value of keeping to a′ until it leaves s′, which is
//! unboundedly bad for a useless a′. There a′ is instead the action that last did leave s′.

use crate::learn::schedule::StepSizes;
use crate::learn::table::QTable;
use crate::learn::tuning::{
    Tuning, {self},
};
use crate::learn::{Action, Environment, Learner, LearnerKind, Recipe, Sample, Spaces, State};
use crate::support::random::Generator;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "sarsa",
    label: "SARSA",
    settings: &tuning::SETTINGS,
    on_bits: tuning::ON_BITS,
    on_peak: tuning::ON_PEAK,
    effort: 4000,
    read: |link, brief| {
        brief.need_listed_actions("sarsa")?;
        let tuning = Tuning::read(link, brief, brief.samples)?;
        Ok(Recipe::new(move |spaces| Sarsa {
            q: QTable::new(spaces, tuning.q0),
            alpha: StepSizes::new(&tuning.alpha, spaces),
            tuning: tuning.clone(),
            next: None,
            last_to_leave: vec![None; spaces.cells()],
        }))
    },
};

struct Sarsa {
    q: QTable,
    alpha: StepSizes,
    tuning: Tuning,
    /// The a′ of the last update, unless its episode has ended.
    next: Option<Action>,
    last_to_leave: Vec<Option<Action>>,
}

impl Learner for Sarsa {
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        let Self { q, alpha, tuning, next, last_to_leave } = self;
        let (t, cell) = (environment.samples(), environment.state().cell);
        let chosen = next.unwrap_or_else(|| tuning.epsilon_greedy(q, environment.spaces(), cell, random));
        let Sample { from, action, outcome, restarted } = environment.step(chosen);
        let following = outcome.to.map(|to| tuning.epsilon_greedy(q, environment.spaces(), to.cell, random));
        *next = following.filter(|_| !restarted);

        let old = q.get(from.cell, action.index);
        let target = tuning.target(from, outcome, old, |to| {
            last_to_leave[to.cell].or(following).map_or(0.0, |a| q.get(to.cell, a.index))
        });
        if tuning.consistent && outcome.leaves(from) {
            last_to_leave[from.cell] = Some(action);
        }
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
