//! The exact law of one iteration.
//!
//! Of ℓ flips, g are good: they turn zeros into ones. The best mutant's g is the greatest of some hypergeometric
//! draws, and a child gains Binomial(g, c) − Binomial(ℓ − g, c) at the bias c, whatever the state.

mod children;
mod cost;
mod mutants;
mod transition;

pub use children::Children;
pub use cost::mean_cost;
pub use mutants::BestMutant;
pub use transition::{Transition, reach, start};
