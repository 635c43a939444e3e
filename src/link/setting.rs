//! A key's label, default and range, stated once for links, controls and the command line.

use super::pairs::{Link, LinkError, MAX_PAIRS};
use crate::support::parse::{Variables, parse_integer_in, parse_number_in};
use crate::support::text::{same_name, shorten, unknown};

/// One value that a setting offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

impl Choice {
    pub(crate) const fn new(value: &'static str, label: &'static str) -> Self {
        Self { value, label }
    }
}

/// The values that a setting offers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Options {
    Fixed(&'static [Choice]),
    /// Taken from a list of problems or learners, so that a new one appears by itself.
    Listed(fn() -> Vec<Choice>),
}

impl Options {
    pub(crate) fn choices(self) -> Vec<Choice> {
        match self {
            Self::Fixed(choices) => choices.to_vec(),
            Self::Listed(list) => list(),
        }
    }
}

/// What a setting holds, and so which control edits it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Integer {
        min: u64,
        max: u64,
    },
    Number {
        min: f64,
        max: f64,
    },
    /// One of the options.
    Choice(Options),
    /// Any text; the options are suggestions.
    Text(Options),
    /// A key that may repeat; the options are suggestions.
    Many(Options),
    /// Rows of CSV, pasted or loaded from a file.
    Table,
}

/// One key of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// The value when the key is absent. Empty where there is none, or where it follows the problem.
    pub default: &'static str,
    /// The ends of a slider, for the part of the range that is worth dragging through.
    pub slider: Option<(f64, f64)>,
    /// Whether the key only changes what is drawn, so that nothing needs to run again.
    pub drawing_only: bool,
}

/// Settings that belong together on the page.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub title: &'static str,
    pub settings: Vec<&'static Setting>,
    /// Whether the group is shown at first, or only on request.
    pub open: bool,
}

/// A link that shows one effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Preset {
    pub title: &'static str,
    pub link: &'static str,
}

impl Setting {
    pub(crate) const fn new(key: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { key, label, help: "", kind, default: "", slider: None, drawing_only: false }
    }

    pub(crate) const fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    pub(crate) const fn default(mut self, default: &'static str) -> Self {
        self.default = default;
        self
    }

    pub(crate) const fn slider(mut self, low: f64, high: f64) -> Self {
        self.slider = Some((low, high));
        self
    }

