//! What sets the action during a run.

use crate::algorithms::ea::Process;
use crate::algorithms::{Mutation, choose};
use crate::mdp::{Policy, Random, Success, SuccessRule};
use crate::support::random::Generator;

/// The actions of this many states or steps of a rule are kept ready.
pub(super) const KEPT_ACTIONS: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Control {
    Policy(Policy),
    /// It remembers its parameter, so no state decides that.
    Rule(SuccessRule),
}

/// A rule's parameter, as a number of steps from the bound that it last met.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Memory {
    is_from_top: bool,
    steps: isize,
}

impl Memory {
    /// A small number that differs from memory to memory.
    pub(crate) fn key(self) -> usize {
        2 * self.steps.unsigned_abs() + usize::from(self.is_from_top)
    }

    pub(crate) fn parameter(self, rule: &SuccessRule) -> f64 {
        rule.bounds[usize::from(self.is_from_top)] * rule.step(self.steps)
    }

    /// `span` is the most steps that fit between the bounds.
    #[inline]
    pub(crate) fn after(self, rule: &SuccessRule, span: isize, is_success: bool) -> Self {
        let change = if is_success { rule.failures as isize } else { -1 };
        let steps = self.steps + if rule.grows_on_success { change } else { -change };
        let allowed = if self.is_from_top { -span..=0 } else { 0..=span };
        if allowed.contains(&steps) {
            Self { steps, ..self }
        } else {
            Self { is_from_top: steps > self.steps, steps: 0 }
        }
    }

    pub(crate) fn span(rule: &SuccessRule) -> isize {
        (1..).take_while(|&steps| rule.bounds[0] * rule.step(steps) <= rule.bounds[1]).count() as isize
    }
}

/// A [`Control`] at work on the EA.
pub(super) struct Controller<'a> {
    control: &'a Control,
    process: &'a Process,
    /// The last action in each state, or the action of each memory.
    prepared: Vec<Option<(f64, Mutation)>>,
    memory: Memory,
    span: isize,
}

impl<'a> Controller<'a> {
    pub(crate) fn new(control: &'a Control, process: &'a Process) -> Self {
        let (span, slots) = match control {
            Control::Rule(rule) => (Memory::span(rule), 2 * Memory::span(rule) as usize + 2),
            _ => (0, (process.n() + 1).min(KEPT_ACTIONS)),
        };
        Self { control, process, prepared: vec![None; slots], memory: Memory::default(), span }
    }

    pub(crate) fn restart(&mut self) {
        self.memory = Memory::default();
    }

    /// The action after `elapsed` iterations, ready to draw from, and whether it holds until the state changes.
    #[inline]
    pub(crate) fn next(
        &mut self,
        state: usize,
        elapsed: u64,
        generator: &mut Generator,
    ) -> (f64, Mutation, bool) {
        let (process, memory) = (self.process, self.memory);
        let ready = |action: f64| (action, Mutation::new(process.operator, process.n(), action));
        let (&mut (action, mutation), holds) = match self.control {
            Control::Policy(Policy { random: Some(Random::Iteration(mixes)), .. }) => {
                (self.prepared[0].insert(ready(*choose(mixes[state].parts(), generator))), false)
            }
            // The offspring draw for themselves, so this action is only a measure of their work.
            Control::Policy(Policy { random: Some(Random::Offspring(mix)), .. }) => {
                (self.prepared[0].get_or_insert_with(|| ready(mix.mean())), true)
            }
            Control::Policy(policy) => {
                let (action, slots) = (policy.at(elapsed)[state], self.prepared.len());
                let slot = &mut self.prepared[state % slots];
                slot.take_if(|prepared| prepared.0 != action);
                (slot.get_or_insert_with(|| ready(action)), elapsed >= policy.initial_steps.len() as u64)
            }
            Control::Rule(rule) => (
                self.prepared[memory.key()]
                    .get_or_insert_with(|| ready(process.rule_action(memory.parameter(rule)))),
                rule.success == Success::Gain && memory.after(rule, self.span, false) == memory,
            ),
        };
        (action, mutation, holds)
    }

    /// Whether an iteration with no gain may be a success.
    pub(crate) fn counts_ties(&self) -> bool {
        matches!(self.control, Control::Rule(rule) if rule.success == Success::NoLoss)
    }

    #[inline]
    pub(crate) fn observe(&mut self, is_success: bool) {
        if let Control::Rule(rule) = self.control {
            self.memory = self.memory.after(rule, self.span, is_success);
        }
    }
}
