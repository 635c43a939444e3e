//! Every event of the page arrives here, and is told apart by the attributes of its target.

use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, KeyboardEvent, PointerEvent};

use super::address::{Entry, url_of};
use super::app::{App, update};
use super::demos::Gesture;
use super::dom::{Node, document, listen, root, window};
use super::files;
use super::route::{
    CONCEAL, PRESENT, THEME, {self},
};
use super::share::{
    Embeddable, Share, {self},
};
use super::widgets::Card;
use crate::figure::{Body, Theme};

type Handler = fn(&mut App, &Node, &Event);

pub fn listen_to_all(app: &App) {
    let on = |target: &EventTarget, kinds: &str, handler: fn(&mut App)| {
        kinds.split(' ').for_each(|kind| listen(target, kind, move |_| update(&mut |app| handler(app))));
    };
    on(&window(), "popstate hashchange", App::read_address);
    on(&window(), "resize", App::redraw);
    // Any update draws the figures that have come into sight.
    on(&window(), "scroll", |_| {});
    on(&app.prefers_dark, "change", App::redraw);

    let within = |selector: &'static str, kinds: &str, handler: Handler| {
        for kind in kinds.split(' ') {
            listen(&document(), kind, move |event| {
                let Some(target) = Node::target_of(&event).and_then(|node| node.closest(selector)) else {
                    return;
                };
                update(&mut |app| handler(app, &target, &event));
            });
        }
    };
    within("[data-action]", "click", App::click);
    within("input, select, textarea", "input change", App::enter);
    within(".plot", "pointerdown pointermove pointerup pointercancel pointerout", App::point);
    within(".plot", "keydown focusout", App::press);
}

impl App {
    fn stage_of(&self, node: &Node) -> usize {
        self.stages.iter().position(|stage| stage.node.contains(node)).unwrap_or(0)
    }

    pub fn card_of(&mut self, node: &Node) -> Option<&mut Card> {
        self.stages.iter_mut().flat_map(|stage| &mut stage.cards).find(|card| card.node.contains(node))
    }

    fn click(&mut self, button: &Node, _: &Event) {
        let (stage, action) = (self.stage_of(button), button.get("data-action").unwrap_or_default());
        let attribute = |name: &str| button.get(name).unwrap_or_default();
        let set = |app: &mut Self, key: &str, value: Option<&str>| {
            app.edit(stage, key, value.map(str::to_owned).as_slice(), Entry::New);
        };
        match action.as_str() {
            "theme" => set(self, THEME.key, Some(if self.theme() == Theme::Dark { "light" } else { "dark" })),
            "present" => set(self, PRESENT.key, (!route::is_on(&PRESENT, &self.link)).then_some("1")),
            "reveal" => set(self, CONCEAL.key, None),
            "remove" => set(self, &attribute("data-remove"), None),
            "new-seed" => set(self, "seed", Some(&getrandom::u32().ok().unwrap_throw().to_string())),
            "explain" => drop(root().find(".settings").flag("data-help", button.field().checked())),
            "share" => self.open_share(),
            "close" => share::close(),
            "copy-link" => copy(&url_of(&self.link.to_string()), None),
            "copy" => {
                let field = root().find(&format!("#{}", attribute("data-from")));
                copy(&field.field().value(), Some(field));
            }
            "data" => self.card_of(button).into_iter().for_each(|card| card.toggle_data()),
            "export" => self.export(stage, button, &attribute("data-format")),
            "download" if self.stages[stage].finished_report().is_none() => {
                self.toast("The run has not finished.")
            }
            "download" => self.download(stage, attribute("data-file")),
            // One dead worker can fail several figures, and the hidden runs behind the prose too.
            "again" => self.stages.iter_mut().for_each(|stage| stage.transport(&action, &mut self.pool)),
            "demo" => drop(self.play(Gesture::Button(&attribute("value")), Entry::New)),
            transport => self.stages[stage].transport(transport, &mut self.pool),
        }
    }

