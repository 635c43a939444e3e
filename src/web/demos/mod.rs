//! The classroom demos' buttons and displays. Their mathematics is in [`crate::classroom`].

mod backup;
mod beat;
mod demo;
mod play;
mod watch;

pub(crate) use backup::backup;
pub(crate) use beat::beat;
pub(crate) use demo::{Answer, Demo, Gesture, experiment_link};
pub(crate) use play::play;
pub(crate) use watch::watch;
