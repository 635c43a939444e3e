//! The page's own keys: which view a link opens, and how it is dressed.

use super::demos::{
    Demo, {self},
};
use super::dom::{Node, root};
use crate::experiment::PAPER;
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting, is_page_key};

pub struct View {
    pub name: &'static str,
    /// What the view runs when the link lists no experiment. A demo chooses its own.
    experiment: &'static str,
    pub demo: Option<fn() -> Box<dyn Demo>>,
}

const fn view(name: &'static str, experiment: &'static str, demo: Option<fn() -> Box<dyn Demo>>) -> View {
    View { name, experiment, demo }
}

const QBEA_PAPER: &str = "problem=moving-peak&learner=qbea&learner=q-learning&learner=edo&repeats=30";

/// Each has its markup in the template `view-NAME`.
static VIEWS: [View; 7] = [
    view("onemax", PAPER, None),
    view("lab", PAPER, None),
    view("qbea", QBEA_PAPER, None),
    view("watch", "", Some(demos::watch)),
    view("backup", "", Some(demos::backup)),
    view("beat", "", Some(demos::beat)),
    view("play", "", Some(demos::play)),
];
static EMBED_VIEW: View = view("embed", PAPER, None);

const fn text(key: &'static str) -> Setting {
    Setting::new(key, "", Kind::Text(Options::Fixed(&[])))
}

const fn one_of(key: &'static str, choices: &'static [Choice]) -> Setting {
    Setting::new(key, "", Kind::Choice(Options::Fixed(choices)))
}

const SWITCH: &[Choice] = &[Choice::new("0", ""), Choice::new("1", "")];

pub static VIEW: Setting = Setting::new(
    "view",
    "",
    Kind::Choice(Options::Listed(|| VIEWS.iter().map(|view| Choice::new(view.name, "")).collect())),
);
pub static SECTION: Setting = text("section");
pub static PANEL: Setting = text("panel");
pub static EMBED: Setting = text("embed");
pub static TITLE: Setting = text("title");
pub static NOTE: Setting = text("note");
pub static HIDE: Setting = text("hide");
pub static CONCEAL: Setting = one_of("conceal", SWITCH);
pub static PRESENT: Setting = one_of("present", SWITCH);
pub static THEME: Setting = one_of("theme", &[Choice::new("light", ""), Choice::new("dark", "")]);

pub fn check(link: &Link) -> Result<(), LinkError> {
    let settings = [&VIEW, &SECTION, &PANEL, &EMBED, &TITLE, &NOTE, &HIDE, &CONCEAL, &PRESENT, &THEME];
    settings.iter().try_for_each(|setting| setting.check(link))
}

pub fn is_on(switch: &Setting, link: &Link) -> bool {
    link.get(switch.key) == Some("1")
}

/// The items of a key that holds a list, such as `hide=n,seed`.
pub fn listed<'a>(setting: &Setting, link: &'a Link) -> Vec<&'a str> {
    link.get(setting.key).map_or(Vec::new(), |list| list.split(',').map(str::trim).collect())
}

pub fn lists_experiment(link: &Link) -> bool {
    link.pairs().any(|(key, _)| !is_page_key(key))
}

/// With no `view`, a link that lists an experiment opens the lab, and any other the first companion.
pub fn view_of(link: &Link) -> &'static View {
    let named = |name| VIEWS.iter().find(|view| view.name == name);
    match VIEW.optional_choice(link).ok().flatten().and_then(named) {
        _ if link.get(EMBED.key).is_some() => &EMBED_VIEW,
        Some(view) => view,
        None => &VIEWS[usize::from(lists_experiment(link) || link.get(PANEL.key).is_some())],
    }
}

/// The link with its view's experiment written out, so that the command line reads it alike.
pub fn spelled_out(mut link: Link) -> Link {
    if !lists_experiment(&link) {
        let view = view_of(&link);
        if link.get(VIEW.key).is_none() && view.name != EMBED_VIEW.name {
            link.push(VIEW.key, view.name);
        }
        fixed(view.experiment).pairs().for_each(|(key, value)| link.push(key, value));
    }
    link
}

/// A link that is part of the program or its markup.
pub fn fixed(text: &str) -> Link {
    wasm_bindgen::UnwrapThrowExt::expect_throw(Link::parse(text).ok(), text)
}

/// A link to elsewhere in the app, which keeps the theme and the presentation mode of this one.
pub fn onward(mut target: Link, from: &Link) -> Link {
    for key in [THEME.key, PRESENT.key] {
        target.set_all(key, from.values(key));
    }
    target
}

/// Applies the theme, the presentation mode and the lesson to the whole page.
pub fn dress(link: &Link, view: &View) {
    let (title, note, conceal) = (link.get(TITLE.key), link.get(NOTE.key), is_on(&CONCEAL, link));
    let page = root().attr_or_none("data-theme", THEME.optional_choice(link).ok().flatten());
    page.flag("data-present", is_on(&PRESENT, link)).flag("data-conceal", conceal);
    page.flag("data-embed", view.name == EMBED_VIEW.name);
    page.find("[data-action=present]").attr("aria-pressed", &is_on(&PRESENT, link).to_string());

    let lesson = page.find("#lesson").flag("hidden", title.or(note).is_none() && !conceal);
    let show =
        |node: Node, text: Option<&str>| node.text(text.unwrap_or_default()).flag("hidden", text.is_none());
    show(lesson.find("h2"), title);
    show(lesson.find("p"), note);
    lesson.find("button").flag("hidden", !conceal);
    let heading = page.find("main > *").get("data-title").unwrap_or_default();
    page.find("title").text(&format!("{} · Flipwise", title.unwrap_or(&heading)));

    for anchor in page.all("a[data-views]") {
        let views = anchor.get("data-views").unwrap_or_default();
        let mut target = Link::default();
        target.set_all(VIEW.key, views.split(' ').take(1));
        let is_current = views.split(' ').any(|name| name == view.name);
        anchor
            .attr("href", &format!("#{}", onward(target, link)))
            .attr_or_none("aria-current", is_current.then_some("page"));
    }
    for section in page.all(".article > section") {
        let mut target = link.clone();
        target.set(SECTION.key, &section.0.id());
        section.find("h2 a").attr("href", &format!("#{target}"));
    }
}
