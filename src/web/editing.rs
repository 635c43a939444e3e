//! The ways in which a user changes the link.

use super::address::Entry;
use super::app::{App, update};
use super::clock::now;
use super::demos::Gesture;
use super::dom::Node;
use super::{files, route};
use crate::experiment::{
    Experiment, {self},
};
use crate::export;
use crate::link::{Kind, Link, Setting, is_page_key};

impl App {
    /// Gives one of a stage's settings these values, or its default if there are none.
    pub fn edit(&mut self, stage: usize, key: &str, values: &[String], entry: Entry) {
        let stage = &self.stages[stage];
        let mut link = self.link.clone();
        link.set_all(&stage.page_key(key), values.iter().map(String::as_str));
        if !stage.name.is_empty() {
            // An empty value overrules the figure's own link.
            if values.is_empty() {
                link.set(&stage.page_key(key), "");
            }
        } else if !is_page_key(key) && stage.demo.is_none() {
            self.drop_leftovers(&mut link, key);
        }
        if link != self.link || entry == Entry::After {
            self.go(link, entry);
        }
    }

    /// Removes the settings that the change to `key` has left without a meaning, and says so.
    fn drop_leftovers(&mut self, link: &mut Link, key: &str) {
        let applies = |link: &Link, key: &str| {
            experiment::controls(link).iter().flat_map(|group| &group.settings).any(|s| s.key == key)
        };
        // With no experiment left, the link would stand for the view's own.
        let keep_alive = |link: &mut Link| {
            if !route::lists_experiment(link) {
                link.set("problem", "onemax");
            }
        };
        let mut dropped = Vec::new();
        keep_alive(link);
        let mut trial = link.clone();
        while let Err(error) = Experiment::read(&trial) {
            let is_orphan = applies(&self.link, &error.key) && !applies(&trial, &error.key);
            let is_misfit = matches!(key, "problem" | "mutation") && error.key != key;
            if !(is_orphan || is_misfit) || trial.get(&error.key).is_none() {
                return;
            }
            trial.remove(&error.key);
            keep_alive(&mut trial);
            dropped.push(error.key);
        }
        if !dropped.is_empty() {
            *link = trial;
            self.toast(&format!("Removed what no longer applies: {}", dropped.join(", ")));
        }
    }

    /// Follows a change to a field of a control.
    pub fn read_control(&mut self, stage: usize, field: &Node, finished: bool) {
        let Some(control) = self.stages[stage].controls.around(field) else { return };
        let (setting, kind) = (control.setting, field.field().type_());
        if kind == "file" {
            return self.load(stage, field, Some(setting));
        }
        let Some(mut values) = control.read(field, &self.stages[stage].link, finished) else { return };
        if let (Kind::Table, [text]) = (setting.kind, &mut values[..])
            && text.contains('\n')
        {
            // Rows that cannot be read go into the link as they are, and are refused by name from there.
            *text = crate::link::table::compact(text.as_bytes()).unwrap_or_else(|_| text.clone());
        }
        let is_gradual =
            kind == "range" || matches!(setting.kind, Kind::Integer { .. } | Kind::Number { .. });
        let entry = match (is_gradual, finished) {
            (false, _) => Entry::New,
            (true, false) => Entry::During,
            (true, true) => Entry::After,
        };
        self.edit(stage, setting.key, &values, entry);
    }

    /// Reads the file chosen in `field`: a table for `setting`, or else saved results.
    pub fn load(&mut self, stage: usize, field: &Node, setting: Option<&'static Setting>) {
        let Some(file) = field.field().files().and_then(|files| files.get(0)) else { return };
        // Choosing the same file again must count as a change.
        field.field().set_value("");
        let (node, name) = (self.stages[stage].node.clone(), file.name());
        let most =
            if setting.is_some() { crate::link::table::MAX_TABLE_BYTES } else { experiment::MAX_SAVED_BYTES };
        if file.size() > most as f64 {
            return self.stages[stage].show_alert(&format!("{name} is larger than {most} bytes."), None);
        }
        files::read(&file, move |bytes| {
            update(&mut |app| {
                let Some(stage) = app.stages.iter().position(|stage| stage.node == node) else { return };
                let bytes = bytes.as_deref().ok_or("it cannot be read".to_owned());
                let outcome = bytes.and_then(|bytes| match setting {
                    Some(setting) => crate::link::table::compact(bytes)
                        .map(|value| app.edit(stage, setting.key, &[value], Entry::New)),
                    None => export::saved_link(bytes).map(|link| app.open(link)),
                });
                if let Err(cause) = outcome {
                    app.stages[stage].show_alert(&format!("{name} was not opened: {cause}"), None);
                }
            });
        });
    }

    /// Opens an experiment in the lab.
    pub fn open(&mut self, mut link: Link) {
        link.set(route::VIEW.key, "lab");
        self.go(route::onward(link, &self.link), Entry::New);
    }

    /// Passes a gesture to the view's demo, and says whether there is one that took it.
    pub fn play(&mut self, gesture: Gesture, entry: Entry) -> bool {
        let mut link = self.link.clone();
        let is_taken = self.stages[0].demo.as_mut().is_some_and(|demo| demo.respond(gesture, &mut link));
        if is_taken {
            self.go(link, entry);
            self.stages[0].show_again();
        }
        is_taken
    }

    /// Moves on a demo that is playing. Returns when to come back.
    pub fn tick_demo(&mut self) -> Option<f64> {
        let beat = self.stages.first()?.demo.as_ref()?.beat_ms()?;
        if now() >= self.next_tick {
            self.next_tick = now() + beat;
            self.play(Gesture::Tick, Entry::During);
        }
        Some(self.next_tick)
    }
}
