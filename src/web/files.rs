//! Files out of the page and into it, and the clipboard.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlCanvasElement, Url};

use super::clock::after;
use super::dom::{Node, window};
use super::widgets::canvas;
use crate::export::{Origin, png, svg::COLUMN};
use crate::figure::Figure;
use crate::figure::draw::compose;

/// Calls `next` with the promise's value, or with `None` if it is rejected.
fn when(promise: &Promise, next: impl FnOnce(Option<JsValue>) + 'static) {
    #[wasm_bindgen]
    extern "C" {
        type Settling;
        #[wasm_bindgen(method)]
        fn then(this: &Settling, handler: &JsValue);
    }
    let settle = Closure::once_into_js(move |outcomes: Array| {
        let value = js_sys::Reflect::get(&outcomes.get(0), &"value".into()).ok();
        let failed = js_sys::Reflect::has(&outcomes.get(0), &"reason".into()) != Ok(false);
        next(value.filter(|_| !failed));
    });
    Promise::all_settled(&Array::of1(promise)).unchecked_ref::<Settling>().then(&settle);
}

pub fn save(name: &str, bytes: &[u8]) {
    const KEEP_MS: f64 = 30_000.0;
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).unwrap_throw();
    let url = Url::create_object_url_with_blob(&blob).unwrap_throw();
    Node::new("a").attr("href", &url).attr("download", &format!("flipwise-{name}")).html().click();
    after(KEEP_MS, move || Url::revoke_object_url(&url).unwrap_throw());
}

/// Saves the picture of the SVG file as a bitmap, drawn by the browser.
pub fn save_png(name: String, figure: &Figure, origin: Origin) {
    let sheet = Node::new("canvas");
    canvas::draw(&sheet, &compose(figure, COLUMN).0, png::SCALE, Some(COLUMN.theme.paper()));
    let encoded = Closure::once_into_js(move |blob: Blob| {
        read(&blob, move |bytes| save(&name, &png::labelled(&bytes.unwrap_throw(), &origin)));
    });
    sheet.0.unchecked_ref::<HtmlCanvasElement>().to_blob(encoded.unchecked_ref()).unwrap_throw();
}

pub fn read(blob: &Blob, next: impl FnOnce(Option<Vec<u8>>) + 'static) {
    when(&blob.array_buffer(), |buffer| next(buffer.map(|buffer| Uint8Array::new(&buffer).to_vec())));
}

/// Tells `next` whether the text reached the clipboard, which plain HTTP and sandboxes withhold.
pub fn copy(text: &str, next: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    let written =
        if clipboard.is_undefined() { Promise::reject(&JsValue::NULL) } else { clipboard.write_text(text) };
    when(&written, |outcome| next(outcome.is_some()));
}
