//! Starting a worker.

use std::cell::OnceCell;

use web_sys::Worker;

thread_local! {
    static SCRIPT_URL: OnceCell<String> = const { OnceCell::new() };
}

/// Says where a worker's script is. www/boot.js makes it.
pub fn set_script_url(url: String) {
    SCRIPT_URL.with(|known| drop(known.set(url)));
}

/// A new worker that runs the page's own compiled module. Orders may follow at once: they queue behind it.
pub fn spawn() -> Option<Worker> {
    let worker = SCRIPT_URL.with(|url| Worker::new(url.get()?).ok())?;
    worker.post_message(&wasm_bindgen::module()).ok()?;
    Some(worker)
}
