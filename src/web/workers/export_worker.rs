//! Files whose size grows with n. Each is written by a worker of its own, which ends and frees its memory.

use gloo_file::Blob;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Worker;

use super::message::{Command, Reply, decode};
use super::payload::Payload;
use super::spawn::spawn;
use crate::experiment::{Experiment, Run, Update};
use crate::export::{media_type, text_file};
use crate::link::Link;
use crate::web::browser::clock::now;

/// The page packs updates for this long at a time.
const TURN_MS: f64 = 8.0;

/// The file with this name, of the run that has had these updates. `None` if the worker fails.
pub(crate) async fn export(name: String, link: Link, updates: Vec<Update>) -> Option<Blob> {
    let (mut payloads, mut turn_end) = (Vec::new(), now() + TURN_MS);
    for update in updates {
        payloads.push(Payload::of(&update));
        if now() > turn_end {
            TimeoutFuture::new(0).await;
            turn_end = now() + TURN_MS;
        }
    }
    let worker = spawn()?;
    Command::Write { name, link: link.to_string(), updates: payloads }.send_to(&worker);
    let file = loop {
        match next_reply(&worker).await {
            Some(Reply::Listening) => {}
            Some(Reply::File(file)) => break file.dyn_into::<web_sys::Blob>().ok(),
            _ => break None,
        }
    };
    worker.terminate();
    file.map(Blob::from)
}

async fn next_reply(worker: &Worker) -> Option<Reply> {
    let event = Promise::new(&mut |resolve: Function, reject: Function| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
    });
    Some(decode(JsFuture::from(event).await.ok()?.unchecked_ref()))
}

/// In the worker: gathers the report again, and makes the file.
pub(crate) fn write(name: &str, link: &str, updates: Vec<Payload>) -> Option<Blob> {
    let link = Link::parse(link).ok()?;
    let mut run = Run::new(Experiment::read(&link).ok()?);
    updates.into_iter().for_each(|update| run.accept(update.open()));
    Some(Blob::new_with_options(&text_file(&run.report(), &link, name)?[..], Some(media_type(name))))
}
