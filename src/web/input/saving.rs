//! The buttons that save a file.

use gloo_file::Blob;
use gloo_file::futures::read_as_bytes;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlCanvasElement;

use crate::export::svg::{COLUMN, scene};
use crate::export::{self, Format, Origin, media_type, png};
use crate::figure::{Body, Figure};
use crate::web::app::App;
use crate::web::browser::dom::Node;
use crate::web::browser::files;
use crate::web::state::update;
use crate::web::widgets::canvas;
use crate::web::workers;

/// Saves the panel that holds `button`.
pub(crate) fn save_panel(app: &mut App, index: usize, button: &Node, extension: &str) {
    let view = &mut app.views[index];
    let Some(origin) = view.origin() else { return app.shell.toast("There is no result to save yet.") };
    // A demo's panels are small, and do not follow from its report alone.
    let is_demo = view.is_demo();
    let Some(panel) = view.cards.around(button).map(|card| &card.panel) else { return };
    let Some(&format) = export::formats(panel).iter().find(|it| it.extension() == extension) else { return };
    let name = format.file_name(panel);
    match (&panel.body, format) {
        (Body::Figure(figure), Format::Png) => save_when_ready(name.clone(), bitmap(name, figure, origin)),
        (Body::Figure(_), Format::Csv) if !is_demo => download(app, index, name),
        _ => files::save(&name, blob(&name, &export::panel_text(panel, format, &origin).unwrap_throw())),
    }
}

/// Saves a file that may hold every state.
pub(crate) fn download(app: &App, index: usize, name: String) {
    let view = &app.views[index];
    if let Some(updates) = view.shown_updates() {
        save_when_ready(name.clone(), workers::export(name, view.link().clone(), updates));
    }
}

fn save_when_ready(name: String, file: impl Future<Output = Option<Blob>> + 'static) {
    spawn_local(async move {
        match file.await {
            Some(file) => files::save(&name, file),
            None => {
                update(|app| app.shell.toast(&format!("{name} was not saved, perhaps for lack of memory.")))
            }
        }
    });
}

fn blob(name: &str, bytes: &[u8]) -> Blob {
    Blob::new_with_options(bytes, Some(media_type(name)))
}

/// The picture of the SVG file, drawn by the browser.
fn bitmap(name: String, figure: &Figure, origin: Origin) -> impl Future<Output = Option<Blob>> + use<> {
    let sheet = Node::new("canvas");
    canvas::draw(&sheet, &scene(figure, &origin), png::SCALE, Some(COLUMN.theme.background()));
    let encoded = Promise::new(&mut |resolve: Function, _| {
        sheet.0.unchecked_ref::<HtmlCanvasElement>().to_blob(&resolve).unwrap_throw();
    });
    async move {
        let plain: web_sys::Blob = JsFuture::from(encoded).await.ok()?.dyn_into().ok()?;
        Some(blob(&name, &png::labelled(&read_as_bytes(&plain.into()).await.ok()?, &origin)))
    }
}
