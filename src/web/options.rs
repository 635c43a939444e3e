//! The page's own keys: what a link shows and hides. None of them changes a number.

use crate::link::{Choice, Kind, Link, LinkError, Options, Setting, is_page_key};

const fn text(key: &'static str) -> Setting {
    Setting::new(key, "", Kind::Text(Options::Fixed(&[])))
}

const fn one_of(key: &'static str, choices: &'static [Choice]) -> Setting {
    Setting::new(key, "", Kind::Choice(Options::Fixed(choices)))
}

const SWITCH: &[Choice] = &[Choice::new("0", ""), Choice::new("1", "")];

pub static SECTION: Setting = text("section");
pub static PANEL: Setting = text("panel");
pub static EMBED: Setting = text("embed");
pub static TITLE: Setting = text("title");
pub static NOTE: Setting = text("note");
pub static HIDE: Setting = text("hide");
pub static CONCEAL: Setting = one_of("conceal", SWITCH);
pub static PRESENT: Setting = one_of("present", SWITCH);
pub static THEME: Setting = one_of("theme", &[Choice::new("light", ""), Choice::new("dark", "")]);

/// These follow the reader from view to view.
pub static APPEARANCE: [&Setting; 2] = [&THEME, &PRESENT];
/// These make a view a lesson.
pub static LESSON: [&Setting; 4] = [&TITLE, &NOTE, &HIDE, &CONCEAL];

pub fn check(link: &Link) -> Result<(), LinkError> {
    [&SECTION, &PANEL, &EMBED].iter().chain(&APPEARANCE).chain(&LESSON).try_for_each(|it| it.check(link))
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

/// The link without the page's own keys.
pub fn experiment_of(link: &Link) -> Link {
    let mut link = link.clone();
    link.retain(|key| !is_page_key(key));
    link
}

/// `target`, with these settings as `source` has them.
pub fn carry(settings: &[&Setting], source: &Link, mut target: Link) -> Link {
    settings.iter().for_each(|setting| target.set_all(setting.key, source.values(setting.key)));
    target
}

/// A link that is part of the program or its markup.
pub fn fixed(text: &str) -> Link {
    wasm_bindgen::UnwrapThrowExt::expect_throw(Link::parse(text).ok(), text)
}

/// What the page's link lets a view show.
#[derive(Clone, Default, PartialEq)]
pub struct Visibility {
    hidden: Vec<String>,
    /// The keys of an embedded figure's controls.
    pub embedded: Option<Vec<String>>,
    /// Whether results must stay off the page.
    pub is_concealed: bool,
}

impl Visibility {
    pub fn of(link: &Link) -> Self {
        // `history` is another way to give the step, and has no control of its own.
        let key = |key: &str| if key == "history" { "step" } else { key }.to_owned();
        let keys = |setting| listed(setting, link).into_iter().map(key).collect();
        let embedded = link.get(EMBED.key).map(|_| keys(&EMBED));
        Self { hidden: keys(&HIDE), embedded, is_concealed: is_on(&CONCEAL, link) }
    }

    pub fn is_hidden(&self, key: &str) -> bool {
        self.hidden.iter().any(|hidden| hidden == key)
    }

    pub fn has_control(&self, key: &str) -> bool {
        !self.is_hidden(key) && self.embedded.as_ref().is_none_or(|keys| keys.iter().any(|it| it == key))
    }
}
