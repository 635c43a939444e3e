//! The Share dialog: the link, its QR code, a lesson's options and a snippet that embeds a figure.

use wasm_bindgen::prelude::*;
use web_sys::HtmlDialogElement;

use super::address::url_of;
use super::dom::{Node, root};
use super::route::{CONCEAL, EMBED, HIDE, NOTE, PANEL, PRESENT, TITLE, is_on, listed};
use super::widgets::control::{chip, option, ticked};
use crate::export::{escape_xml, qr};
use crate::link::{Link, Setting};

/// A figure or table that can be embedded.
pub struct Embeddable {
    pub id: String,
    pub title: String,
    /// The experiment that it shows, and that experiment's settings.
    pub link: Link,
    pub settings: Vec<&'static Setting>,
}

pub struct Share {
    link: Link,
    figures: Vec<Embeddable>,
}

fn part(name: &str) -> Node {
    root().find(&format!("#share-{name}"))
}

fn dialog() -> HtmlDialogElement {
    root().find("#share").0.unchecked_into()
}

pub fn close() {
    dialog().close();
}

/// Fills a box with a checkbox for each setting, ticked if its key is among `chosen`.
fn offer(holder: &Node, settings: &[&Setting], chosen: &[&str]) {
    holder.clear();
    for (index, setting) in settings.iter().enumerate() {
        if settings[..index].iter().all(|earlier| earlier.key != setting.key) {
            let chip = chip(setting.key, setting.label);
            chip.find("input").field().set_checked(chosen.contains(&setting.key));
            holder.child(&chip);
        }
    }
}

impl Share {
    /// Opens the dialog on the page's link, whose view has controls for `settings`.
    pub fn open(link: &Link, settings: &[&Setting], figures: Vec<Embeddable>) -> Self {
        part("heading").field().set_value(link.get(TITLE.key).unwrap_or_default());
        part("note").field().set_value(link.get(NOTE.key).unwrap_or_default());
        part("conceal").field().set_checked(is_on(&CONCEAL, link));
        part("present").field().set_checked(is_on(&PRESENT, link));
        offer(&part("hide"), settings, &listed(&HIDE, link));
        let menu = part("panel").clear();
        for (index, figure) in figures.iter().enumerate() {
            menu.child(&option(&index.to_string(), &figure.title));
        }
        part("embed").flag("hidden", figures.is_empty());
        let share = Self { link: link.clone(), figures };
        share.update(&menu);
        dialog().show_modal().unwrap_throw();
        share
    }

    /// Follows a change to one of the dialog's fields.
    pub fn update(&self, changed: &Node) {
        let mut link = self.link.clone();
        let switch = |name| if part(name).field().checked() { "1" } else { "" }.to_owned();
        for (setting, value) in [
            (&TITLE, part("heading").field().value()),
            (&NOTE, part("note").field().value()),
            (&HIDE, ticked(&part("hide")).join(",")),
            (&CONCEAL, switch("conceal")),
            (&PRESENT, switch("present")),
        ] {
            link.set_all(setting.key, Some(value.trim()).filter(|value| !value.is_empty()));
        }
        part("status").clear();
        let url = url_of(&link.to_string());
        part("link").field().set_value(&url);
        let code = qr::encode(&url);
        part("too-long").flag("hidden", code.is_some());
        let picture = part("code").flag("hidden", code.is_none());
        if let Some(code) = code {
            picture.attr("viewBox", &format!("0 0 {0} {0}", code.side)).find("path").attr("d", &code.path);
        }
        let chosen =
            part("panel").field().value().parse().ok().and_then(|index: usize| self.figures.get(index));
        if let Some(figure) = chosen {
            if *changed == part("panel") {
                offer(&part("show"), &figure.settings, &[]);
            }
            part("snippet").field().set_value(&snippet(figure, &ticked(&part("show"))));
        }
    }
}

fn snippet(figure: &Embeddable, controls: &[String]) -> String {
    let mut link = figure.link.clone();
    link.set(PANEL.key, &figure.id);
    link.set(EMBED.key, &if controls.is_empty() { "none".to_owned() } else { controls.join(",") });
    let (source, title) = (escape_xml(&url_of(&link.to_string())), escape_xml(&figure.title));
    format!(
        "<iframe src=\"{source}\" title=\"{title}\" width=\"100%\" height=\"560\" style=\"border:0\"></iframe>"
    )
}
