//! Models, action sets and policies: what solvers take and what they return.

mod landscape;
mod mix;
mod row;
mod rule;
mod selection;
mod tail;

pub use landscape::Landscape;
pub(crate) use mix::RowSum;
pub use mix::{Mix, Random};
pub use row::{Row, dot, sum};
pub use rule::{Success, SuccessRule};
pub use selection::Selection;
pub use tail::{Tail, ln_above};

use crate::Error;
use crate::support::numbers::Numbers;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The most work for one result, in nanoseconds on one core: ten minutes.
pub const MAX_WORK: f64 = 600e9;

/// The exact transition laws of a process.
///
/// Solvers and graders take a model. Learners never do.
pub trait Model {
    fn landscape(&self) -> &Landscape;

    /// The number of bits, which sets the scale of rates and the range of flip counts.
    fn bits(&self) -> usize {
        self.landscape().states() - 1
    }

    fn selection(&self) -> Selection {
        Selection::Better
    }

    /// The chance of starting in each state.
    fn start(&self) -> &[f64];

    /// The state that every run starts in. `None` if a run may start in any, however small its chance.
    fn start_state(&self) -> Option<usize> {
        None
    }

    /// Writes the chances of moving from `state` to each other state in one iteration.
    ///
    /// States may be left out if their chances add up to less than e^−`log_tolerance` of the row's total.
    fn row(&self, state: usize, action: f64, log_tolerance: f64, row: &mut Row);

    /// The states that can follow, however unlikely. `None` if every row lists all of them.
    fn reach(&self, _state: usize, _action: f64) -> Option<Reach> {
        None
    }

    /// A bound on the row, which lets a solver discard the action without computing it.
    ///
    /// For any state and any threshold, the actions whose bound exceeds the threshold must form one interval.
    fn tail(&self, _state: usize, _action: f64) -> Option<Tail> {
        None
    }

    /// The same model where each offspring draws its own action, if offspring have actions of their own.
    fn mixing(&self, _mix: &Mix) -> Option<Box<dyn Model>> {
        None
    }

    /// Continuous actions run from 0 to this.
    fn greatest_action(&self) -> f64 {
        1.0
    }

    /// Whether costs vary so gently with the action that a geometric scan brackets each local minimum.
    fn is_smooth(&self) -> bool {
        false
    }
}

/// The states `low`, `low + step`, …, `high`. Only those that selection allows are moved to.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub low: usize,
    pub high: usize,
    pub step: usize,
}

impl Reach {
    /// The part that lies within `states`, which may be none.
    #[inline]
    pub fn within(self, states: Range<usize>) -> Self {
        let low = self.low + states.start.saturating_sub(self.low).next_multiple_of(self.step);
        if low >= states.end {
            Self { low: 1, high: 0, ..self }
        } else {
            Self { low, high: self.high.min(states.end - 1), ..self }
        }
    }

    /// All the states of several, if those are the states of one of them.
    pub(crate) fn union(reaches: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let reaches: Vec<Self> = reaches.collect::<Option<_>>()?;
        let widest = *reaches.iter().max_by_key(|reach| reach.states().len())?;
        let is_within = |reach: &Self| {
            let ends = [reach.states().next(), reach.states().nth(1), reach.states().next_back()];
            ends.into_iter().flatten().all(|state| widest.contains(state))
        };
        reaches.iter().all(is_within).then_some(widest)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, state: usize) -> bool {
        (self.low..=self.high).contains(&state) && (state - self.low).is_multiple_of(self.step)
    }

    pub fn states(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (self.low..self.high + 1).step_by(self.step)
    }
}

/// The actions open to a solver: mutation rates or numbers of bits to flip for the EA, and λ for the GA.
#[derive(Clone, Debug, PartialEq)]
pub enum Actions {
    /// At least one action, in rising order.
    Listed(Numbers),
    /// Every rate from 0 to 1, every exponent, or every real λ from 1 to n.
    Continuous,
    /// Every flip count from 1 to n.
    AllFlips,
    /// For an action with several parameters: every combination of a value for each. The values are in rising order.
    Product(Vec<Numbers>),
}

impl Actions {
    /// The actions one by one for strings of `n` bits, unless they are continuous or have several parameters.
    pub fn list(&self, n: usize) -> Option<Numbers> {
        match self {
            Self::Listed(actions) => Some(actions.clone()),
            Self::Continuous | Self::Product(_) => None,
            Self::AllFlips => Some((1..=n).map(|count| count as f64).collect()),
        }
    }
}

/// An action for each state. The entries of optimal states are never used.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Policy {
    /// The actions of the first iterations, for a policy that depends on the time left.
    pub initial_steps: Vec<Numbers>,
    /// The actions from then on.
    pub actions: Numbers,
    /// Where an action has several parameters, `actions` holds the first and these the others.
    pub further_parameters: Vec<Numbers>,
    /// Where actions are drawn at random, `actions` holds only their means.
    pub random: Option<Random>,
}

impl Policy {
    pub fn stationary(actions: impl Into<Numbers>) -> Self {
        Self { actions: actions.into(), ..Self::default() }
    }

    /// The stationary policy with these values of each parameter, of which there is at least one.
    pub(crate) fn of_parameters(parameters: impl IntoIterator<Item = Vec<f64>>) -> Self {
        let mut parameters = parameters.into_iter().map(Numbers::from);
        Self {
            actions: parameters.next().unwrap_or_default(),
            further_parameters: parameters.collect(),
            ..Self::default()
        }
    }

    /// The model to grade the policy in, if it draws its actions.
    pub(crate) fn own_model<'a>(&'a self, model: &'a dyn Model) -> Option<Box<dyn Model + 'a>> {
        self.random.as_ref().map(|random| random.apply(model))
    }

    /// Refuses a policy that was made for another number of states.
    pub(crate) fn check_states(&self, states: usize) -> Result<(), Error> {
        match self
            .initial_steps
            .iter()
            .chain([&self.actions])
            .chain(&self.further_parameters)
            .map(|step| step.len())
            .find(|&len| len != states)
        {
            Some(len) => {
                Err(Error::Policy(format!("the policy has {len} actions, but there are {states} states")))
            }
            None => Ok(()),
        }
    }

    /// The actions of the iteration that follows `elapsed` others.
    pub fn at(&self, elapsed: u64) -> &Numbers {
        usize::try_from(elapsed).ok().and_then(|index| self.initial_steps.get(index)).unwrap_or(&self.actions)
    }
}

/// A criterion other than the expected time to the optimum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// The least expected time to reach at least this fitness.
    Target(f64),
    /// The greatest expected sum of fitness gains, discounted by this factor (below 1) an iteration.
    Discounted(f64),
    /// The greatest expected fitness after this many iterations.
    Budget(usize),
}

impl Objective {
    /// How many passes over the states it takes to grade a stationary policy.
    pub(crate) fn passes(self) -> f64 {
        if let Self::Budget(budget) = self { budget as f64 } else { 1.0 }
    }
}
