//! Time, in the page and in workers alike.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page or worker started.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_namespace = performance, js_name = measure)]
    fn measure_with(name: &str, options: &JsValue);

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(handler: &JsValue, milliseconds: f64) -> i32;

    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(id: i32);
}

/// Adds a User Timing measure from `start` until now.
pub fn measure(name: &str, start: f64) {
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"start".into(), &start.into()).unwrap_throw();
    measure_with(name, &options);
}

/// Calls one function at the earliest time that has been asked for.
pub struct Alarm {
    handler: Closure<dyn FnMut()>,
    /// The timeout's id, and when it is due.
    pending: Option<(i32, f64)>,
}

impl Alarm {
    pub fn new(handler: fn()) -> Self {
        Self { handler: Closure::new(handler), pending: None }
    }

    pub fn ring_by(&mut self, time: f64) {
        if self.pending.is_none_or(|(_, due)| time < due) {
            self.silence();
            self.pending = Some((set_timeout(self.handler.as_ref(), (time - now()).ceil()), time));
        }
    }

    /// Forgets the pending call. The handler must do this first.
    pub fn silence(&mut self) {
        if let Some((id, _)) = self.pending.take() {
            clear_timeout(id);
        }
    }
}

/// Calls `action` once, after a delay.
pub fn after(milliseconds: f64, action: impl FnOnce() + 'static) {
    set_timeout(&Closure::once_into_js(action), milliseconds);
}
