//! Experiments on the moving peak: the optimum, repeats of each learner, and a sweep over θb.

mod close_up;
mod learner;
mod report;
mod runs;
pub(crate) mod settings;
mod study;

pub(crate) use close_up::CloseUp;
pub(crate) use report::{PeakReport, PeakResult};
pub(crate) use settings::{PRESETS, groups};
pub(crate) use study::PeakStudy;
