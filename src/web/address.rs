//! The address bar and the history.

use wasm_bindgen::JsValue;

use super::clock::now;
use super::dom::window;

/// Safari refuses more than a hundred changes of address in thirty seconds.
const PAUSE_MS: f64 = 350.0;

/// How a change of link enters the history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// A step for Back to undo.
    New,
    /// Part of a gesture, such as a drag. A whole gesture is one step.
    During,
    /// The end of a gesture.
    After,
    /// Another spelling of the same link.
    Same,
}

#[derive(Default)]
pub struct Address {
    /// The fragment as it was last read or written.
    seen: Option<String>,
    /// A fragment that waits to be written, and whether it makes a new step.
    waiting: Option<(String, bool)>,
    is_mid_gesture: bool,
    free_from: f64,
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The page's address with this fragment.
pub fn url_of(fragment: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", href.split('#').next().unwrap_or_default())
}

impl Address {
    /// The fragment, if the user or the browser has changed it.
    pub fn news(&mut self) -> Option<String> {
        let fragment = fragment();
        if self.seen.as_ref() == Some(&fragment) && self.waiting.is_none() {
            return None;
        }
        *self = Self { seen: Some(fragment.clone()), ..Self::default() };
        Some(fragment)
    }

    pub fn write(&mut self, fragment: String, entry: Entry) {
        let is_new = match entry {
            Entry::New => true,
            Entry::During | Entry::After => !self.is_mid_gesture,
            Entry::Same => false,
        };
        let is_new = is_new || self.waiting.take().is_some_and(|waiting| waiting.1);
        self.waiting = Some((fragment, is_new));
        self.is_mid_gesture = entry == Entry::During;
        if is_new || entry != Entry::During {
            self.free_from = 0.0;
        }
        self.flush();
    }

    /// Writes what waits, if it is time. Returns when to try again.
    pub fn flush(&mut self) -> Option<f64> {
        let (text, is_new) = self.waiting.as_ref()?;
        if now() >= self.free_from {
            let (history, url) = (window().history().ok()?, url_of(text));
            // A refusal, thrown or silent, leaves the address as it was, and is tried again.
            let _ = match *is_new && *text != fragment() {
                true => history.push_state_with_url(&JsValue::NULL, "", Some(&url)),
                false => history.replace_state_with_url(&JsValue::NULL, "", Some(&url)),
            };
            self.free_from = now() + PAUSE_MS;
            if *text == fragment() {
                self.seen = self.waiting.take().map(|waiting| waiting.0);
                return None;
            }
        }
        Some(self.free_from)
    }
}
