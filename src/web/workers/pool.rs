//! The page's workers: who holds which job, and what to do when one hangs or dies.

use std::collections::VecDeque;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, Worker};

use super::message::{Command, Notice, Order, RunId, Standing, decode, encode};
use super::parcel::Parcel;
use crate::experiment::{Job, Update};
use crate::web::clock::now;
use crate::web::dom::window;

const MOST_WORKERS: f64 = 8.0;
/// Workers beyond these start when there is work for them.
const EAGER_WORKERS: usize = 2;
/// A paused run starts no more jobs on a worker that holds this many of them.
const MOST_PARKED: usize = 32;
/// A worker that has not dropped a cancelled run by then is ended.
const CANCEL_MS: f64 = 80.0;

/// The runs that a worker's failure has ended, and a message that names the cause.
pub type Fault = (Vec<RunId>, String);

/// Called with a worker's place in the pool, and the message or error that came from it.
pub type Listener = fn(usize, &Event);

struct Assignment {
    run: RunId,
    ticket: u32,
    /// What the job was started with, in case another worker must start it afresh.
    link: String,
    job: Job,
    frames: u32,
    is_parked: bool,
}

struct Seat {
    worker: Option<Worker>,
    listener: Closure<dyn FnMut(Event)>,
    jobs: Vec<Assignment>,
    is_listening: bool,
    is_bloated: bool,
    /// When the worker must have answered a cancellation.
    deadline: Option<f64>,
}

pub struct Pool {
    seats: Vec<Seat>,
    /// Updates that have arrived, in order, until they are opened.
    inbox: VecDeque<(RunId, Parcel)>,
    last_ticket: u32,
}

impl Pool {
    pub fn new(listener: Listener) -> Self {
        let size = window().navigator().hardware_concurrency().clamp(1.0, MOST_WORKERS) as usize;
        let seat = |place| Seat {
            worker: None,
            listener: Closure::new(move |event| listener(place, &event)),
            jobs: Vec::new(),
            is_listening: false,
            is_bloated: false,
            deadline: None,
        };
        let mut seats: Vec<Seat> = (0..size).map(seat).collect();
        // A failure here comes back, and is reported, with the first job.
        seats.iter_mut().take(EAGER_WORKERS).for_each(|seat| drop(seat.worker()));
        Self { seats, inbox: VecDeque::new(), last_ticket: 0 }
    }

    /// The least busy worker that is not already at work for this run.
    pub fn vacancy(&self, run: RunId) -> Option<usize> {
        let is_free = |seat: &Seat| {
            let mut own = seat.jobs.iter().filter(|job| job.run == run);
            own.clone().count() < MOST_PARKED && own.all(|job| job.is_parked)
        };
        let load = |seat: &Seat| (seat.jobs.iter().filter(|job| !job.is_parked).count(), seat.jobs.len());
        let free = self.seats.iter().enumerate().filter(|(_, seat)| is_free(seat));
        free.min_by_key(|(_, seat)| load(seat)).map(|(place, _)| place)
    }

    pub fn start(
        &mut self,
        place: usize,
        run: RunId,
        link: &str,
        job: Job,
        frames: u32,
    ) -> Result<(), String> {
        self.last_ticket += 1;
        let (seat, ticket) = (&mut self.seats[place], self.last_ticket);
        let mut assignment = Assignment { run, ticket, link: link.to_owned(), job, frames, is_parked: false };
        assignment.send_to(&seat.worker()?);
        seat.jobs.push(assignment);
        Ok(())
    }

    /// Whether any of the run's jobs is being worked on, as opposed to parked.
    pub fn is_working(&self, run: RunId) -> bool {
        self.seats.iter().flat_map(|seat| &seat.jobs).any(|job| job.run == run && !job.is_parked)
    }

    /// Passes a command to every worker that holds a job of the run.
    pub fn tell(&mut self, run: RunId, command: Command) {
        let (wakes, cancels) = (matches!(command, Command::Allow(_)), matches!(command, Command::Cancel));
        let order = encode(&Order { run, command });
        for seat in self.seats.iter_mut().filter(|seat| seat.jobs.iter().any(|job| job.run == run)) {
            seat.worker.iter().for_each(|worker| worker.post_message(&order).unwrap_throw());
            if cancels {
                seat.jobs.retain(|job| job.run != run);
                seat.deadline = seat.deadline.or(seat.is_listening.then(|| now() + CANCEL_MS));
            } else if wakes {
                seat.jobs.iter_mut().filter(|job| job.run == run).for_each(|job| job.is_parked = false);
            }
        }
    }

