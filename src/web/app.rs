//! The page's one state, and the one way in which a link changes it.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Event, MediaQueryList};

use super::address::{Address, Entry};
use super::clock::{Alarm, now};
use super::dom::{Node, root, window};
use super::route::{
    SECTION, THEME, View, {self},
};
use super::share::Share;
use super::stage::Stage;
use super::widgets::control::option;
use super::workers::Pool;
use super::{demos, events, workers};
use crate::experiment;
use crate::figure::Theme;
use crate::link::{Link, LinkError};

/// Figures that are out of sight wait for another turn once this one has taken so long.
const TURN_MS: f64 = 8.0;
const TOAST_MS: f64 = 3000.0;

pub struct App {
    pub link: Link,
    view: Option<&'static View>,
    /// The first runs the page's own link.
    pub stages: Vec<Stage>,
    pub pool: Pool,
    pub address: Address,
    pub share: Option<Share>,
    pub prefers_dark: MediaQueryList,
    /// A section to bring into sight as soon as the page above it has its size.
    heading_for: Option<Node>,
    toast_until: Option<f64>,
    /// When a demo that plays takes its next step.
    pub next_tick: f64,
    alarm: Alarm,
    /// The page's `data-status`, and whether its view has been let into sight.
    shown_status: Option<(&'static str, bool)>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

/// Changes the state, and brings the page up to date with it.
pub fn update(change: &mut dyn FnMut(&mut App)) {
    APP.with(|app| {
        // An event that an update itself raises, such as a blur, is none of the user's doing.
        if let Ok(Some(app)) = app.try_borrow_mut().as_deref_mut() {
            let deadline = now() + TURN_MS;
            change(app);
            app.settle(deadline);
        }
    });
}

pub fn start(worker_url: String) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    workers::set_script_url(worker_url);
    let app = App {
        link: Link::default(),
        view: None,
        stages: Vec::new(),
        pool: Pool::new(|place, event| update(&mut |app| app.hear(place, event))),
        address: Address::default(),
        share: None,
        prefers_dark: window().match_media("(prefers-color-scheme: dark)").unwrap_throw().unwrap_throw(),
        heading_for: None,
        toast_until: None,
        next_tick: 0.0,
        shown_status: None,
        alarm: Alarm::new(|| update(&mut |app| app.alarm.silence())),
    };
    events::listen_to_all(&app);
    APP.set(Some(app));
    update(&mut App::read_address);
}

impl App {
    /// Follows the address bar, if it has changed.
    pub fn read_address(&mut self) {
        let read_at = now();
        let Some(fragment) = self.address.news() else { return };
        match Link::parse(&fragment) {
            Ok(link) => {
                let whole = route::spelled_out(link.clone());
                if whole != link && !fragment.is_empty() {
                    self.address.write(whole.to_string(), Entry::Same);
                }
                self.follow(whole, read_at, Entry::New);
            }
            Err(error) => {
                if self.view.is_none() {
                    self.follow(route::spelled_out(route::fixed("view=lab")), read_at, Entry::New);
                }
                self.stages[0].refuse(&error, &mut self.pool);
            }
        }
    }

    /// Makes this the page's link.
    pub fn go(&mut self, link: Link, entry: Entry) {
        let (read_at, link) = (now(), route::spelled_out(link));
        let text = link.to_string();
        // A link that could not be read back is not written.
        match Link::parse(&text) {
            Ok(_) => {
                self.follow(link, read_at, entry);
                self.address.write(text, entry);
            }
            Err(error) => self.stages[0].show_alert(&error.to_string(), None),
        }
    }

    fn follow(&mut self, link: Link, read_at: f64, entry: Entry) {
        let view = route::view_of(&link);
        let is_new_view = self.view.is_none_or(|shown| shown.name != view.name);
        if is_new_view {
            self.mount(view);
        }
        for stage in &mut self.stages {
            stage.is_dragged = matches!(entry, Entry::During | Entry::After);
            stage.follow(&link, read_at, &mut self.pool);
        }
        if let Err(error) = self.check(&link) {
            self.stages[0].refuse(&error, &mut self.pool);
        }
        let changes = |key: &str| link.get(key) != self.link.get(key);
        if is_new_view || changes(SECTION.key) {
            self.heading_for = section(&link);
        }
        let is_restyled = changes(THEME.key) || changes(route::PRESENT.key);
        route::dress(&link, view);
        self.link = link;
        if is_restyled {
            self.redraw();
        }
    }

