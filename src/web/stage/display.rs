//! What a stage shows: its controls, panels, numbers in the prose and messages.

use super::{Phase, Stage};
use crate::experiment::{
    Report, {self},
};
use crate::export::{
    Origin, {self},
};
use crate::figure::{Body, Panel, Tone};
use crate::link::{Group, Link, Setting, is_page_key};
use crate::web::dom::{Node, root};
use crate::web::route::{
    EMBED, HIDE, PANEL, listed, {self},
};
use crate::web::widgets::Card;
use crate::web::workers::Pool;
use crate::{companion, views};

/// Adds to a stage's markup the parts that every stage has.
pub fn furnish(node: &Node) {
    if node.0.class_list().contains("live") {
        let footer = Node::from_template("live-footer");
        node.child(&Node::new("div warnings").flag("data-warnings", true)).child(&footer);
        // An opening has several panels, and its buttons belong with its controls.
        if let Some(knobs) = node.try_find(".pair > .knobs") {
            let _ = knobs.0.after_with_node_1(&footer.0);
        } else {
            footer.find("[data-action=download]").0.remove();
        }
    }
    if node.try_find(".alert").is_none() {
        let _ = node.0.prepend_with_node_1(&Node::new("div alert").0);
    }
    if let Some(holder) = node.try_find("[data-transport]") {
        holder.child(&Node::from_template("transport"));
    }
}

