//! The learners that a link lists, each with its own settings.
//!
//! `learner=sarsa;epsilon:0.1` gives one learner a setting. A plain `epsilon=0.1` goes to every
//! learner that has that setting and no value of its own.

use super::{Family, LEARNERS, LearnerKind, Support};
use crate::link::{Choice, Kind, Link, LinkError, Setting};
use crate::support::text::shorten;

/// The most learners in one link.
pub const MAX_LEARNERS: usize = 12;

pub static REPEATS: Setting = Setting::new("repeats", "Repeats", Kind::Integer { min: 1, max: 1000 })
    .help("Independent repeats of each learner.")
    .default("1")
    .slider(1.0, 100.0);

pub static WATCH: Setting =
    Setting::new("watch", "Learner shown", Kind::Integer { min: 1, max: MAX_LEARNERS as u64 })
        .help("Which of the listed learners the close-up shows, counted from 1.")
        .default("1")
        .drawing_only();

/// The learners that run on a family of problems.
pub fn choices(family: Family) -> Vec<Choice> {
    let supported = LEARNERS.iter().filter(|kind| matches!(kind.support(family), Support::Yes(_)));
    supported.map(|kind| Choice::new(kind.key, kind.label)).collect()
}

/// One `learner=` of a link.
#[derive(Clone)]
pub struct Entry {
    /// As typed, with any settings of its own.
    pub name: String,
    pub kind: &'static LearnerKind,
    /// Its own settings, then those of the link that it has, then its defaults.
    pub settings: Link,
}

impl Entry {
    /// Its name for people, as in “QBEA (search ea:20)”.
    pub fn label(&self) -> String {
        let own: Vec<String> =
            own_settings(&self.name).map(|(key, value)| format!("{key} {value}")).collect();
        let label = self.kind.label;
        if own.is_empty() { label.to_owned() } else { format!("{label} ({})", own.join(", ")) }
    }

    /// Gives a value to a key that has none yet.
    pub fn default_to(&mut self, key: &str, value: &str) {
        if self.settings.get(key).is_none() {
            self.settings.push(key, value);
        }
    }
}

/// How one family of problems lists its learners.
pub struct Roster {
    pub family: Family,
    /// The `learner` key.
    pub setting: &'static Setting,
    /// Settings that every learner has on these problems.
    pub shared: &'static [&'static Setting],
    /// Values of `learner` that name no learner, and that something else reads.
    pub others: &'static [&'static str],
}

impl Roster {
    /// Reads the entries. `overrides` replace the defaults of the learners that have those keys.
    pub fn read(&self, link: &Link, overrides: &[(&str, &str)]) -> Result<Vec<Entry>, LinkError> {
        let mut names = self.setting.many(link)?;
        names.retain(|name| !self.others.iter().any(|other| other.eq_ignore_ascii_case(name)));
        if names.len() > MAX_LEARNERS {
            return Err(self.setting.error(format!("a link may list at most {MAX_LEARNERS} learners")));
        }
        if WATCH.optional_integer(link)?.is_some_and(|watch| watch as usize > names.len().max(1)) {
            return Err(WATCH.error(format!("must be at most {}, the number of learners", names.len())));
        }
        names.into_iter().map(|name| self.entry(name, link, overrides)).collect()
    }

    /// The settings of the learners that the link lists, each once. It passes over bad entries.
    pub fn settings(&self, link: &Link) -> Vec<&'static Setting> {
        let mut settings: Vec<&'static Setting> = Vec::new();
        for &setting in link.values(self.setting.key).filter_map(kind_of).flat_map(|kind| kind.settings) {
            if settings.iter().all(|other| other.key != setting.key) {
                settings.push(setting);
            }
        }
        settings
    }

    /// Whether the link lists anything but the `others`.
    pub fn lists_any(&self, link: &Link) -> bool {
        let other = |name: &str| self.others.iter().any(|other| other.eq_ignore_ascii_case(name));
        !link.values(self.setting.key).all(other)
    }

    fn entry(&self, name: &str, link: &Link, overrides: &[(&str, &str)]) -> Result<Entry, LinkError> {
        let unknown = || self.setting.refuse(&format!("“{}” is not known", shorten(name)));
        let kind = kind_of(name).ok_or_else(unknown)?;
        let defaults = match kind.support(self.family) {
            Support::Yes(defaults) => defaults,
            Support::No(reason) => {
                return Err(self
                    .setting
                    .error(format!("{} does not run on this problem: {reason}", kind.key)));
            }
        };
        let keys: Vec<&str> = kind.settings.iter().chain(self.shared).map(|setting| setting.key).collect();
        let mut entry = Entry { name: name.to_owned(), kind, settings: Link::default() };
        for (key, value) in own_settings(name) {
            if !keys.contains(&key.as_str()) {
                let (key, keys) = (shorten(&key), keys.join(", "));
                return Err(self
                    .setting
                    .error(format!("{} has no setting “{key}”; it has {keys}", kind.key)));
            }
            entry.settings.push(&key, value);
        }
        for key in &keys {
            if entry.settings.get(key).is_none() {
                link.values(key).for_each(|value| entry.settings.push(key, value));
            }
        }
        for (key, value) in overrides.iter().chain(defaults).filter(|(key, _)| keys.contains(key)) {
            entry.default_to(key, value);
        }
        Ok(entry)
    }
}

fn own_settings(name: &str) -> impl Iterator<Item = (String, &str)> {
    let parts = name.split(';').skip(1).filter(|own| !own.trim().is_empty());
    let pairs = parts.map(|own| own.split_once([':', '=']).unwrap_or((own, "")));
    pairs.map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()))
}

fn kind_of(name: &str) -> Option<&'static LearnerKind> {
    let key = name.split(';').next()?.trim();
    LEARNERS.iter().copied().find(|kind| kind.key.eq_ignore_ascii_case(key))
}

/// For each setting of the given learners, the value that the first to have it works with.
pub fn values_in_force<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<(&'static str, String)> {
    let mut values: Vec<(&'static str, String)> = Vec::new();
    for entry in entries {
        for setting in entry.kind.settings {
            let is_new = values.iter().all(|(key, _)| *key != setting.key);
            if let Some(value) = entry.settings.get(setting.key).filter(|_| is_new) {
                values.push((setting.key, value.to_owned()));
            }
        }
    }
    values
}
