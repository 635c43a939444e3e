//! Inside a worker: runs its jobs in turns, a few milliseconds at a time, and listens in between.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessagePort};

use super::export_worker;
use super::message::{Command, JobStatus, Reply, RunId, decode, encode};
use super::payload::Payload;
use crate::experiment::{Experiment, Work};
use crate::support::task::StepStatus;
use crate::web::browser::clock::now;
use crate::web::browser::dom::listen;

/// A turn lengthens with the job's age: a short job is soon overtaken by the next, and a long one loses less.
const TURN_MS: (f64, f64) = (8.0, 20.0);
const TURN_SHARE: f64 = 4.0;
const UPDATE_EVERY_MS: f64 = 100.0;
/// Updates take at most about one part in this many of a job's time.
const UPDATE_SHARE: f64 = 30.0;
const BLOATED_BYTES: usize = 48 << 20;

struct ActiveJob {
    run: RunId,
    ticket: u32,
    work: Work,
    is_paused: bool,
    started: f64,
    update_due: f64,
}

struct WorkerState {
    jobs: VecDeque<ActiveJob>,
    /// The last experiment read, since the jobs of a run come one after another.
    experiment: Option<(RunId, Experiment)>,
    /// A message to itself gives the worker its next turn, without the delay of a timer.
    wake: MessagePort,
    is_waking: bool,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) {
    let moved =
        if let Reply::Update { update, .. } = reply { Array::of1(&update.buffer()) } else { Array::new() };
    scope().post_message_with_transfer(&encode(reply), &moved).unwrap_throw();
}

/// Serves the page's commands from now on.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Reply::Panic(panic.to_string()))));
    let channel = MessageChannel::new().unwrap_throw();
    let state =
        WorkerState { jobs: VecDeque::new(), experiment: None, wake: channel.port2(), is_waking: false };
    let state = Rc::new(RefCell::new(state));
    let same_state = state.clone();
    listen(&scope(), &["message"], move |event| state.borrow_mut().obey(decode(event)));
    listen(&channel.port1(), &["message"], move |_| same_state.borrow_mut().take_turn());
    channel.port1().start();
    post(&Reply::Listening);
}

impl WorkerState {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Start { run, ticket, link, job } => {
                let known = self.experiment.take().filter(|known| known.0 == run);
                let read =
                    || (run, Experiment::parse(&link).ok().expect_throw("the page has read this link"));
                let (_, experiment) = self.experiment.insert(known.unwrap_or_else(read));
                let (work, started) = (experiment.start(job.open()), now());
                let update_due = started + UPDATE_EVERY_MS;
                self.jobs.push_front(ActiveJob { run, ticket, work, is_paused: false, started, update_due });
            }
            Command::SetPaused(run, is_paused) => {
                self.jobs.iter_mut().filter(|job| job.run == run).for_each(|job| job.is_paused = is_paused);
            }
            Command::Cancel(run) => {
                self.jobs.retain(|job| job.run != run);
                post(&Reply::Listening);
                // More commands may be queued behind this one, and overtake each other.
                self.wake_up();
            }
            Command::Write { name, link, updates } => {
                post(&Reply::File(export_worker::write(&name, &link, updates).into()));
            }
        }
        if !self.is_waking {
            self.take_turn();
        }
    }

    /// Asks for a turn after the commands that have arrived.
    fn wake_up(&mut self) {
        if !std::mem::replace(&mut self.is_waking, true) {
            self.wake.post_message(&JsValue::NULL).unwrap_throw();
        }
    }

    fn take_turn(&mut self) {
        self.is_waking = false;
        let next = self.jobs.iter().position(|job| !job.is_paused);
        if let Some(mut job) = next.and_then(|index| self.jobs.remove(index)) {
            let status = job.advance();
            job.report(status);
            if status == JobStatus::Working {
                self.jobs.push_back(job);
            }
        }
        if self.jobs.iter().any(|job| !job.is_paused) {
            self.wake_up();
        }
    }
}

impl ActiveJob {
    fn advance(&mut self) -> JobStatus {
        let start = now();
        let end = start + ((start - self.started) / TURN_SHARE).clamp(TURN_MS.0, TURN_MS.1);
        while self.work.advance() != StepStatus::Done {
            if now() >= end {
                return JobStatus::Working;
            }
        }
        if memory_bytes() > BLOATED_BYTES { JobStatus::DoneAndBloated } else { JobStatus::Done }
    }

    fn report(&mut self, status: JobStatus) {
        let start = now();
        if status != JobStatus::Working || start >= self.update_due {
            post(&Reply::Update { ticket: self.ticket, status, update: Payload::of(&self.work.update()) });
            self.update_due = now() + UPDATE_EVERY_MS.max(UPDATE_SHARE * (now() - start));
        }
    }
}

fn memory_bytes() -> usize {
    let memory: js_sys::WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    memory.buffer().unchecked_into::<js_sys::ArrayBuffer>().byte_length() as usize
}
