//! Which keys apply to a link.

use super::bits::learning::{self, LEARNER, VALUE_ITERATION};
use super::bits::settings::{ALGORITHM, ONE_FIFTH, POLICY};
use super::settings::{MOVING_PEAK, PROBLEM, is_peak};
use super::{bits, peak};
use crate::learn::learners::LEARNERS;
use crate::link::{Group, Link, LinkError, Preset, Setting, is_page_key};
use crate::support::text::suggestion;

/// The settings that apply to a link, whether or not their values are good.
pub(crate) fn controls(link: &Link) -> Vec<Group> {
    if is_peak(link) { peak::groups(link) } else { bits::groups(link) }
}

pub(crate) fn settings(link: &Link) -> Vec<&'static Setting> {
    controls(link).into_iter().flat_map(|group| group.settings).collect()
}

/// Every setting that applies to some link. A key may appear more than once.
pub(crate) fn all_settings() -> Vec<&'static Setting> {
    let with_every_learner = |(key, value): (&str, &str)| {
        let mut link = Link::default();
        link.push(key, value);
        link.push(POLICY.key, ONE_FIFTH.value);
        link.push(LEARNER.key, VALUE_ITERATION.value);
        LEARNERS.iter().for_each(|kind| link.push(LEARNER.key, kind.key));
        settings(&link)
    };
    [(ALGORITHM.key, "ea"), (ALGORITHM.key, "ga"), (PROBLEM.key, MOVING_PEAK.value)]
        .map(with_every_learner)
        .concat()
}

/// A key that does not apply may stand in a link only at its default, where ignoring it loses nothing.
pub(crate) fn check_unused(key: &str, value: &str, applying: &[&Setting]) -> Result<(), LinkError> {
    let keys: Vec<&str> = applying.iter().map(|setting| setting.key).collect();
    let cause = match all_settings().into_iter().find(|setting| setting.key == key) {
        Some(setting) if !value.is_empty() && setting.default.eq_ignore_ascii_case(value) => return Ok(()),
        Some(_) => "does not apply to this problem, algorithm, policies and learners".to_owned(),
        None => format!("is not a known key{}", suggestion(key, all_settings().iter().map(|it| it.key))),
    };
    Err(LinkError::new(key, format!("{cause}; the keys here are {}", keys.join(", "))))
}

/// Links that each show one effect.
pub(crate) fn presets() -> Vec<Preset> {
    [bits::PRESETS, learning::PRESETS, peak::PRESETS].concat()
}

/// Reads a whole URL or just its fragment. Settings may also stand after a `?`.
pub(crate) fn parse_link(text: &str) -> Result<Link, LinkError> {
    let settings = all_settings();
    Link::parse_with_query(text, |key| is_page_key(key) || settings.iter().any(|setting| setting.key == key))
}
