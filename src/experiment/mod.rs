//! From a link to a report.
//!
//! An [`Experiment`] is a checked link. A [`Run`] hands out its jobs and gathers their outputs into a [`Report`].
//! The page and the command line differ only in who works on the jobs.

pub mod bits;
mod controls;
mod editing;
pub mod learners;
pub mod peak;
mod read;
mod report;
mod run;
mod settings;
mod snapshot;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod threads;

pub use crate::jobs::{Job, Update, Work};
pub use bits::{PAPER, learning};
pub use controls::{all_settings, controls, parse_link, presets};
pub use editing::{Edit, Offers, edit, offers};
pub use read::{Experiment, InForce};
pub use report::{MAX_SAVED_BYTES, Report, Results};
pub use run::Run;
pub use settings::SEED;
pub use snapshot::{STEP, Snapshot};
