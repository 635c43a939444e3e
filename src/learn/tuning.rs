//! The settings that the temporal-difference learners share, and the target that they learn from.

use super::exploration::{EPSILON, Exploration, LOCAL};
use super::schedule::{ALPHA, BY_MOVES, Schedule};
use super::table::QTable;
use super::{Action, Brief, Outcome, Spaces, State, Support};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::support::random::Generator;

pub static GAMMA: Setting = Setting::new("gamma", "Discount γ", Kind::Number { min: 0.0, max: 1.0 })
    .help("What the learner takes a reward one step later to be worth. Grading does not change.")
    .default("1")
    .slider(0.0, 1.0);

/// Below the optimal values of OneMax, LeadingOnes and Jump₂, but not below what a discount allows.
pub const PESSIMISTIC: &str = "-min(3*n^2,1/(1-gamma))";

pub static Q0: Setting = Setting::new(
    "q0",
    "Initial value Q₀",
    Kind::Text(Options::Fixed(&[
        Choice::new(PESSIMISTIC, "Pessimistic"),
        Choice::new("0", "Zero, as in textbooks"),
    ])),
)
.help("The value of every action before the first sample: a number, or an expression in n and gamma.");

pub static BACKUP: Setting = Setting::new(
    "backup",
    "Backup",
    Kind::Choice(Options::Fixed(&[
        Choice::new("consistent", "Consistent"),
        Choice::new("standard", "Standard"),
    ])),
)
.help("After a step that stays in its state, bootstrap from the same action (consistent) or the best (standard).");

pub static SETTINGS: [&Setting; 6] = [&ALPHA, &EPSILON, &LOCAL, &GAMMA, &Q0, &BACKUP];

/// The defaults on bit strings.
pub const ON_BITS: Support = Support::Yes(&[
    ("alpha", BY_MOVES),
    ("epsilon", "0.4"),
    ("local", "0.7"),
    ("q0", PESSIMISTIC),
    ("backup", "consistent"),
]);

/// The settings of Fu, Lewis and Yao.
pub const ON_PEAK: Support = Support::Yes(&[
    ("alpha", "200/(300+t)"),
    ("epsilon", "0.1"),
    ("gamma", "0.7"),
    ("q0", "0"),
    ("backup", "standard"),
]);

/// The shared settings, checked.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub alpha: Schedule,
    pub exploration: Exploration,
    pub gamma: f64,
    pub q0: f64,
    pub consistent: bool,
}

impl Tuning {
    /// `updates` is the most updates that one entry of the table can get.
    pub fn read(link: &Link, brief: &Brief, updates: u64) -> Result<Self, LinkError> {
        Ok(Self {
            alpha: Schedule::read(link, brief, updates)?,
            exploration: Exploration::read(link)?,
            gamma: GAMMA.number(link)?,
            q0: brief.number(&Q0, link)?,
            consistent: BACKUP.choice(link)? == "consistent",
        })
    }

    /// The table's best action, unless it explores.
    #[inline(always)]
    pub fn epsilon_greedy(&self, q: &QTable, spaces: &Spaces, cell: usize, random: &mut Generator) -> Action {
        self.exploration.choose(spaces, cell, random, |random| q.best(cell, random))
    }

    /// r + γ V(s′), with V given by `value` and 0 at the goal. A time cap is no goal.
    ///
    /// The consistent backup (Bellemare et al., 2016) values a stay in the same state by `own`, the
    /// value of the action itself. An action that never moves then falls far below the best, where
    /// the standard backup leaves it one step's reward behind. Both have the same best actions.
    #[inline(always)]
    pub fn target(&self, from: State, outcome: Outcome, own: f64, value: impl FnOnce(State) -> f64) -> f64 {
        let future = match outcome.to {
            None => 0.0,
            Some(to) if self.consistent && to.cell == from.cell => own,
            Some(to) => value(to),
        };
        outcome.reward + self.gamma * future
    }
}
