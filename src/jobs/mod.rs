//! A computation as jobs with typed outputs, which any number of workers can share.
//!
//! Every worker builds the same [`Jobs`] from the same link, so a job's number and its inputs are all that it is sent.

mod list;
mod output;
mod schedule;
mod work;

pub(crate) use list::{JobSpec, Jobs, Priority};
pub(crate) use output::{Data, JobId, Outputs};
pub(crate) use schedule::Schedule;
pub(crate) use work::{Job, Update, Work};
