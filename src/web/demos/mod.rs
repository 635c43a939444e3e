//! The classroom demos' buttons and displays. Their mathematics is in [`crate::classroom`].

mod backup;
mod beat;
mod demo;
mod play;
mod watch;

pub use backup::backup;
pub use beat::beat;
pub use demo::{Answer, Demo, Gesture, experiment_link};
pub use play::play;
pub use watch::watch;