    fn open_share(&mut self) {
        let mut figures = Vec::new();
        for stage in self.stages.iter().filter(|stage| stage.demo.is_none()) {
            let panels = stage.cards.iter().map(|card| &card.panel);
            figures.extend(panels.filter(|panel| !matches!(panel.body, Body::Note(_))).map(|panel| {
                Embeddable {
                    id: panel.id.clone(),
                    title: panel.title.clone(),
                    link: stage.experiment_link(),
                    settings: stage.settings().into_iter().filter(|setting| !setting.drawing_only).collect(),
                }
            }));
        }
        let mut settings = self.stages[0].settings();
        let hidden = route::listed(&route::HIDE, &self.link);
        let has_control = |key: &str| root().try_find(&format!("main [data-key='{key}']")).is_some();
        settings.retain(|setting| has_control(setting.key) || hidden.contains(&setting.key));
        self.share = Some(Share::open(&self.link, &settings, figures));
    }

    fn enter(&mut self, field: &Node, event: &Event) {
        let (stage, finished) = (self.stage_of(field), event.type_() == "change");
        if let Some(share) = self.share.as_ref().filter(|_| field.closest("dialog").is_some()) {
            share.update(field);
        } else if field.get("data-open").is_some() {
            self.load(stage, field, None);
        } else if field.get("data-preset").is_none() {
            self.read_control(stage, field, finished);
        } else if finished && !field.field().value().is_empty() {
            self.open(route::fixed(&field.field().value()));
        }
    }

    fn point(&mut self, target: &Node, event: &Event) {
        let (event, kind) = (event.unchecked_ref::<PointerEvent>(), event.type_());
        let is_playable = target.closest("[data-playable]").is_some();
        let Some((plot, figure)) = self.card_of(target).and_then(Card::plot) else { return };
        let pixel = plot.locate(event);
        let is_pressed = target.0.has_pointer_capture(event.pointer_id());
        match kind.as_str() {
            // A finger leaves its read-out behind, or it could not be seen.
            "pointerout" if event.pointer_type() == "touch" => {}
            "pointerout" | "pointercancel" => plot.point(figure, None),
            _ => plot.point(figure, Some(pixel).filter(|_| !is_playable)),
        }
        let Some(at) = plot.data_at(pixel).filter(|_| is_playable) else { return };
        match kind.as_str() {
            "pointerdown" => {
                let _ = target.0.set_pointer_capture(event.pointer_id());
                self.play(Gesture::Touch(at), Entry::During)
            }
            "pointermove" if is_pressed => self.play(Gesture::Drag(at), Entry::During),
            "pointerup" if is_pressed => self.play(Gesture::Release(at), Entry::After),
            _ => false,
        };
    }

    fn press(&mut self, target: &Node, event: &Event) {
        let stroke = event.dyn_ref::<KeyboardEvent>();
        if stroke.is_some_and(|key| key.alt_key() || key.ctrl_key() || key.meta_key()) {
            return;
        }
        let key = stroke.map_or("Escape".to_owned(), KeyboardEvent::key);
        let is_played =
            target.closest("[data-playable]").is_some() && self.play(Gesture::Key(&key), Entry::During);
        if is_played
            || self
                .card_of(target)
                .and_then(Card::plot)
                .is_some_and(|(plot, figure)| plot.press(figure, &key))
        {
            event.prevent_default();
        }
    }
}

/// Copies text. Without a clipboard it is left selected in `field`, or in the Share dialog.
fn copy(text: &str, field: Option<Node>) {
    files::copy(text, move |is_copied| {
        update(&mut |app| {
            if field.is_none() && !is_copied {
                app.open_share();
            }
            let message =
                if is_copied { "Copied" } else { "There is no clipboard here: copy the selected text." };
            if field.is_some() || !is_copied {
                field.clone().unwrap_or_else(|| root().find("#share-link")).field().select();
                root().find("#share-status").text(message);
            } else {
                app.toast("Link copied");
            }
        });
    });
}
