//! The (1+λ) EA: the fittest of λ offspring replaces its parent if selection accepts it.

mod automatic;
mod law;
mod process;
mod run;
mod work;

pub use automatic::automatic_actions;
pub use law::{BitModel, select_and_accept};
pub use process::Process;
pub use run::Algorithm;
pub use work::Work;
