//! One run of an experiment on the pool, at full speed or at a pace that can be watched.

use std::sync::atomic::{AtomicU32, Ordering};

use super::message::{Command, RunId, UNLIMITED};
use super::pool::Pool;
use crate::experiment::{Experiment, Run};
use crate::web::clock::now;

/// While a run plays, its jobs are allowed more frames this often.
const BEAT_MS: f64 = 90.0;
/// A beat's frames grow by one for every so many shown, so that thousands of sweeps take seconds.
const QUICKENING: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tempo {
    Full,
    Playing,
    Paused,
}

pub struct Session {
    pub id: RunId,
    pub run: Run,
    pub tempo: Tempo,
    /// Until then, only the leading jobs are handed out.
    pub hold_until: f64,
    link: String,
    frames_shown: u32,
    next_beat: f64,
}

impl Session {
    /// `link` is the text from which the experiment was read, for the workers to read too.
    pub fn new(experiment: Experiment, link: String, tempo: Tempo) -> Self {
        static LAST: AtomicU32 = AtomicU32::new(0);
        let id = LAST.fetch_add(1, Ordering::Relaxed);
        Self {
            id,
            run: Run::new(experiment),
            tempo,
            hold_until: 0.0,
            link,
            frames_shown: 0,
            next_beat: now() + BEAT_MS,
        }
    }

    /// Hands out the jobs for which there is room, and keeps the beat. Returns when to come back.
    pub fn drive(&mut self, pool: &mut Pool) -> Result<Option<f64>, String> {
        let frames = if self.tempo == Tempo::Full { UNLIMITED } else { 1 };
        let is_held = now() < self.hold_until;
        while let Some(place) = pool.vacancy(self.id).filter(|_| !is_held || self.run.has_leading_job()) {
            let Some(job) = self.run.next_job() else { break };
            pool.start(place, self.id, &self.link, job, frames)?;
        }
        if self.tempo == Tempo::Playing && now() >= self.next_beat {
            self.allow(pool, 1 + self.frames_shown / QUICKENING);
            self.next_beat = now() + BEAT_MS;
        }
        Ok(is_held.then_some(self.hold_until).or((self.tempo == Tempo::Playing).then_some(self.next_beat)))
    }

    pub fn set_tempo(&mut self, pool: &mut Pool, tempo: Tempo) {
        self.tempo = tempo;
        pool.tell(self.id, if tempo == Tempo::Full { Command::Allow(UNLIMITED) } else { Command::Pause });
    }

    pub fn step(&mut self, pool: &mut Pool) {
        self.tempo = Tempo::Paused;
        self.allow(pool, 1);
    }

    fn allow(&mut self, pool: &mut Pool, frames: u32) {
        self.frames_shown = self.frames_shown.saturating_add(frames);
        pool.tell(self.id, Command::Allow(frames));
    }

    /// Drops any jobs that are left, and returns what has been found.
    pub fn end(self, pool: &mut Pool) -> Run {
        pool.tell(self.id, Command::Cancel);
        self.run
    }
}
