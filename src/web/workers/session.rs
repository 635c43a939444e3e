//! One run of an experiment on the pool.

use std::sync::atomic::{AtomicU32, Ordering};

use super::message::RunId;
use super::pool::Pool;
use crate::experiment::{Experiment, Run};
use crate::web::browser::clock::now;

pub(crate) struct Session {
    pub id: RunId,
    pub run: Run,
    link: String,
    /// Until then, only the jobs of the first picture are handed out.
    leading_only_until: f64,
    is_paused: bool,
}

impl Session {
    pub(crate) fn new(experiment: Experiment, leading_only_until: f64) -> Self {
        static LAST: AtomicU32 = AtomicU32::new(0);
        let (id, link) = (LAST.fetch_add(1, Ordering::Relaxed), experiment.link().to_string());
        Self { id, run: Run::new(experiment), link, leading_only_until, is_paused: false }
    }

    /// Hands out the jobs for which there is room. Returns when to come back.
    pub(crate) fn hand_out_jobs(&mut self, pool: &mut Pool) -> Result<Option<f64>, String> {
        let is_early = now() < self.leading_only_until;
        while !self.is_paused
            && (!is_early || self.run.has_leading_job())
            && let Some(slot) = pool.vacancy(self.id)
            && let Some(job) = self.run.next_job()
        {
            pool.start(slot, self.id, &self.link, job)?;
        }
        Ok(is_early.then_some(self.leading_only_until))
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn set_paused(&mut self, pool: &mut Pool, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            pool.set_paused(self.id, is_paused);
        }
    }

    /// Drops any jobs that are left, and returns what has been found.
    pub(crate) fn end(self, pool: &mut Pool) -> Run {
        pool.cancel(self.id);
        self.run
    }
}
