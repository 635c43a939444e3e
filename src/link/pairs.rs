//! A link as text: reading it from a URL, editing its pairs, and writing it.

use crate::support::text::{same_name, shorten, spell_out};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The longest link that is read, in bytes: room for a pasted policy of 100,000 states.
pub(crate) const MAX_LINK_BYTES: usize = 4_000_000;
/// The most `key=value` pairs in a link.
pub(crate) const MAX_PAIRS: usize = 200;
/// The version of the link format, written as `v=2`.
pub(crate) const LINK_VERSION: &str = "2";

/// Everything but what chat apps and Markdown leave alone.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'/')
    .remove(b':')
    .remove(b',')
    .remove(b';')
    .remove(b'+');

/// A value that cannot be used, and the key that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{key}: {message}")]
pub struct LinkError {
    pub key: String,
    pub message: String,
}

impl LinkError {
    pub(crate) fn new(key: &str, message: impl Into<String>) -> Self {
        Self { key: shorten(key), message: message.into() }
    }
}

/// The `key=value` pairs of a URL fragment, decoded, without the version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Link {
    pairs: Vec<(String, String)>,
}

impl Link {
    /// Reads a whole URL or just its fragment. A `+` stays a plus.
    pub(crate) fn parse(text: &str) -> Result<Self, LinkError> {
        if text.len() > MAX_LINK_BYTES {
            return Err(LinkError::new("link", format!("is longer than {MAX_LINK_BYTES} bytes")));
        }
        Self::from_pairs(split_address(text.trim()).1)
    }

    /// As [`Link::parse`], with the settings after a `?` in front, if one of them has a known key. Sites add
    /// queries of their own to the addresses that they pass on, and those are no settings.
    pub(crate) fn parse_with_query(text: &str, is_known: impl Fn(&str) -> bool) -> Result<Self, LinkError> {
        let fragment = Self::parse(text)?;
        let is_tracking = |pair: &&str| {
            let key = pair.split('=').next().unwrap_or_default();
            key.starts_with("utm_") || key.ends_with("clid")
        };
        let pairs: Vec<&str> =
            query_of(split_address(text.trim()).0).split('&').filter(|pair| !is_tracking(pair)).collect();
        let sets_known_key =
            |pair: &&str| Self::from_pairs(pair).is_ok_and(|link| link.pairs().any(|it| is_known(it.0)));
        if !pairs.iter().any(sets_known_key) {
            return Ok(fragment);
        }
        let mut link = Self::from_pairs(&pairs.join("&"))?;
        link.retain(|key| fragment.get(key).is_none());
        link.pairs.extend(fragment.pairs);
        Ok(link)
    }

    fn from_pairs(text: &str) -> Result<Self, LinkError> {
        // A chat app that encodes the whole fragment leaves no bare `=` in it.
        let fragment = match text {
            encoded if !encoded.contains('=') => decode("link", encoded)?,
            plain => plain.to_owned(),
        };
        let (mut link, mut is_version_1) = (Self::default(), false);
        for pair in fragment.replace("&amp;", "&").split('&').filter(|pair| !pair.trim().is_empty()) {
            let (key, value) = pair
                .split_once('=')
                .ok_or_else(|| LinkError::new(pair.trim(), "has no value; write key=value"))?;
            let key = spell_out(decode(key, key)?.trim());
            let value = decode(&key, value)?;
            match (key.as_str(), value.trim()) {
                ("v", LINK_VERSION) => {}
                ("v", "1") => is_version_1 = true,
                ("v", other) => {
                    let other = shorten(other);
                    let message =
                        format!("this Flipwise reads links up to version {LINK_VERSION}, not “{other}”");
                    return Err(LinkError::new("v", message));
                }
                (key, value) => link.push(key, value),
            }
            if link.pairs.len() > MAX_PAIRS {
                return Err(LinkError::new("link", format!("has more than {MAX_PAIRS} settings")));
            }
        }
        if is_version_1 {
            link.migrate_from_version_1();
        }
        Ok(link)
    }

    /// Version 1 rejected ties on every problem. That is still the default on those that have none.
    fn migrate_from_version_1(&mut self) {
        let has_no_ties = |problem: &str| {
            let family = problem.split(':').next().unwrap_or_default();
            ["", "onemax", "leadingones", "jump", "moving-peak"].iter().any(|known| same_name(family, known))
        };
        // A figure of a companion has its own keys, such as `grid.problem`.
        let tied = self
            .pairs()
            .filter(|pair| !has_no_ties(pair.1))
            .filter_map(|pair| pair.0.strip_suffix("problem"));
        for key in tied.map(|figure| format!("{figure}accept")).collect::<Vec<_>>() {
            if self.get(&key).is_none() {
                self.push(&key, "better");
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Every value of a key, in order.
    pub(crate) fn values<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.pairs().filter(move |pair| pair.0 == key).map(|pair| pair.1)
    }

    /// The first value of a key.
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.values(key).next()
    }

    /// Adds a value, beside any that the key has.
    pub(crate) fn push(&mut self, key: &str, value: &str) {
        self.pairs.push((key.to_owned(), value.trim().to_owned()));
    }

    /// Replaces the values of a key, keeping its place in the link.
    pub(crate) fn set_all<'a>(&mut self, key: &str, values: impl IntoIterator<Item = &'a str>) {
        let place = self.pairs().position(|pair| pair.0 == key).unwrap_or(self.pairs.len());
        self.remove(key);
        let pairs = values.into_iter().map(|value| (key.to_owned(), value.trim().to_owned()));
        self.pairs.splice(place..place, pairs);
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) {
        self.set_all(key, [value]);
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.retain(|other| other != key);
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.pairs.retain(|(key, _)| keep(key));
    }
}

/// Writes the fragment, without `#`. It has no bare parenthesis and does not end in punctuation.
impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("v={LINK_VERSION}");
        for (key, value) in self.pairs() {
            let [key, value] = [key, value].map(|part| utf8_percent_encode(part, ESCAPED));
            text += &format!("&{key}={value}");
        }
        match text.pop() {
            Some('=') => write!(out, "{text}=%20"),
            Some(last) if last.is_ascii_punctuation() => write!(out, "{text}%{:02X}", u32::from(last)),
            last => write!(out, "{text}{}", last.unwrap_or_default()),
        }
    }
}

/// The address, which is empty if the text is a bare fragment, and the fragment.
fn split_address(text: &str) -> (&str, &str) {
    let is_url = text.split_once("://").is_some_and(|(scheme, _)| !scheme.contains('='));
    // Before a fragment's first `=` stands a key, and no key looks like an address.
    let key = text.split('=').next().unwrap_or_default();
    match text.split_once('#') {
        Some((address, fragment)) if !address.contains('=') || key.contains(['/', '?']) => {
            (address, fragment)
        }
        _ if is_url || key.contains('?') => text.split_once("%23").unwrap_or((text, "")),
        _ => ("", text),
    }
}

fn query_of(address: &str) -> &str {
    address.split_once('?').map_or("", |(_, query)| query)
}

fn decode(key: &str, text: &str) -> Result<String, LinkError> {
    let decoded = percent_decode_str(text).decode_utf8();
    Ok(decoded.map_err(|_| LinkError::new(key, "has percent escapes that are not UTF-8"))?.into_owned())
}
