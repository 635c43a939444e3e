//! The learners that a link lists, on any problem.

mod hyperparameters;
mod label;
mod network;
pub(crate) mod settings;
mod spec;

pub(crate) use hyperparameters::{read_hyperparameters, read_number, word_and_count};
pub(crate) use spec::{Family, LearnerList, LearnerSpec, UPDATE_WORK, check_work, choices};
