//! Files out of the page, and the clipboard.

use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use wasm_bindgen_futures::JsFuture;

use super::dom::Node;

/// The browser has this long to start reading a download.
const KEEP_MS: u32 = 30_000;

pub(crate) fn save(name: &str, file: Blob) {
    let url = ObjectUrl::from(file);
    Node::new("a").attr("href", &url).attr("download", &format!("flipwise-{name}")).html().click();
    Timeout::new(KEEP_MS, move || drop(url)).forget();
}

/// Says whether the text reached the clipboard, which plain HTTP and sandboxes withhold.
pub(crate) fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    // Safari allows the write only while the click is still being handled.
    let clipboard = window().navigator().clipboard();
    let written = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    async move {
        match written {
            Some(written) => written.await.is_ok(),
            None => false,
        }
    }
}
