//! The (1+λ) EA: the fittest of λ offspring replaces its parent if it is strictly fitter.

mod automatic;
mod law;
mod process;
mod run;
mod work;

pub use automatic::automatic_actions;
pub use law::BitModel;
pub use process::Process;
pub use run::Algorithm;
pub use work::Work;
