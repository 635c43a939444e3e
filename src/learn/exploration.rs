//! When and how a learner departs from the action that it thinks best.

use rand::Rng;

use super::{Action, Spaces};
use crate::link::{Kind, Link, LinkError, Setting};
use crate::support::random::Generator;

pub static EPSILON: Setting = Setting::new("epsilon", "Exploration ε", Kind::Number { min: 0.0, max: 1.0 })
    .help("The share of steps that try an action at random.")
    .slider(0.0, 1.0);

pub static LOCAL: Setting = Setting::new("local", "Local exploration", Kind::Number { min: 0.0, max: 1.0 })
    .help("The share of exploring steps that try a neighbour of the best action, and not any action at all.")
    .default("0")
    .slider(0.0, 1.0);

/// 2³², the number of values in half a random word.
const HALF_WORD: f64 = (1_u64 << 32) as f64;

/// ε-greedy exploration, part of which may stay close to the greedy action.
///
/// Among a hundred rates, the best one's real rivals would otherwise get one sample in hundreds.
#[derive(Clone, Copy, Debug)]
pub struct Exploration {
    /// A draw below this picks any action.
    anywhere: u64,
    /// A higher draw below this picks a neighbour.
    nearby: u64,
}

impl Exploration {
    pub fn read(link: &Link) -> Result<Self, LinkError> {
        let (epsilon, local) = (EPSILON.number(link)?, LOCAL.number(link)?);
        Ok(Self {
            anywhere: (epsilon * (1.0 - local) * HALF_WORD) as u64,
            nearby: (epsilon * HALF_WORD) as u64,
        })
    }

    /// Whether to leave the greedy action at all, for a learner that does not explore locally.
    pub fn explores(self, random: &mut Generator) -> bool {
        random.next_u64() >> 32 < self.nearby
    }

    /// Picks a listed action. `greedy` gives the index of the best.
    #[inline(always)]
    pub fn choose(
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
        // A neighbour is one or two places away. Past either end there is none, and the best stands in.
        let neighbour = best.wrapping_add_signed([-2, -1, 1, 2][word as usize & 3]);
        let strays = (word >> 32 < self.nearby) & (neighbour >= allowed.start) & (neighbour < allowed.end);
        spaces.action(std::hint::select_unpredictable(strays, neighbour, best))
    }
}