    pub(crate) const fn drawing_only(mut self) -> Self {
        self.drawing_only = true;
        self
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> LinkError {
        LinkError::new(self.key, message)
    }

    /// What the setting accepts, in words.
    pub(crate) fn allowed(&self) -> String {
        let listed = |options: Options| {
            options.choices().iter().map(|choice| choice.value).collect::<Vec<_>>().join(", ")
        };
        match self.kind {
            Kind::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Kind::Number { min, max } => format!("a number from {min} to {max}"),
            Kind::Choice(options) => format!("one of {}", listed(options)),
            Kind::Text(options) | Kind::Many(options) if !options.choices().is_empty() => {
                format!("a value such as {}", listed(options))
            }
            Kind::Text(_) | Kind::Many(_) => "text".to_owned(),
            Kind::Table => "rows of state and action".to_owned(),
        }
    }

    /// An error that gives the cause and the allowed range.
    pub(crate) fn refuse(&self, cause: &str) -> LinkError {
        self.error(format!("{cause}; it must be {}", self.allowed()))
    }

    /// An error for a name that is none of the options, which suggests the nearest.
    pub(crate) fn refuse_name(&self, name: &str) -> LinkError {
        let choices = self.choices();
        self.refuse(&unknown(name, choices.iter().filter_map(|choice| choice.value.split(':').next())))
    }

    /// The options, if the kind has any.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        match self.kind {
            Kind::Choice(options) | Kind::Text(options) | Kind::Many(options) => options.choices(),
            Kind::Integer { .. } | Kind::Number { .. } | Kind::Table => Vec::new(),
        }
    }

    /// The option with this name, however it is spelled.
    pub(crate) fn option(&self, name: &str) -> Result<Choice, LinkError> {
        let found = self.choices().into_iter().find(|choice| same_name(name, choice.value));
        found.ok_or_else(|| self.refuse_name(name))
    }

    /// The link's value, else the default, else nothing.
    pub(crate) fn optional_text<'a>(&self, link: &'a Link) -> Result<Option<&'a str>, LinkError> {
        let mut values = link.values(self.key);
        match (values.next(), values.next()) {
            (Some(_), Some(_)) => Err(self.error("is given more than once; keep one")),
            (Some(""), None) => Err(self.refuse("is empty")),
            (Some(value), None) => Ok(Some(value)),
            (None, _) => Ok(Some(self.default).filter(|default| !default.is_empty())),
        }
    }

    pub(crate) fn optional_integer(&self, link: &Link) -> Result<Option<u64>, LinkError> {
        self.optional_integer_in(link, &[])
    }

    pub(crate) fn optional_number(&self, link: &Link) -> Result<Option<f64>, LinkError> {
        self.optional_number_in(link, &[])
    }

    pub(crate) fn optional_integer_in(
        &self,
        link: &Link,
        variables: Variables,
    ) -> Result<Option<u64>, LinkError> {
        self.optional(
            link,
            |text| parse_integer_in(text, variables),
            |&value| matches!(self.kind, Kind::Integer { min, max } if (min..=max).contains(&value)),
        )
    }

    pub(crate) fn optional_number_in(
        &self,
        link: &Link,
        variables: Variables,
    ) -> Result<Option<f64>, LinkError> {
        self.optional(
            link,
            |text| parse_number_in(text, variables),
            |&value| matches!(self.kind, Kind::Number { min, max } if (min..=max).contains(&value)),
        )
    }

    /// The chosen option's own spelling, whatever the spelling in the link.
    pub(crate) fn optional_choice(&self, link: &Link) -> Result<Option<&'static str>, LinkError> {
        self.optional_text(link)?.map(|name| Ok(self.option(name)?.value)).transpose()
    }

    pub(crate) fn text<'a>(&self, link: &'a Link) -> Result<&'a str, LinkError> {
        self.required(self.optional_text(link)?)
    }

    pub(crate) fn integer(&self, link: &Link) -> Result<u64, LinkError> {
        self.required(self.optional_integer(link)?)
    }

    pub(crate) fn number(&self, link: &Link) -> Result<f64, LinkError> {
        self.required(self.optional_number(link)?)
    }

    /// As [`Setting::integer`], or an expression in the variables, rounded.
    pub(crate) fn integer_in(&self, link: &Link, variables: Variables) -> Result<u64, LinkError> {
        self.required(self.optional_integer_in(link, variables)?)
    }

    pub(crate) fn choice(&self, link: &Link) -> Result<&'static str, LinkError> {
        self.required(self.optional_choice(link)?)
    }

    /// The values of a key that may repeat. Options joined by commas, as in `show=distribution,loss`, count
    /// one by one.
    pub(crate) fn values<'a>(&self, link: &'a Link) -> Vec<&'a str> {
        let items = |value: &'a str| {
            let items: Vec<&str> = value.split(',').map(str::trim).take(MAX_PAIRS).collect();
            let is_list = matches!(self.kind, Kind::Many(_))
                && (2..MAX_PAIRS).contains(&items.len())
                && items.iter().all(|item| self.option(item).is_ok());
            if is_list { items } else { vec![value] }
        };
        link.values(self.key).flat_map(items).collect()
    }

    /// As [`Setting::values`], each different.
    pub(crate) fn many<'a>(&self, link: &'a Link) -> Result<Vec<&'a str>, LinkError> {
        let values = self.values(link);
        for (index, value) in values.iter().enumerate() {
            if value.is_empty() {
                return Err(self.refuse("is empty"));
            }
            if values[..index].contains(value) {
                return Err(self.error(format!("“{}” is given more than once; keep one", shorten(value))));
            }
        }
        Ok(values)
    }

    /// Checks the link's value against the kind, for keys that nothing else reads.
    pub(crate) fn check(&self, link: &Link) -> Result<(), LinkError> {
        match self.kind {
            Kind::Integer { .. } => self.optional_integer(link).map(drop),
            Kind::Number { .. } => self.optional_number(link).map(drop),
            Kind::Choice(_) => self.optional_choice(link).map(drop),
            Kind::Text(_) | Kind::Table => self.optional_text(link).map(drop),
            Kind::Many(_) => self.many(link).map(drop),
        }
    }

    fn optional<T>(
        &self,
        link: &Link,
        parse: impl Fn(&str) -> Result<T, String>,
        in_range: impl Fn(&T) -> bool,
    ) -> Result<Option<T>, LinkError> {
        let Some(text) = self.optional_text(link)? else { return Ok(None) };
        let value = parse(text).map_err(|cause| self.refuse(&cause))?;
        if in_range(&value) {
            Ok(Some(value))
        } else {
            Err(self.refuse(&format!("{} is out of range", shorten(text))))
        }
    }

    fn required<T>(&self, value: Option<T>) -> Result<T, LinkError> {
        value.ok_or_else(|| self.refuse("is missing"))
    }
}
