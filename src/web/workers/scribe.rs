//! Files whose size grows with n. Each is written by a worker of its own, which ends and frees its memory.

use wasm_bindgen::prelude::*;
use web_sys::{Blob, Event};

use super::message::{Command, Notice, Order, decode, encode};
use super::parcel::Parcel;
use crate::experiment::{Experiment, Run, Update};
use crate::export;
use crate::link::Link;
use crate::web::clock::{after, now};
use crate::web::files;

/// The page packs updates for this long at a time.
const TURN_MS: f64 = 8.0;

type Receiver = Box<dyn Fn(Option<Blob>)>;

/// Has a file of the run written, and passes it to `next`, unless the worker fails.
pub fn commission(name: String, link: &Link, run: &Run, next: Receiver) {
    let link = link.to_string();
    pack(run.updates().to_vec(), Vec::new(), Box::new(|parcels| send(name, link, parcels, next)));
}

fn pack(mut updates: Vec<Update>, mut parcels: Vec<Parcel>, next: Box<dyn FnOnce(Vec<Parcel>)>) {
    let end = now() + TURN_MS;
    while let Some(update) = updates.pop() {
        parcels.push(Parcel::of(&update));
        if now() > end {
            return after(0.0, move || pack(updates, parcels, next));
        }
    }
    next(parcels);
}

fn send(name: String, link: String, parcels: Vec<Parcel>, next: Receiver) {
    let Some(worker) = super::spawn::spawn() else { return next(None) };
    let moved: js_sys::Array = parcels.iter().flat_map(Parcel::buffers).collect();
    let order = Order { run: 0, command: Command::Write(name, link, parcels) };
    worker.post_message_with_transfer(&encode(&order), &moved).unwrap_throw();
    let same_worker = worker.clone();
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        event.prevent_default();
        match (event.type_() == "message").then(|| decode(&event)) {
            Some(Notice::Listening) => return,
            Some(Notice::File(file)) => next(file.dyn_into().ok()),
            _ => next(None),
        }
        same_worker.set_onmessage(None);
        same_worker.terminate();
    });
    let listener = listener.into_js_value();
    worker.set_onmessage(Some(listener.unchecked_ref()));
    worker.set_onerror(Some(listener.unchecked_ref()));
}

/// In the worker: gathers the report again, and makes the file.
pub fn write(name: &str, link: &str, updates: Vec<Parcel>) -> JsValue {
    let file = || {
        let link = Link::parse(link).ok()?;
        let mut run = Run::new(Experiment::read(&link).ok()?);
        updates.into_iter().for_each(|update| run.accept(update.open()));
        export::text_file(&run.report(), &link, name)
    };
    file().map_or(JsValue::NULL, |bytes| files::blob(&bytes).into())
}
