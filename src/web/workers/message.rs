//! What the page and its workers say to each other.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::parcel::Parcel;

/// Names one run of one experiment. An id is never used again, so a stale result finds no owner.
pub type RunId = u32;

/// A number of frames that never runs out.
pub const UNLIMITED: u32 = u32::MAX;

/// From the page to a worker.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub run: RunId,
    pub command: Command,
}

#[derive(Serialize, Deserialize)]
pub enum Command {
    /// Take on the job with this ticket, of this link, and park it after this many frames.
    Start(u32, String, Parcel, u32),
    /// Let every job of the run go this many frames further.
    Allow(u32),
    /// Park every job of the run at its next frame.
    Pause,
    Cancel,
    /// Write the file with this name, from this link and the latest update of each of its jobs.
    Write(String, String, Vec<Parcel>),
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// The worker has started, or has dropped a run as it was told to.
    Listening,
    /// A job's ticket, how it stands, and its update.
    News(u32, Standing, Parcel),
    /// The file that was asked for, as a `Blob`.
    File(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue),
    Panic(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Working,
    Parked,
    Done,
    /// Done, in a worker whose memory has grown large. Only ending the worker gives it back.
    DoneAndBloated,
}

pub fn encode<T: Serialize>(message: &T) -> JsValue {
    serde_wasm_bindgen::to_value(message).ok().expect_throw("messages are plain data")
}

pub fn decode<T: DeserializeOwned>(event: &web_sys::Event) -> T {
    let data = event.unchecked_ref::<web_sys::MessageEvent>().data();
    serde_wasm_bindgen::from_value(data).ok().expect_throw("both sides are one program")
}
