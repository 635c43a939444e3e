//! A job or an update on its way between the page and a worker.

use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize)]
pub(crate) struct Payload(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array);

impl Payload {
    pub(crate) fn of<T: Serialize>(content: &T) -> Self {
        Self(postcard::to_allocvec(content).ok().unwrap_throw()[..].into())
    }

    /// What `postMessage` may move instead of copying.
    pub(crate) fn buffer(&self) -> JsValue {
        self.0.buffer().into()
    }

    pub(crate) fn open<T: DeserializeOwned>(self) -> T {
        postcard::from_bytes(&self.0.to_vec()).ok().unwrap_throw()
    }
}
