//! The only door between a learner and a problem: it hands out samples, and counts them.

use super::spaces::{Action, Spaces, State, below};
use crate::random::Generator;

/// The process behind an [`Environment`]. Learners never hold one.
pub trait World {
    /// How many states an episode can be made to start in.
    fn starts(&self) -> usize;

    /// Starts an episode in the `start`-th of those states, or else as the problem itself starts.
    fn restart(&mut self, start: Option<usize>, random: &mut Generator) -> State;

    /// Takes an action.
    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome;

    /// Draws what an action would bring, and stays in the present state.
    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome;

    /// The offspring of the last step, where the world is an evolutionary algorithm.
    fn offspring(&self) -> &[Offspring] {
        &[]
    }
}

/// What an action brought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub reward: f64,
    /// The next state, or `None` where the episode has reached its goal.
    pub to: Option<State>,
}

impl Outcome {
    /// Whether it leads out of the cell of `from`.
    #[inline(always)]
    pub fn leaves(&self, from: State) -> bool {
        self.to.is_none_or(|to| to.cell != from.cell)
    }
}

/// One step of experience.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub from: State,
    /// The action taken: the learner's, unless a sweep or a prior policy dictated another.
    pub action: Action,
    pub outcome: Outcome,
    /// Whether the environment has since started anew, at the goal or at the time cap.
    pub restarted: bool,
}

/// What an evolutionary algorithm knows about one offspring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offspring {
    pub flips: usize,
    /// Its cell if it beats its parent, and else the parent's. The goal is one past the last cell.
    pub cell: usize,
}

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
        self.model_calls += 1;
        self.samples += u64::from(self.rules.charge_model_calls);
        if let Some(diary) = &mut self.diary {
            let entry = self.state.cell * self.spaces.actions.len() + action.index;
            diary.visits[entry] += u64::from(self.rules.charge_model_calls);
            diary.pending.push(action.value);
        }
        outcome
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
