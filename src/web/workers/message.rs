//! What the page and its workers say to each other.

use js_sys::Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use super::payload::Payload;

/// Names one run of one experiment. An id is never used again, so a stale result finds no owner.
pub(crate) type RunId = u32;

/// From the page to a worker.
#[derive(Serialize, Deserialize)]
pub(crate) enum Command {
    /// Take on a job of the experiment with this link.
    Start {
        run: RunId,
        ticket: u32,
        link: String,
        job: Payload,
    },
    SetPaused(RunId, bool),
    Cancel(RunId),
    /// Write the file with this name, from a link and the latest update of each of its jobs.
    Write {
        name: String,
        link: String,
        updates: Vec<Payload>,
    },
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    /// The worker has started, or has dropped a run as it was told to.
    Listening,
    Update {
        ticket: u32,
        status: JobStatus,
        update: Payload,
    },
    /// The file that was asked for, as a `Blob`.
    File(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue),
    Panic(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum JobStatus {
    Working,
    Done,
    /// Done, in a worker whose memory has grown large. Only ending the worker gives it back.
    DoneAndBloated,
}

impl Command {
    pub(crate) fn send_to(&self, worker: &Worker) {
        let moved = match self {
            Self::Start { job, .. } => Array::of1(&job.buffer()),
            Self::Write { updates, .. } => updates.iter().map(Payload::buffer).collect(),
            Self::SetPaused(..) | Self::Cancel(_) => Array::new(),
        };
        worker.post_message_with_transfer(&encode(self), &moved).unwrap_throw();
    }
}

pub(crate) fn encode<T: Serialize>(message: &T) -> JsValue {
    serde_wasm_bindgen::to_value(message).ok().expect_throw("messages are plain data")
}

pub(crate) fn decode<T: DeserializeOwned>(event: &web_sys::Event) -> T {
    let data = event.unchecked_ref::<web_sys::MessageEvent>().data();
    serde_wasm_bindgen::from_value(data).ok().expect_throw("both sides are one program")
}
