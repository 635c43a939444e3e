//! Files whose size grows with n. Each is written by a worker of its own, which ends and frees its memory.

use wasm_bindgen::prelude::*;
use web_sys::{Blob, Event};

use super::message::{Command, Notice, Order, Parcel, decode, encode};
use crate::experiment::{Experiment, Run, Update};
use crate::export;
use crate::link::Link;
use crate::web::{code, files};

/// Has a file of the run written, and passes it to `next`, unless the worker fails.
pub fn commission(name: &str, link: &Link, run: &Run, next: impl Fn(Option<Blob>) + 'static) {
    let Some(worker) = code::start_worker() else { return next(None) };
    let updates = Parcel::of(run.updates());
    let moved = js_sys::Array::of1(&updates.0.buffer());
    let command = Command::Write(name.to_owned(), link.to_string(), updates);
    worker.post_message_with_transfer(&encode(&Order { run: 0, command }), &moved).unwrap_throw();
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
#[inline(never)]
pub fn write(name: &str, link: &str, updates: &Parcel) -> JsValue {
    let file = || {
        let link = Link::parse(link).ok()?;
        let mut run = Run::new(Experiment::read(&link).ok()?);
        updates.open::<Vec<Update>>().into_iter().for_each(|update| run.accept(update));
        export::text_file(&run.report(), &link, name)
    };
    file().map_or(JsValue::NULL, |bytes| files::blob(&bytes).into())
}
