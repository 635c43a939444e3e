//! When and how a learner departs from the action that it thinks best.

use rand::Rng;

use crate::env::{Action, Spaces};
use crate::support::random::Generator;

/// 2³², the number of values in half a random word.
const HALF_WORD: f64 = (1_u64 << 32) as f64;

/// ε-greedy exploration, part of which may stay close to the greedy action.
///
/// Among a hundred rates, the best one's real rivals would otherwise get one sample in hundreds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exploration {
    /// A draw below this picks any action.
    anywhere: u64,
    /// A higher draw below this picks a neighbour.
    nearby: u64,
}

impl Exploration {
    /// A share `epsilon` of all steps explore, and a share `local` of those stay close.
    pub(crate) fn new(epsilon: f64, local: f64) -> Self {
        Self { anywhere: (epsilon * (1.0 - local) * HALF_WORD) as u64, nearby: (epsilon * HALF_WORD) as u64 }
    }

    /// Whether to leave the greedy action at all, for a learner that does not explore locally.
    pub(crate) fn explores(self, random: &mut Generator) -> bool {
        random.next_u64() >> 32 < self.nearby
    }

    /// Picks a listed action. `greedy` gives the index of the best.
    #[inline(always)]
    pub(crate) fn choose(
        self,
        spaces: &Spaces,
        cell: usize,
        random: &mut Generator,
        greedy: impl FnOnce(&mut Generator) -> usize,
    ) -> Action {
        let word = random.next_u64();
        if word >> 32 < self.anywhere {
            return spaces.any(cell, random);
        }
        let (best, allowed) = (greedy(random), &spaces.allowed[cell]);
        // A neighbour is one or two places away. Past either end there is none, and the best is taken.
        let neighbour = best.wrapping_add_signed([-2, -1, 1, 2][word as usize & 3]);
        let takes_neighbour =
            (word >> 32 < self.nearby) & (neighbour >= allowed.start) & (neighbour < allowed.end);
        spaces.action(std::hint::select_unpredictable(takes_neighbour, neighbour, best))
    }
}
