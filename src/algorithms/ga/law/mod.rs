//! The exact law of one iteration.
//!
//! Of ℓ flips, g are good: they turn zeros into ones. The best mutant's g is the greatest of some hypergeometric
//! draws, and a child gains Binomial(g, c) − Binomial(ℓ − g, c) at the bias c, whatever the state.

mod children;
mod cost;
mod mutants;
mod transition;

pub(crate) use children::Children;
pub(crate) use cost::mean_cost;
pub(crate) use mutants::BestMutant;
pub(crate) use transition::{Transition, reach, start};
