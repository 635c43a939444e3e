//! A job or an update on its way between the page and a worker.

use std::collections::VecDeque;
use std::sync::Arc;

use js_sys::{Array, Float64Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::prelude::*;

use crate::support::numbers::{Numbers, with_long_arrays};

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    /// All but the long arrays.
    #[serde(with = "preserve")]
    bytes: Uint8Array,
    /// Those that are still outside WebAssembly's memory, and those that have been brought in.
    #[serde(with = "preserve")]
    outside: Array,
    #[serde(skip)]
    inside: VecDeque<Numbers>,
}

impl Parcel {
    pub fn of<T: Serialize>(content: &T) -> Self {
        let mut arrays = VecDeque::new();
        let bytes = with_long_arrays(&mut arrays, || postcard::to_allocvec(content)).ok().unwrap_throw();
        let outside = arrays.iter().map(|array| Float64Array::from(&array[..])).collect();
        Self { bytes: bytes[..].into(), outside, inside: VecDeque::new() }
    }

    /// What `postMessage` may move instead of copying.
    pub fn buffers(&self) -> impl Iterator<Item = JsValue> {
        self.outside.iter().map(|array| array.unchecked_into::<Float64Array>().buffer().into())
    }

    /// Brings in one long array, if any is left. Fresh memory can be slow, so the page pauses between them.
    pub fn unload(&mut self) -> bool {
        let Ok(array) = self.outside.shift().dyn_into::<Float64Array>() else { return false };
        let mut values: Arc<[f64]> = std::iter::repeat_n(0.0, array.length() as usize).collect();
        array.copy_to(Arc::get_mut(&mut values).unwrap_throw());
        self.inside.push_back(Numbers(values));
        true
    }

    pub fn open<T: DeserializeOwned>(mut self) -> T {
        while self.unload() {}
        with_long_arrays(&mut self.inside, || postcard::from_bytes(&self.bytes.to_vec())).ok().unwrap_throw()
    }
}
