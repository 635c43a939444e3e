//! Files out of the page and into it, and the clipboard.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlCanvasElement, Url};

use super::clock::after;
use super::dom::{Node, when, window};
use super::widgets::canvas;
use crate::export::svg::COLUMN;
use crate::export::{Origin, png};
use crate::figure::Figure;
use crate::figure::draw::compose;

pub fn blob(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).unwrap_throw()
}

pub fn save(name: &str, file: &Blob) {
    const KEEP_MS: f64 = 30_000.0;
    let url = Url::create_object_url_with_blob(file).unwrap_throw();
    Node::new("a").attr("href", &url).attr("download", &format!("flipwise-{name}")).html().click();
    after(KEEP_MS, move || Url::revoke_object_url(&url).unwrap_throw());
}

/// Saves the picture of the SVG file as a bitmap, drawn by the browser.
pub fn save_png(name: String, figure: &Figure, origin: Origin) {
    let sheet = Node::new("canvas");
    canvas::draw(&sheet, &compose(figure, COLUMN).0, png::SCALE, Some(COLUMN.theme.paper()));
    let encoded = Closure::once_into_js(move |plain: Blob| {
        read(&plain, move |bytes| save(&name, &blob(&png::labelled(&bytes.unwrap_throw(), &origin))));
    });
    sheet.0.unchecked_ref::<HtmlCanvasElement>().to_blob(encoded.unchecked_ref()).unwrap_throw();
}

pub fn read(blob: &Blob, next: impl FnOnce(Option<Vec<u8>>) + 'static) {
    let bytes = |buffer: JsValue| Uint8Array::new(&buffer).to_vec();
    when(&blob.array_buffer(), Box::new(move |buffer| next(buffer.map(bytes))));
}

/// Tells `next` whether the text reached the clipboard, which plain HTTP and sandboxes withhold.
pub fn copy(text: &str, next: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    let written =
        if clipboard.is_undefined() { Promise::reject(&JsValue::NULL) } else { clipboard.write_text(text) };
    when(&written, Box::new(|outcome| next(outcome.is_some())));
}
