//! Starting a worker.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use web_sys::{Event, Worker};

thread_local! {
    static SCRIPT_URL: OnceCell<String> = const { OnceCell::new() };
    /// Left alone, a worker's error would go on to be reported as the page's own.
    static KEEP_ERROR: Closure<dyn Fn(Event)> = Closure::new(|error: Event| error.prevent_default());
}

/// Says where a worker's script is. www/boot.js makes it.
pub(crate) fn set_script_url(url: String) {
    SCRIPT_URL.with(|known| drop(known.set(url)));
}

/// A new worker that runs the page's own compiled module. Commands may follow at once: they queue behind it.
pub(crate) fn spawn() -> Option<Worker> {
    let worker = SCRIPT_URL.with(|url| Worker::new(url.get()?).ok())?;
    KEEP_ERROR
        .with(|keep| worker.add_event_listener_with_callback("error", keep.as_ref().unchecked_ref()))
        .ok()?;
    worker.post_message(&wasm_bindgen::module()).ok()?;
    Some(worker)
}
