//! Time, in the page and in workers alike.

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page or worker started.
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;

    #[wasm_bindgen(js_namespace = performance, js_name = measure)]
    fn measure_with(name: &str, options: &JsValue);
}

/// Adds a User Timing measure from `start` until now.
pub(crate) fn measure(name: &str, start: f64) {
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"start".into(), &start.into()).unwrap_throw();
    measure_with(name, &options);
}

/// Calls one function at the earliest time that has been asked for.
pub(crate) struct Alarm {
    handler: fn(),
    /// The timeout, and when it is due.
    pending: Option<(Timeout, f64)>,
}

impl Alarm {
    pub(crate) fn new(handler: fn()) -> Self {
        Self { handler, pending: None }
    }

    pub(crate) fn ring_by(&mut self, time: f64) {
        if self.pending.as_ref().is_none_or(|(_, due)| time < *due) {
            self.pending = Some((Timeout::new((time - now()).ceil() as u32, self.handler), time));
        }
    }

    /// Forgets the pending call. The handler must do this first.
    pub(crate) fn silence(&mut self) {
        self.pending = None;
    }
}
