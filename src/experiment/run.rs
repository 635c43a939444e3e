//! An experiment under way.

use std::ops::{Deref, DerefMut};

use super::read::Experiment;
use super::report::Report;
use crate::jobs::Schedule;

/// The [`Schedule`] of an experiment's jobs, and the report that their outputs add up to.
pub(crate) struct Run {
    experiment: Experiment,
    schedule: Schedule,
}

impl Run {
    pub(crate) fn new(experiment: Experiment) -> Self {
        Self { schedule: experiment.schedule(), experiment }
    }

    /// What is known so far.
    pub(crate) fn report(&self) -> Report {
        self.experiment.report(&self.schedule)
    }
}

impl Deref for Run {
    type Target = Schedule;

    fn deref(&self) -> &Schedule {
        &self.schedule
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Schedule {
        &mut self.schedule
    }
}
