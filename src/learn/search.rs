//! Line 4 of QBEA: the search on the reward function of the present state.

use rand::RngExt;

use super::spaces::{Action, normal};
use super::{Brief, Environment, Evaluated, Spaces};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::support::random::Generator;

pub static SEARCH: Setting = Setting::new(
    "search",
    "Search",
    Kind::Text(Options::Fixed(&[
        Choice::new("all", "Every action"),
        Choice::new("ea:20", "Evolutionary, 20 evaluations"),
        Choice::new("random:20", "Random, 20 evaluations"),
    ])),
)
.help("Which actions QBEA evaluates at each step: all, or N of them by evolution (ea:N) or by chance (random:N).")
.default("all");

/// The most evaluations of a budgeted search in one step.
pub const MAX_EVALUATIONS: u64 = 10_000;

/// The share of an evolutionary search's evaluations that go to its first population.
const FOUNDERS: f64 = 0.4;

/// The first mutation strength, as a share of the whole range of actions.
const FIRST_STRENGTH: f64 = 0.2;

/// What a success multiplies the strength by. Four failures undo it: the one-fifth rule.
const GROWTH: f64 = 1.5;

/// How the actions to evaluate are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Every action, as in the paper.
    All,
    /// A (1+1) evolution strategy with this many evaluations, from the best of a first population.
    Evolution(u64),
    /// This many uniform draws: the control for `Evolution`.
    Random(u64),
}

impl Search {
    pub fn read(link: &Link, brief: &Brief) -> Result<Self, LinkError> {
        match super::learner::word_and_count(&SEARCH, link)? {
            ("all", Some(_)) => Err(SEARCH.refuse("“all” takes no number")),
            ("all", None) if brief.spaces.continuous => {
                Err(SEARCH.error("qbea cannot evaluate all of a continuum of actions; try search=ea:20"))
            }
            ("all", None) => Ok(Self::All),
            (_, Some(count)) if !(1..=MAX_EVALUATIONS).contains(&count) => {
                Err(SEARCH.error(format!("takes from 1 to {MAX_EVALUATIONS} evaluations a step")))
            }
            ("ea", count) => Ok(Self::Evolution(count.unwrap_or(20))),
            (_, count) => Ok(Self::Random(count.unwrap_or(20))),
        }
    }

    /// The most evaluations in one step.
    pub fn evaluations(self, spaces: &Spaces) -> u64 {
        match self {
            Self::All => spaces.actions.len() as u64,
            Self::Evolution(count) | Self::Random(count) => count,
        }
    }

    /// Fills `evaluated`. Both budgeted searches start with the `incumbent`, the greedy action.
    #[inline(always)]
    pub fn run(
        self,
        environment: &mut Environment,
        incumbent: impl FnOnce(&Spaces, &mut Generator) -> Action,
        random: &mut Generator,
        evaluated: &mut Vec<Evaluated>,
    ) {
        evaluated.clear();
        let cell = environment.state().cell;
        let spare = environment.spare_model_calls();
        let (budget, founders) = match self {
            Self::All => return environment.imagine_all(evaluated),
            Self::Evolution(budget) => (budget, (FOUNDERS * budget as f64) as u64),
            Self::Random(budget) => (budget, budget),
        };
        let mut parent = (incumbent(environment.spaces(), random), f64::NEG_INFINITY);
        let mut strength = FIRST_STRENGTH;
        for count in 0..budget.min(spare) {
            let spaces = environment.spaces();
            let action = if count == 0 {
                parent.0
            } else if count < founders {
                spaces.any(cell, random)
            } else {
                let along = spaces.share(cell, parent.0) + strength * normal(random);
                let inside = (0.0..=1.0).contains(&along);
                spaces.along(cell, if inside { along } else { random.random() })
            };
            let outcome = environment.imagine(action);
            evaluated.push((action, outcome));
            let success = outcome.reward > parent.1;
            if success {
                parent = (action, outcome.reward);
            }
            if count >= founders {
                strength *= if success { GROWTH } else { 1.0 / GROWTH.sqrt().sqrt() };
            }
        }
    }
}
