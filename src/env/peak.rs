//! The moving peak as an environment: one episode with no end.

use super::core::{Env, Outcome};
use super::spaces::{Action, Spaces, State};
use crate::mdp::Actions;
use crate::peak::{EDGE, Landscape, Peak};
use crate::support::grid::grid;
use crate::support::random::Generator;

/// Continuous actions are counted, and shown, at the nearest of this many.
const FINE_GRID: f64 = 2001.0;

/// A cell for each of [`Peak::landscapes`]. Actions that are not listed are all of [−10, 10].
pub(crate) fn peak_spaces(peak: Peak, actions: &Actions) -> Spaces {
    let (listed, continuous) = match actions {
        Actions::Listed(listed) => (listed.to_vec(), false),
        _ => (grid(false, -EDGE, EDGE, FINE_GRID).expect("the grid is valid"), true),
    };
    Spaces { continuous, span: EDGE, ..Spaces::new(peak.landscapes().len(), listed) }
}

/// What a learner sees of a landscape. The cell is odd where the landscape is raised.
#[inline(always)]
pub(crate) fn observe(peak: Peak, landscape: Landscape) -> State {
    let column = if peak.noise > 0.0 {
        (landscape.centre + EDGE + 0.5) as usize
    } else {
        usize::from(landscape.centre > 0.0)
    };
    State { cell: 2 * column + usize::from(landscape.raised), position: landscape.centre }
}

/// The inverse of [`observe`].
pub(crate) fn landscape_of(state: State) -> Landscape {
    Landscape { centre: state.position, raised: state.cell % 2 == 1 }
}

pub(crate) struct PeakEnv {
    peak: Peak,
    landscape: Landscape,
}

impl PeakEnv {
    pub(crate) fn new(peak: Peak) -> Self {
        Self { peak, landscape: Landscape::FIRST }
    }
}

impl Env for PeakEnv {
    fn starts(&self) -> usize {
        1
    }

    fn reset(&mut self, _: Option<usize>, _: &mut Generator) -> State {
        self.landscape = Landscape::FIRST;
        observe(self.peak, self.landscape)
    }

    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let outcome = self.trial(action, random);
        self.landscape = outcome.to.map_or(self.landscape, landscape_of);
        outcome
    }

    #[inline(always)]
    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let next = self.peak.next(self.landscape, action.value, random);
        Outcome { reward: self.peak.reward(self.landscape, action.value), to: Some(observe(self.peak, next)) }
    }
}
