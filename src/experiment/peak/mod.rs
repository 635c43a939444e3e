//! Experiments on the moving peak: the optimum, repeats of each learner, and a sweep over θb.

mod close_up;
mod learner;
mod report;
mod runs;
pub mod settings;
mod study;

pub use close_up::CloseUp;
pub use report::{PeakReport, PeakResult};
pub use settings::{PRESETS, groups};
pub use study::PeakStudy;
