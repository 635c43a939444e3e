//! What a solver asks of a process.

use super::landscape::Landscape;
use super::mix::Mix;
use super::row::Row;
use super::selection::Selection;
use super::tail::Tail;
use std::ops::Range;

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
    pub(crate) low: usize,
    pub(crate) high: usize,
    pub(crate) step: usize,
}

impl Reach {
    /// The part that lies within `states`, which may be none.
    #[inline]
    pub(crate) fn within(self, states: Range<usize>) -> Self {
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

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn contains(self, state: usize) -> bool {
        (self.low..=self.high).contains(&state) && (state - self.low).is_multiple_of(self.step)
    }

    pub(crate) fn states(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (self.low..self.high + 1).step_by(self.step)
    }
}
