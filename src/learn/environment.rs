//! The only door between a learner and a problem: it hands out samples, and counts them.

use super::spaces::{Action, Spaces, State, below};
use super::world::{Evaluated, Offspring, Outcome, Sample, World};
use crate::support::random::Generator;

/// Where samples are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// Whole episodes from the problem's own start.
    Episodes,
    /// Episodes from a state drawn uniformly.
    ExploringStarts,
    /// One step for every state and action in turn, best state first.
    Sweeps,
}

/// How an [`Environment`] draws and counts.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub sampling: Sampling,
    /// An episode that lasts this many steps is cut short.
    pub cap: u64,
    /// The prior policy dictates the actions until this many samples are drawn.
    pub warmup: u64,
    /// Whether a call of the model counts as a sample too.
    pub charge_model_calls: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { sampling: Sampling::Episodes, cap: u64::MAX, warmup: 0, charge_model_calls: true }
    }
}

/// What an onlooker notes down while a learner works.
#[derive(Clone, Debug, Default)]
pub struct Diary {
    /// Samples of each listed action in each cell, row by row.
    pub visits: Vec<u64>,
    /// The actions put to the model before the last step.
    pub evaluated: Vec<f64>,
    pub last: Option<Sample>,
    pending: Vec<f64>,
}

/// A problem as a learner meets it. It gives no probabilities, only counted samples.
pub struct Environment {
    world: Box<dyn World>,
    spaces: Spaces,
    rules: Rules,
    random: Generator,
    state: State,
    episode_steps: u64,
    /// Where a sweep stands: the start, and the offset among its allowed actions.
    sweep: (usize, usize),
    samples: u64,
    allowance: u64,
    model_calls: u64,
    total_reward: f64,
    diary: Option<Box<Diary>>,
}

impl Environment {
    pub fn new(world: Box<dyn World>, spaces: Spaces, rules: Rules, random: Generator) -> Self {
        let mut environment = Self {
            sweep: (world.starts() - 1, 0),
            world,
            spaces,
            rules,
            random,
            state: State::default(),
            episode_steps: 0,
            samples: 0,
            allowance: u64::MAX,
            model_calls: 0,
            total_reward: 0.0,
            diary: None,
        };
        environment.restart();
        environment
    }

    pub fn spaces(&self) -> &Spaces {
        &self.spaces
    }

    /// The state in which the next action is taken.
    pub fn state(&self) -> State {
        self.state
    }

    /// The samples drawn so far.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    pub fn model_calls(&self) -> u64 {
        self.model_calls
    }

    /// How many calls of the model the budget leaves room for before the next step.
    pub fn spare_model_calls(&self) -> u64 {
        if self.rules.charge_model_calls { self.allowance.saturating_sub(self.samples + 1) } else { u64::MAX }
    }

    /// The sum of the rewards of all steps.
    pub fn total_reward(&self) -> f64 {
        self.total_reward
    }

    /// The offspring of the last step on bit strings.
    pub fn offspring(&self) -> &[Offspring] {
        self.world.offspring()
    }

    /// Takes an action, and starts a new episode if this one has ended.
    #[inline(always)]
    pub fn step(&mut self, chosen: Action) -> Sample {
        let from = self.state;
        let action = self.dictated().unwrap_or(chosen);
        let outcome = self.world.step(action, &mut self.random);
        self.samples += 1;
        self.episode_steps += 1;
        self.total_reward += outcome.reward;
        let sweeping = self.rules.sampling == Sampling::Sweeps;
        let restarted = outcome.to.is_none() || sweeping || self.episode_steps >= self.rules.cap;
        match outcome.to {
            Some(to) if !restarted => self.state = to,
            _ => self.restart_after(from),
        }
        let sample = Sample { from, action, outcome, restarted };
        if let Some(diary) = &mut self.diary {
            diary.visits[from.cell * self.spaces.actions.len() + action.index] += 1;
            diary.last = Some(sample);
            std::mem::swap(&mut diary.evaluated, &mut diary.pending);
            diary.pending.clear();
        }
        sample
    }

    /// Calls the model: the reward of an action here, and a next state drawn from the true law.
    #[inline(always)]
    pub fn imagine(&mut self, action: Action) -> Outcome {
        let outcome = self.world.trial(action, &mut self.random);
        self.count_model_calls(&[(action, outcome)]);
        outcome
    }

    /// Calls the model on every allowed action, as far as the budget goes, and overwrites `evaluated`.
    pub fn imagine_all(&mut self, evaluated: &mut Vec<Evaluated>) {
        let allowed = &self.spaces.allowed[self.state.cell];
        let count = self.spare_model_calls().min(allowed.len() as u64) as usize;
        evaluated.clear();
        self.world.trials(
            allowed.start,
            &self.spaces.actions[allowed.start..][..count],
            &mut self.random,
            evaluated,
        );
        self.count_model_calls(evaluated);
    }

    #[inline(always)]
    fn count_model_calls(&mut self, calls: &[Evaluated]) {
        let charge = u64::from(self.rules.charge_model_calls);
        self.model_calls += calls.len() as u64;
        self.samples += charge * calls.len() as u64;
        if let Some(diary) = &mut self.diary {
            for (action, _) in calls {
                diary.visits[self.state.cell * self.spaces.actions.len() + action.index] += charge;
                diary.pending.push(action.value);
            }
        }
    }

    /// Lets the count of samples rise to `samples`.
    pub(crate) fn allow(&mut self, samples: u64) {
        self.allowance = samples;
    }

    pub(crate) fn keep_diary(&mut self) {
        self.diary = Some(Box::new(Diary {
            visits: vec![0; self.spaces.cells() * self.spaces.actions.len()],
            ..Diary::default()
        }));
    }

    pub(crate) fn diary(&self) -> Option<&Diary> {
        self.diary.as_deref()
    }

    #[inline(always)]
    fn dictated(&self) -> Option<Action> {
        if self.rules.sampling == Sampling::Sweeps {
            let first = self.spaces.allowed[self.state.cell].start;
            Some(self.spaces.action(first + self.sweep.1))
        } else if self.samples < self.rules.warmup {
            Some(self.spaces.action(self.spaces.prior.as_ref()?[self.state.cell].index))
        } else {
            None
        }
    }

    fn restart_after(&mut self, last: State) {
        let (start, offset) = self.sweep;
        self.sweep = if offset + 1 < self.spaces.allowed[last.cell].len() {
            (start, offset + 1)
        } else {
            (start.checked_sub(1).unwrap_or(self.world.starts() - 1), 0)
        };
        self.restart();
    }

    fn restart(&mut self) {
        let start = match self.rules.sampling {
            Sampling::Episodes => None,
            Sampling::ExploringStarts => Some(below(self.world.starts(), &mut self.random)),
            Sampling::Sweeps => Some(self.sweep.0),
        };
        self.state = self.world.restart(start, &mut self.random);
        self.episode_steps = 0;
    }
}