    /// Takes in a worker's message or error. News waits for [`Pool::next_update`].
    pub fn receive(&mut self, place: usize, event: &Event) -> Option<Fault> {
        let seat = &mut self.seats[place];
        if event.type_() != "message" {
            // Left alone, the error would go on to be reported as the page's own.
            event.prevent_default();
            let cause = event.dyn_ref().map(ErrorEvent::message);
            return Some(seat.fail(&match cause {
                Some(cause) if seat.is_listening => format!("perhaps for lack of memory ({cause})"),
                _ => "because it could not be loaded".to_owned(),
            }));
        }
        match decode(event) {
            Notice::Listening => {
                (seat.is_listening, seat.deadline) = (true, None);
                None
            }
            Notice::File(_) => None,
            Notice::Panic(cause) => Some(seat.fail(&format!("through a bug ({cause})"))),
            Notice::News(ticket, standing, update) => {
                let index = seat.jobs.iter().position(|job| job.ticket == ticket)?;
                let run = seat.jobs[index].run;
                seat.jobs[index].is_parked = standing == Standing::Parked;
                if matches!(standing, Standing::Done | Standing::DoneAndBloated) {
                    seat.jobs.remove(index);
                }
                seat.is_bloated |= standing == Standing::DoneAndBloated;
                self.inbox.push_back((run, update));
                None
            }
        }
    }

    /// The oldest update, unless it cannot be opened by `deadline`.
    pub fn next_update(&mut self, deadline: f64) -> Option<(RunId, Update)> {
        (now() < deadline).then(|| self.inbox.pop_front())?.map(|(run, parcel)| (run, parcel.open()))
    }

    /// Replaces workers that hang, or that sit idle on much memory. Returns when to look again.
    pub fn maintain(&mut self) -> Option<f64> {
        for seat in &mut self.seats {
            let hangs = seat.deadline.is_some_and(|deadline| now() >= deadline);
            if hangs || (seat.is_bloated && seat.jobs.is_empty()) {
                seat.dismiss();
                let Ok(worker) = seat.worker() else { continue };
                for job in &mut seat.jobs {
                    job.send_to(&worker);
                }
            }
        }
        let unopened = (!self.inbox.is_empty()).then(now);
        self.seats.iter().filter_map(|seat| seat.deadline).chain(unopened).reduce(f64::min)
    }
}

impl Assignment {
    fn send_to(&mut self, worker: &Worker) {
        let parcel = Parcel::of(&self.job);
        let moved: Array = parcel.buffers().collect();
        let command = Command::Start(self.ticket, self.link.clone(), parcel, self.frames);
        worker.post_message_with_transfer(&encode(&Order { run: self.run, command }), &moved).unwrap_throw();
        self.is_parked = false;
    }
}

impl Seat {
    /// The seat's worker, started if need be.
    fn worker(&mut self) -> Result<Worker, String> {
        if let Some(worker) = &self.worker {
            return Ok(worker.clone());
        }
        let worker = super::spawn::spawn().ok_or_else(|| fault("because it could not be loaded"))?;
        worker.set_onmessage(Some(self.listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(self.listener.as_ref().unchecked_ref()));
        Ok(self.worker.insert(worker).clone())
    }

    fn dismiss(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.set_onmessage(None);
            worker.terminate();
            worker.set_onerror(Some(&silence()));
        }
        (self.is_listening, self.is_bloated, self.deadline) = (false, false, None);
    }

    fn fail(&mut self, cause: &str) -> Fault {
        self.dismiss();
        (self.jobs.drain(..).map(|job| job.run).collect(), fault(cause))
    }
}

/// Swallows the traps that follow a panic, which has been reported already.
fn silence() -> js_sys::Function {
    Closure::<dyn FnMut(Event)>::new(|event: Event| event.prevent_default()).into_js_value().unchecked_into()
}

fn fault(cause: &str) -> String {
    format!("A worker stopped, {cause}. Your settings are kept: change one, or run again.")
}
