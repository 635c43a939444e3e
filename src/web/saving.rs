//! The buttons that save a file.

use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::app::{App, update};
use super::dom::Node;
use super::{files, workers};
use crate::export::{
    Format, {self},
};
use crate::figure::Body;

impl App {
    /// Saves the panel that holds `button`.
    pub fn export(&mut self, stage: usize, button: &Node, extension: &str) {
        let Some(origin) = self.stages[stage].origin() else {
            return self.toast("There is no result to save yet.");
        };
        // A demo's panels are small, and do not follow from its report alone.
        let is_demo = self.stages[stage].demo.is_some();
        let Some(panel) = self.card_of(button).map(|card| &card.panel) else { return };
        let Some(&format) = export::formats(panel).iter().find(|f| f.extension() == extension) else {
            return;
        };
        let name = format.file_name(panel);
        match (&panel.body, format) {
            (Body::Figure(figure), Format::Png) => files::save_png(name, figure, origin),
            (Body::Figure(_), Format::Csv) if !is_demo => self.download(stage, name),
            _ => files::save(&name, &files::blob(&export::panel_text(panel, format, &origin).unwrap_throw())),
        }
    }

    /// Saves a file that may hold every state.
    pub fn download(&self, stage: usize, name: String) {
        let stage = &self.stages[stage];
        let Some(run) = stage.run() else { return };
        let failure = format!("{name} was not saved, perhaps for lack of memory.");
        let receive = {
            let name = name.clone();
            move |file: Option<Blob>| match file {
                Some(file) => files::save(&name, &file),
                None => update(&mut |app| app.toast(&failure)),
            }
        };
        workers::commission(name, &stage.link, run, Box::new(receive));
    }
}
