//! Runs an experiment on this machine's threads.

use super::{Experiment, Job, Report, Run, Update};
use crate::link::LinkError;
use crate::support::task::Pace;
use std::num::NonZeroUsize;
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

const NEWS_INTERVAL: Duration = Duration::from_millis(250);
/// Some steps take under a microsecond, so the clock is read only this often.
const STEPS_PER_GLANCE: usize = 16;

impl Experiment {
    /// Runs every job, on all cores.
    pub fn run(&self) -> Result<Report, LinkError> {
        self.run_on(None, |_| {})
    }

    /// Runs every job and tells `on_progress` the share done. The result is the same for any number of threads.
    pub fn run_on(
        &self,
        threads: Option<NonZeroUsize>,
        mut on_progress: impl FnMut(f64),
    ) -> Result<Report, LinkError> {
        let threads = threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let mut run = Run::new(self.clone());
        thread::scope(|scope| {
            // Dropping the receiver, as a refusal or a panic does, stops the jobs still under way.
            let (sender, receiver) = channel();
            let mut busy = 0;
            while !run.is_done() {
                while let Some(job) = (busy < threads).then(|| run.next_job()).flatten() {
                    let leaving = Leaving(sender.clone());
                    scope.spawn(move || self.work_on(job, &leaving));
                    busy += 1;
                }
                match receiver.recv() {
                    Ok(News::Update(update)) => run.accept(*update),
                    Ok(News::Left) => busy -= 1,
                    Ok(News::Panicked) | Err(_) => break,
                }
                on_progress(run.progress());
            }
        });
        run.refusal().cloned().map_or_else(|| Ok(run.report()), Err)
    }

    fn work_on(&self, job: Job, Leaving(sender): &Leaving) {
        let (mut work, mut last_news) = (self.start(job), Instant::now());
        loop {
            let is_done = (0..STEPS_PER_GLANCE).any(|_| work.advance() == Pace::Done);
            if is_done || last_news.elapsed() > NEWS_INTERVAL {
                if sender.send(News::Update(Box::new(work.update()))).is_err() || is_done {
                    return;
                }
                last_news = Instant::now();
            }
        }
    }
}

enum News {
    Update(Box<Update>),
    Left,
    Panicked,
}

/// Tells the run that a thread has ended, even by a panic, so that it never waits in vain.
struct Leaving(Sender<News>);

impl Drop for Leaving {
    fn drop(&mut self) {
        // If nobody listens any more, nobody waits.
        self.0.send(if thread::panicking() { News::Panicked } else { News::Left }).ok();
    }
}
