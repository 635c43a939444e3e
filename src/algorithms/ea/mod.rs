//! The (1+λ) EA: the fittest of λ offspring replaces its parent if selection accepts it.

mod automatic;
mod best_mix;
mod best_set;
mod law;
mod process;
mod rule;
mod run;
#[cfg(test)]
mod tests;
mod work;

pub use automatic::automatic_actions;
pub use best_mix::best_mix;
pub use best_set::best_sets;
pub use law::{BitModel, select_and_accept};
pub use process::Process;
pub use rule::grade_rule;
pub use run::Algorithm;
pub use work::Work;
