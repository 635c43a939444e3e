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

pub(crate) use automatic::automatic_actions;
pub(crate) use best_mix::best_mix;
pub(crate) use best_set::best_sets;
pub use law::BitModel;
pub(crate) use law::select_and_accept;
pub use process::Process;
pub(crate) use rule::grade_rule;
pub(crate) use run::Algorithm;
pub(crate) use work::Work;