    /// Checks the page's own keys. Each stage checks those of its experiment.
    fn check(&self, link: &Link) -> Result<(), LinkError> {
        route::check(link)?;
        if link.get(SECTION.key).is_some() && section(link).is_none() {
            return Err(SECTION.error("this view has no such section"));
        }
        let demo_settings = self.stages[0].demo.as_ref().map_or(&[][..], |demo| demo.settings());
        let is_known = |key: &str| {
            let names_stage = |(name, _)| self.stages[1..].iter().any(|stage| stage.name == name);
            key.split_once('.').is_none_or(names_stage) || demo_settings.iter().any(|s| s.key == key)
        };
        match link.pairs().find(|(key, _)| !is_known(key)) {
            Some((key, _)) => Err(LinkError::new(key, "is not a key of this view")),
            None => Ok(()),
        }
    }

    fn mount(&mut self, view: &'static View) {
        self.stages.drain(..).for_each(|stage| stage.strike(&mut self.pool));
        let main = root().find("main");
        main.clear().child(&Node::from_template(&format!("view-{}", view.name)));
        demos::furnish(&main);
        if let Some(menu) = main.try_find("[data-preset]") {
            menu.child(&option("", "Choose an experiment…"));
            experiment::presets().iter().for_each(|p| drop(menu.child(&option(p.link, p.title))));
        }
        let mut demo = view.demo.map(|make| make());
        self.stages =
            main.all("[data-stage]").into_iter().map(|node| Stage::new(node, demo.take())).collect();
        if self.view.replace(view).is_some() {
            // The link that was followed may have left the page, and the keyboard's place with it.
            let _ = main.html().focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    }

    fn hear(&mut self, place: usize, event: &Event) {
        if let Some((runs, message)) = self.pool.receive(place, event) {
            let hit = self.stages.iter_mut().filter(|stage| runs.iter().any(|&run| stage.owns(run)));
            hit.for_each(|stage| stage.fail(&message, &mut self.pool));
        }
    }

    pub fn theme(&self) -> Theme {
        let chosen = THEME.optional_choice(&self.link).ok().flatten();
        if chosen.map_or(self.prefers_dark.matches(), |name| name == "dark") {
            Theme::Dark
        } else {
            Theme::Light
        }
    }

    pub fn redraw(&mut self) {
        self.stages.iter_mut().flat_map(|stage| &mut stage.cards).for_each(|card| card.invalidate());
    }

    pub fn toast(&mut self, message: &str) {
        root().find("#toast").text(message);
        self.toast_until = Some(now() + TOAST_MS);
    }

    /// Does whatever is due, and sets the alarm for whatever is not yet.
    fn settle(&mut self, deadline: f64) {
        while let Some((run, update)) = self.pool.next_update(deadline) {
            if let Some(stage) = self.stages.iter_mut().find(|stage| stage.owns(run)) {
                stage.accept(update, &mut self.pool);
            }
        }
        let mut due = vec![self.tick_demo(), self.pool.maintain()];
        due.extend(self.stages.iter_mut().map(|stage| stage.drive(&mut self.pool)));
        let (theme, mut may_start) = (self.theme(), true);
        for stage in &mut self.stages {
            due.push(stage.refresh(&self.link, theme, deadline, &mut self.pool));
            may_start = may_start && stage.take_turn(&mut self.pool);
        }
        if self.toast_until.take_if(|until| now() >= *until).is_some() {
            root().find("#toast").clear();
        }
        due.extend([self.address.flush(), self.toast_until]);
        due.into_iter().flatten().for_each(|time| self.alarm.ring_by(time));
        self.show_status();
    }

    fn show_status(&mut self) {
        let first = self.stages.first();
        let has_ended = first.is_some_and(|first| first.status() != "running");
        let (has_cards, is_slow) =
            first.map_or((false, false), |first| (!first.cards.is_empty(), first.is_slow()));
        let is_ready = has_ended || has_cards || is_slow;
        let status = match first {
            _ if self.stages.iter().any(|stage| stage.status() == "error") => "error",
            Some(first) => first.status(),
            None => "running",
        };
        let status = (status, is_ready);
        if self.shown_status.replace(status) != Some(status) {
            root().attr("data-status", status.0).find("main").flag("data-loading", !is_ready);
        }
        if let Some(section) = self.heading_for.take_if(|_| is_ready) {
            section.0.scroll_into_view();
        }
    }
}

fn section(link: &Link) -> Option<Node> {
    let id = link.get(SECTION.key)?;
    root().all(".article > section").into_iter().find(|section| section.0.id() == id)
}
