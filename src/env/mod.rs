//! Environments: processes that give samples, and never their laws.

mod bits;
mod core;
mod counted;
mod evolution;
mod ga;
mod observation;
mod peak;
mod spaces;

pub use self::core::{Env, Evaluated, Offspring, Outcome};
pub use crate::mutation::Score;
pub use bits::BitsEnv;
pub use counted::{Environment, Protocol, Sample, Sampling};
pub use evolution::Evolution;
pub use ga::GaEnv;
pub use observation::ObservationMap;
pub use peak::{PeakEnv, landscape_of, observe, peak_spaces};
pub use spaces::{Action, Spaces, State};
