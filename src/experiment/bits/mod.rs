//! Experiments on bit strings: exact policies, learners, simulated runs and further analyses.

pub mod analyses;
mod controls;
mod cost;
pub mod ga;
mod iteration;
mod json;
pub mod learning;
mod model;
mod planner;
mod policy;
mod presets;
mod report;
mod rule;
pub mod settings;
mod setup;
mod simulation;
mod study;
mod view;

pub use analyses::Analysis;
pub use controls::groups;
pub use json::BitsJson;
pub use policy::Source;
pub use presets::{PAPER, PRESETS};
pub use report::{BEST_ON_GRID, BitsReport, PolicyResult};
pub use setup::{Setup, describe_selection};
pub use study::BitsStudy;
pub use view::View;
