//! The Q-learning Based Evolutionary Algorithm: Algorithm 1 of Fu, Lewis and Yao.
//!
//! Comments give the lines of the paper's pseudocode. Its future work is three settings: `search`
//! (line 4), `transitions` (the ŝ of line 6) and `values` (what holds Q).

use crate::learn::experience::{Experience, TRANSITIONS};
use crate::learn::exploration::EPSILON;
use crate::learn::schedule::{ALPHA, BY_MOVES, StepSizes};
use crate::learn::search::{SEARCH, Search};
use crate::learn::tuning::{
    BACKUP, GAMMA, Q0, Tuning, {self},
};
use crate::learn::values::{Shape, VALUES, Values};
use crate::learn::{
    Action, Environment, Evaluated, Learner, LearnerKind, Outcome, Recipe, Spaces, State, Support,
};
use crate::support::random::Generator;

pub static LEARNER: LearnerKind = LearnerKind {
    key: "qbea",
    label: "QBEA",
    settings: &[&SEARCH, &TRANSITIONS, &VALUES, &ALPHA, &EPSILON, &GAMMA, &Q0, &BACKUP],
    // It tries every action in its imagination, so its real steps need little exploring.
    on_bits: Support::Yes(&[
        ("alpha", BY_MOVES),
        ("epsilon", "0.1"),
        ("q0", tuning::PESSIMISTIC),
        ("backup", "consistent"),
    ]),
    on_peak: tuning::ON_PEAK,
    effort: 4000,
    read: |link, brief| {
        let search = Search::read(link, brief)?;
        let shape = Shape::read(link, brief)?;
        let estimated = TRANSITIONS.choice(link)? == "estimated";
        let updates = 1 + search.evaluations(brief.spaces);
        let tuning = Tuning::read(link, brief, brief.samples * updates)?;
        let recipe = Recipe::new(move |spaces| Qbea {
            // Line 1: initialize the Q values.
            q: Values::new(shape, spaces, tuning.q0),
            alpha: StepSizes::new(&tuning.alpha, spaces),
            tuning: tuning.clone(),
            search,
            experience: estimated.then(|| Experience::new(spaces.cells())),
            evaluated: Vec::new(),
            t: 0,
        });
        Ok(recipe.costing(shape.cost() * brief.cost_of_model_calls(updates)))
    },
};

struct Qbea {
    q: Values,
    alpha: StepSizes,
    tuning: Tuning,
    search: Search,
    /// Its own estimate of P(s′ | s, x), where it is not handed the true one.
    experience: Option<Experience>,
    evaluated: Vec<Evaluated>,
    t: u64,
}

impl Qbea {
    /// Lines 6 and 10: Q(s, x) ← (1 − α) Q(s, x) + α (r + γ max Q(s′, ·)).
    #[inline(always)]
    fn update(&mut self, s: State, x: Action, outcome: Outcome) {
        let old = self.q.get(s, x);
        let target = self.tuning.target(s, outcome, old, |next| self.q.max(next));
        let alpha = self.alpha.next(self.t, s.cell, x.index, outcome.leaves(s));
        self.q.replace(s, x, old, (1.0 - alpha) * old + alpha * target);
    }
}

impl Learner for Qbea {
    /// One turn of the loop over t, lines 3 to 11.
    fn step(&mut self, environment: &mut Environment, random: &mut Generator) {
        // Lines 2 and 9: observe the state.
        let s = environment.state();

        // Line 4: search the reward function of this state.
        let incumbent = |spaces: &Spaces, random: &mut Generator| self.q.best(spaces, s, random);
        self.search.run(environment, incumbent, random, &mut self.evaluated);

        // Lines 5 to 7: learn from every evaluated action, with a next state ŝ drawn for it.
        for i in 0..self.evaluated.len() {
            let (x, mut outcome) = self.evaluated[i];
            if let Some(experience) = &self.experience {
                outcome.to = experience.draw(s, x, random);
            }
            self.update(s, x, outcome);
        }

        // Line 8: select an action by the Q values.
        let spaces = environment.spaces();
        let explores = self.tuning.exploration.explores(random);
        let x = if explores { spaces.any(s.cell, random) } else { self.q.best(spaces, s, random) };

        // Line 9: take it, and observe the reward and the new state.
        let sample = environment.step(x);
        if let Some(experience) = &mut self.experience {
            experience.record(&sample);
        }

        // Line 10: learn from what really happened.
        self.update(s, sample.action, sample.outcome);
        self.t += 1;
    }

    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        self.q.best(spaces, state, random)
    }

    fn value(&self, state: State) -> Option<f64> {
        Some(self.q.max(state))
    }

    fn q(&self, state: State, action: Action) -> Option<f64> {
        Some(self.q.get(state, action))
    }
}
