//! Environments: processes that give samples, and never their laws.

mod bits;
mod core;
mod counted;
mod evolution;
mod ga;
mod observation;
mod peak;
mod spaces;

pub(crate) use self::core::{Env, Evaluated};
pub use self::core::{Offspring, Outcome};
pub(crate) use crate::mutation::Score;
pub(crate) use bits::BitsEnv;
pub use counted::{Environment, Sample};
pub(crate) use counted::{Protocol, Sampling};
pub(crate) use evolution::Evolution;
pub(crate) use ga::GaEnv;
pub(crate) use observation::ObservationMap;
pub(crate) use peak::{PeakEnv, landscape_of, observe, peak_spaces};
pub use spaces::{Action, Spaces, State};
