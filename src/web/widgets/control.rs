//! A setting as native form controls. A control shows the value in force, and proposes edits to the link.

use super::fields::{Entry, show_chips, show_menu, show_text, text_field};
use super::message::{self, Message, Removal};
use super::slider::Stops;
use crate::experiment::{InForce, Offers, SEED};
use crate::link::{Choice, Kind, Link, Setting};
use crate::support::parse::parse_number;
use crate::support::text::shorten;
use crate::web::browser::dom::{Node, fresh_id};

/// The option of a menu that stands for any value that it does not list.
const OTHER: &str = "…";

/// The value that the computation uses.
#[derive(Clone, Default)]
pub(crate) enum Effective {
    /// The link's, or else the setting's default.
    #[default]
    AsGiven,
    Is(String),
    /// Each learner has its own, as listed here.
    Differs(String),
    /// Something else takes its place, named in a word.
    Overruled(&'static str),
}

impl From<InForce> for Effective {
    fn from(in_force: InForce) -> Self {
        match in_force {
            InForce::Same(value) => Self::Is(value),
            InForce::Differs(values) => {
                let line = |(learner, value): (String, String)| {
                    format!("{}: {}", shorten(&learner), if value.is_empty() { "none" } else { &value })
                };
                Self::Differs(values.into_iter().map(line).collect::<Vec<_>>().join("\n"))
            }
        }
    }
}

/// All that a control shows.
#[derive(Clone, Default)]
pub(crate) struct Shown {
    /// The link's values, just as they are written.
    pub given: Vec<String>,
    pub effective: Effective,
    /// The values and names of the results, for a setting that picks one of them.
    pub names: Option<Vec<(String, String)>>,
    pub message: Option<Message>,
}

pub(crate) struct Control {
    pub setting: &'static Setting,
    pub node: Node,
    /// What can run with the rest of the link. Until that is known, all that the setting has.
    offers: Option<Offers>,
    stops: Option<Stops>,
    shown: Shown,
}

impl Shown {
    /// The value in force, as the link spells it if it does.
    fn value<'a>(&'a self, setting: &'a Setting) -> &'a str {
        let is_same = |given: &str, own: &str| {
            given.eq_ignore_ascii_case(own) || parse_number(given).is_ok_and(|it| parse_number(own) == Ok(it))
        };
        match (self.given.first(), &self.effective) {
            (_, Effective::Overruled(_)) | (None, Effective::Differs(_)) => "",
            (Some(given), Effective::Is(value)) if !is_same(given, value) => value,
            (Some(given), _) => given,
            (None, Effective::Is(value)) => value,
            (None, Effective::AsGiven) => setting.default,
        }
    }
}

impl Control {
    /// A `compact` control takes one line: it offers one of many values, and not several.
    pub(crate) fn new(setting: &'static Setting, compact: bool, has_names: bool) -> Self {
        let fields = Node::new("div fields");
        let add = |node: Node, part: &str| {
            fields.child(&node.attr("aria-label", &format!("{}, {part}", setting.label)));
        };
        let main = match setting.kind {
            _ if has_names => Node::new("select"),
            Kind::Integer { .. } | Kind::Number { .. } => {
                setting.slider.inspect(|_| add(Node::new("input").attr("type", "range"), "slider"));
                text_field()
            }
            Kind::Text(options) if options.choices().is_empty() => text_field(),
            Kind::Many(_) if !compact => {
                add(Node::new("div chips").attr("role", "group"), "chosen");
                text_field().attr("placeholder", "Type another, then Enter")
            }
            Kind::Choice(_) | Kind::Text(_) | Kind::Many(_) => Node::new("select"),
            Kind::Table => Node::new("textarea").attr("rows", "3").attr("placeholder", "state,action"),
        };
        let [id, help_id] = [fresh_id(), fresh_id()];
        fields.child(&main.attr("id", &id).attr("name", setting.key).attr("aria-describedby", &help_id));
        match setting.kind {
            Kind::Text(_) if main.matches("select") => add(text_field(), "as text"),
            Kind::Table => drop(fields.child(&Node::from_template("table-file"))),
            _ if setting.key == SEED.key => drop(fields.child(&Node::from_template("new-seed"))),
            _ => {}
        }
        if matches!(setting.kind, Kind::Text(_) | Kind::Many(_) | Kind::Table) {
            fields.attr("class", "fields stacked");
        }
        let label = Node::new("label label").attr("for", &id).attr("title", setting.help).text(setting.label);
        let node = Node::new("div control").attr("data-key", setting.key).child(&label).child(&fields);
        node.child(&Node::new("p detail")).child(&Node::new("div message"));
        node.child(&Node::new("p help").attr("id", &help_id).text(setting.help));
        let mut control = Self { setting, node, offers: None, stops: None, shown: Shown::default() };
        control.set_stops();
        control
    }

    pub(crate) fn show(&mut self, shown: Shown) {
        self.shown = shown;
        self.update();
    }

    pub(crate) fn offer(&mut self, offers: Option<Offers>) {
        self.offers = offers;
        self.set_stops();
        self.update();
    }

    fn set_stops(&mut self) {
        let range = self.offers.as_ref().map_or(self.setting.slider, |offers| offers.range);
        self.stops = self.setting.slider.and(range).map(|range| Stops::within(self.setting, range));
    }

    fn is_offered(&self, value: &str) -> bool {
        self.offers.as_ref().is_none_or(|offers| offers.choices.iter().any(|choice| choice.value == value))
    }