impl Stage {
    /// Every setting that applies to the stage's link.
    pub fn settings(&self) -> Vec<&'static Setting> {
        let own = self.demo.as_ref().map_or(&[][..], |demo| demo.settings());
        let groups = experiment::controls(&self.link);
        own.iter().copied().chain(groups.into_iter().flat_map(|group| group.settings)).collect()
    }

    pub(super) fn show_controls(&mut self, page: &Link) {
        self.has_new_link = false;
        let (settings, hidden) = (self.settings(), listed(&HIDE, page));
        let pick = |keys: &[&str]| -> Vec<&'static Setting> {
            let shown = keys.iter().filter(|key| !hidden.contains(key));
            shown.filter_map(|key| settings.iter().copied().find(|setting| setting.key == *key)).collect()
        };
        for holder in self.node.all("[data-controls]") {
            match holder.get("data-controls").unwrap_or_default().as_str() {
                "*" => {
                    let mut groups = experiment::controls(&self.link);
                    for group in &mut groups {
                        let is_on_card =
                            |key| self.cards.iter().any(|card| card.panel.controls.contains(&key));
                        group.settings.retain(|s| !is_on_card(s.key) && !hidden.contains(&s.key));
                    }
                    let is_set =
                        |setting: &&Setting| !setting.drawing_only && self.link.get(setting.key).is_some();
                    let opens = |group: &Group| group.open || group.settings.iter().any(is_set);
                    self.controls.place_groups(&holder, &groups, &opens);
                }
                "" => self.controls.place(&holder, &pick(&listed(&EMBED, page)), true),
                keys => self.controls.place(&holder, &pick(&keys.split(' ').collect::<Vec<_>>()), true),
            }
        }
        for card in &self.cards {
            let (sliders, menus): (Vec<_>, Vec<_>) =
                pick(&card.panel.controls).into_iter().partition(|s| s.slider.is_some());
            self.controls.place(&card.node.find(".controls"), &sliders, true);
            self.controls.place(&card.node.find(".options"), &menus, true);
        }
        let refused = if let Phase::Refused(key) = &self.phase { key.as_str() } else { "" };
        for control in self.controls.present() {
            let automatic = self.experiment.as_ref().and_then(|e| e.default_for(control.setting.key));
            control.show(&self.link, automatic.as_deref(), control.setting.key == refused);
        }
        if let Some(anchor) = self.node.try_find("[data-lab]") {
            let mut target = self.experiment_link();
            target.set(route::VIEW.key, "lab");
            anchor.attr("href", &format!("#{}", route::onward(target, page)));
        }
    }

    /// The stage's experiment and how it is drawn, without the page's own keys.
    pub fn experiment_link(&self) -> Link {
        let mut link = if self.demo.is_some() {
            Link::parse(&self.source).unwrap_or_default()
        } else {
            self.link.clone()
        };
        link.retain(|key| !is_page_key(key));
        link
    }

    /// What the stage's exports say of their origin.
    pub fn origin(&self) -> Option<Origin> {
        let origin = Origin::of(self.report.as_ref()?, &self.link);
        Some(if self.demo.is_some() { Origin { link: self.link.to_string(), ..origin } } else { origin })
    }

    /// Shows a message, or none. A `key` of the link gets a button that removes it.
    pub fn show_alert(&self, message: &str, key: Option<&str>) {
        let alert = self.node.find(".alert");
        alert.attr_or_none("role", (!message.is_empty()).then_some("alert")).clear().text(message);
        if let Some(key) = key.filter(|key| self.link.get(key).is_some()) {
            let button = Node::new("button").attr("data-action", "remove").attr("data-remove", key);
            alert.child(&button.text(&format!("Remove {key}")));
        }
    }

    pub(super) fn show_news(&mut self, page: &Link, pool: &mut Pool) {
        if let Phase::Running(session) = &self.phase {
            self.report = Some(session.run.report());
        }
        self.has_news = false;
        let Some(report) = &self.report else { return };
        let panels = match &mut self.demo {
            Some(demo) => demo.show(&self.node, report).unwrap_or_default(),
            None => views::panels(report, &self.link),
        };
        self.show_facts(report);
        if let Some(button) = self.node.try_find(&format!("[data-file='{}']", export::IOH_FILE)) {
            button.flag("hidden", !export::has_runs(report));
        }
        let known: Vec<&str> = panels.iter().map(|panel| panel.id.as_str()).collect();
        let unknown = listed(&PANEL, &self.link).into_iter().find(|id| !known.contains(id));
        if let Some(id) = unknown.filter(|_| matches!(self.phase, Phase::Finished)) {
            let message = format!("“{id}” is not known; it must be one of {}", known.join(", "));
            return self.refuse(&PANEL.error(message), pool);
        }
        self.show_panels(panels);
        self.show_controls(page);
        self.node.flag("data-stale", false);
    }

    fn show_facts(&self, report: &Report) {
        for span in root().all(&format!("[data-of='{}']", self.name)) {
            let fact = companion::fact(report, &span.get("data-fact").unwrap_or_default());
            span.text(&fact.unwrap_or_default());
        }
    }

    /// Puts each panel in the slot that names it, or else, if the link allows, among `[data-panels]`.
    fn show_panels(&mut self, panels: Vec<Panel>) {
        let (rest, chosen) = (self.node.try_find("[data-panels]"), listed(&PANEL, &self.link));
        let mut old = std::mem::take(&mut self.cards);
        let mut places = Vec::new();
        for panel in panels {
            let slot = self.node.try_find(&format!("[data-panel='{}']", panel.id));
            let is_chosen = chosen.is_empty() || chosen.contains(&panel.id.as_str());
            let is_warning = matches!(panel.body, Body::Note(Tone::Warning));
            let slot = slot.or(self.node.try_find("[data-warnings]").filter(|_| is_warning));
            let Some(place) = slot.or(rest.clone().filter(|_| is_chosen)) else { continue };
            self.cards.push(match old.iter().position(|card| card.suits(&panel)) {
                Some(index) => old.swap_remove(index).showing(panel),
                None => Card::new(panel),
            });
            places.push(place);
        }
        for holder in self.node.all("[data-panel], [data-panels], [data-warnings]") {
            let own = self.cards.iter().zip(&places).filter(|(_, place)| **place == holder);
            holder.arrange(&own.map(|(card, _)| card.node.clone()).collect::<Vec<_>>());
        }
    }
}
