//! Inside a worker: runs its jobs in turns, a few milliseconds at a time, and listens in between.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessagePort};

use super::message::{Command, Notice, Order, RunId, Standing, UNLIMITED, decode, encode};
use super::parcel::Parcel;
use super::scribe;
use crate::experiment::{Experiment, Work};
use crate::support::task::Pace;
use crate::web::clock::now;
use crate::web::dom::listen;

/// A turn lengthens with the job's age: a short job is soon overtaken by the next, and a long one loses less.
const TURN_MS: (f64, f64) = (8.0, 20.0);
const TURN_SHARE: f64 = 4.0;
const NEWS_EVERY_MS: f64 = 100.0;
/// News takes at most about one part in this many of a job's time.
const NEWS_SHARE: f64 = 30.0;
const BLOATED_BYTES: usize = 48 << 20;

struct Held {
    run: RunId,
    ticket: u32,
    work: Work,
    /// Frames until the job is parked.
    frames: u32,
    started: f64,
    news_due: f64,
}

struct Desk {
    jobs: VecDeque<Held>,
    /// The last experiment read, since the jobs of a run come one after another.
    experiment: Option<(RunId, Experiment)>,
    /// A message to itself gives the worker its next turn, without the delay of a timer.
    wake: MessagePort,
    is_waking: bool,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(notice: &Notice) {
    let moved =
        if let Notice::News(_, _, parcel) = notice { parcel.buffers().collect() } else { Array::new() };
    scope().post_message_with_transfer(&encode(notice), &moved).unwrap_throw();
}

/// Serves the page's orders from now on.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Notice::Panic(panic.to_string()))));
    let channel = MessageChannel::new().unwrap_throw();
    let desk = Desk { jobs: VecDeque::new(), experiment: None, wake: channel.port2(), is_waking: false };
    let desk = Rc::new(RefCell::new(desk));
    let same_desk = desk.clone();
    listen(&scope(), "message", move |event| desk.borrow_mut().obey(decode(&event)));
    listen(&channel.port1(), "message", move |_| same_desk.borrow_mut().take_turn());
    channel.port1().start();
    post(&Notice::Listening);
}

impl Desk {
    fn obey(&mut self, Order { run, command }: Order) {
        let of_run = self.jobs.iter_mut().filter(|job| job.run == run);
        match command {
            Command::Start(ticket, link, job, frames) => {
                let known = self.experiment.take().filter(|known| known.0 == run);
                let read =
                    || (run, Experiment::parse(&link).ok().expect_throw("the page has read this link"));
                let (_, experiment) = self.experiment.insert(known.unwrap_or_else(read));
                let work = experiment.start(job.open());
                let started = now();
                let frames = if work.is_watched() { frames } else { UNLIMITED };
                self.jobs.push_front(Held {
                    run,
                    ticket,
                    work,
                    frames,
                    started,
                    news_due: started + NEWS_EVERY_MS,
                });
            }
            Command::Allow(frames) => {
                of_run.filter(|job| job.work.is_watched()).for_each(|job| job.frames = frames)
            }
            Command::Pause => {
                of_run.filter(|job| job.work.is_watched()).for_each(|job| job.frames = job.frames.min(1))
            }
            Command::Cancel => {
                self.jobs.retain(|job| job.run != run);
                post(&Notice::Listening);
                // More orders may be queued behind this one, and overtake each other.
                self.wake_up();
            }
            Command::Write(name, link, updates) => post(&Notice::File(scribe::write(&name, &link, updates))),
        }
        if !self.is_waking {
            self.take_turn();
        }
    }

    /// Asks for a turn after the orders that have arrived.
    fn wake_up(&mut self) {
        if !std::mem::replace(&mut self.is_waking, true) {
            self.wake.post_message(&JsValue::NULL).unwrap_throw();
        }
    }

    fn take_turn(&mut self) {
        self.is_waking = false;
        let next = self.jobs.iter().position(|job| job.frames > 0);
        if let Some(mut job) = next.and_then(|index| self.jobs.remove(index)) {
            let standing = job.advance();
            job.tell(standing);
            if matches!(standing, Standing::Working | Standing::Parked) {
                self.jobs.push_back(job);
            }
        }
        if self.jobs.iter().any(|job| job.frames > 0) {
            self.wake_up();
        }
    }
}

impl Held {
    fn advance(&mut self) -> Standing {
        let start = now();
        let end = start + ((start - self.started) / TURN_SHARE).clamp(TURN_MS.0, TURN_MS.1);
        loop {
            match self.work.advance() {
                Pace::Done if memory_bytes() > BLOATED_BYTES => return Standing::DoneAndBloated,
                Pace::Done => return Standing::Done,
                Pace::Frame if self.frames != UNLIMITED => self.frames -= 1,
                Pace::Frame | Pace::Working => {}
            }
            if self.frames == 0 {
                return Standing::Parked;
            } else if now() >= end {
                return Standing::Working;
            }
        }
    }

    fn tell(&mut self, standing: Standing) {
        let start = now();
        if standing != Standing::Working || start >= self.news_due {
            post(&Notice::News(self.ticket, standing, Parcel::of(&self.work.update())));
            self.news_due = now() + NEWS_EVERY_MS.max(NEWS_SHARE * (now() - start));
        }
    }
}

fn memory_bytes() -> usize {
    core::arch::wasm32::memory_size::<0>() << 16
}