    fn update(&self) {
        let Shown { effective, message, .. } = &self.shown;
        let (brief, detail) = match effective {
            Effective::Differs(detail) => (Some("Differs"), detail.as_str()),
            Effective::Overruled(brief) => (Some(*brief), ""),
            _ => (None, ""),
        };
        self.node.find(".detail").text(detail);
        self.node.find("[name]").attr_or_none("aria-invalid", message.as_ref().map(|_| "true"));
        let value = self.shown.value(self.setting);
        if let Some(chips) = self.node.try_find(".chips") {
            self.show_chips(&chips);
            show_text(&self.node.find("[type=text]"), self.value_at_fault().unwrap_or_default());
        } else {
            let is_listed = self.node.try_find("select").map(|menu| self.show_menu(&menu, value, brief));
            if let Some(field) = self.node.try_find("[type=text], textarea") {
                show_text(&field, value);
                // A listed value with a colon has parts that are worth editing.
                field.flag("hidden", is_listed == Some(true) && !value.contains(':') && !field.has_focus());
                if !field.matches("textarea") {
                    field.attr_or_none("placeholder", brief);
                }
            }
            self.node.all("[type=range]").iter().for_each(|slider| self.show_slider(slider, value, brief));
        }
        message::show(&self.node.find(".message"), message.as_ref());
    }

    fn value_at_fault(&self) -> Option<&str> {
        match self.shown.message.as_ref()?.removal.as_ref()? {
            Removal::Value(value) => Some(value),
            Removal::Key => None,
        }
    }

    fn show_chips(&self, holder: &Node) {
        let given = &self.shown.given;
        let entry = |choice: &Choice| {
            Entry::of(choice)
                .enabled(self.is_offered(choice.value) || given.iter().any(|it| it == choice.value))
        };
        let mut entries: Vec<Entry> = self.setting.choices().iter().map(entry).collect();
        for value in given {
            if entries.iter().all(|entry| entry.value != *value) {
                entries.push(Entry::new(value, value));
            }
        }
        show_chips(holder, &entries, given);
    }

    /// Says whether the menu by itself shows the value.
    fn show_menu(&self, menu: &Node, value: &str, brief: Option<&str>) -> bool {
        let Shown { given, names, .. } = &self.shown;
        if let Some(names) = names {
            // A number past the last result stands for the last.
            let chosen = names.iter().find(|(own, _)| own == value).or(names.last());
            let entries: Vec<Entry> = names.iter().map(|(value, name)| Entry::new(value, name)).collect();
            show_menu(menu, &entries, chosen.map_or("", |(value, _)| value));
            return true;
        }
        let is_many = matches!(self.setting.kind, Kind::Many(_));
        let mut entries: Vec<Entry> = match brief {
            _ if is_many => vec![Entry::new("", "None")],
            Some(brief) if value.is_empty() => vec![Entry::new("", brief)],
            _ if value.is_empty() => vec![Entry::new("", "None")],
            _ if self.setting.default.is_empty() && !given.is_empty() => vec![Entry::new("", "Default")],
            _ => Vec::new(),
        };
        let is_chosen = |own: &str| own.eq_ignore_ascii_case(value) && given.len() < 2;
        entries.extend(
            self.setting
                .choices()
                .iter()
                .filter(|it| self.is_offered(it.value) || is_chosen(it.value))
                .map(Entry::of),
        );
        let chosen = entries.iter().find(|entry| is_chosen(&entry.value)).map(|entry| entry.value.clone());
        if matches!(self.setting.kind, Kind::Text(_)) {
            entries.push(Entry::new(OTHER, "Other…"));
        } else if chosen.is_none() {
            entries.push(Entry::new(OTHER, &shorten(&given.join(", "))).enabled(false));
        }
        show_menu(menu, &entries, chosen.as_deref().unwrap_or(OTHER));
        chosen.is_some()
    }

    fn show_slider(&self, slider: &Node, value: &str, brief: Option<&str>) {
        slider.flag("disabled", self.stops.is_none()).flag("data-unset", value.is_empty());
        slider.attr("aria-valuetext", if value.is_empty() { brief.unwrap_or("none") } else { value });
        let Some(stops) = &self.stops else { return };
        let position = parse_number(value).map_or(0, |number| stops.position(number));
        slider.attr("max", &stops.last().to_string()).field().set_value(&position.to_string());
        // A field that grew with each value would move the slider under the finger.
        self.node.style("--digits", &stops.most_digits().max(value.len()).to_string());
    }

    /// The values that the user asks for through `field`, or `None` if there is nothing to do yet.
    /// Until an entry is `finished`, only a slider or an acceptable number counts.
    pub(crate) fn read(&self, field: &Node, link: &Link, finished: bool) -> Option<Vec<String>> {
        let text = field.value().trim().to_owned();
        let mut values: Vec<String> = self.setting.values(link).into_iter().map(str::to_owned).collect();
        match (field.field().type_().as_str(), self.setting.kind) {
            ("range", _) => return Some(vec![self.stops.as_ref()?.value(text.parse().ok()?)?.to_string()]),
            ("text", Kind::Integer { .. } | Kind::Number { .. }) if !finished => {
                let mut trial = Link::default();
                trial.set(self.setting.key, &text);
                return self.setting.check(&trial).is_ok().then(|| vec![text]);
            }
            _ if !finished => return None,
            ("checkbox", _) if !field.field().checked() => {
                values.retain(|value| *value != text);
                return Some(values);
            }
            ("checkbox", _) => {}
            ("text", Kind::Many(_)) => {
                // The field held the value at fault, and what is there now takes its place.
                values.retain(|value| Some(value.as_str()) != self.value_at_fault());
                field.attr_or_none("data-shown", None).field().set_value("");
            }
            ("select-one", _) if text == OTHER => {
                let _ = self.node.try_find("[type=text]")?.flag("hidden", false).html().focus();
                return None;
            }
            _ => values.clear(),
        }
        if !text.is_empty() && !values.contains(&text) {
            values.push(text);
        }
        Some(values)
    }
}
