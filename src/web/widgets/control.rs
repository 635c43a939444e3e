//! A setting as native form controls. A control shows the link, and proposes edits to it.

use std::sync::atomic::{AtomicU32, Ordering};

use super::slider::Stops;
use crate::experiment::learning::{LEARNER, VALUE_ITERATION};
use crate::learn::WATCH;
use crate::link::{Choice, Kind, Link, Setting};
use crate::support::parse::parse_number;
use crate::support::text::shorten;
use crate::web::dom::Node;

/// The option of a menu that stands for any value that it does not list.
const OTHER: &str = "…";

pub struct Control {
    pub setting: &'static Setting,
    pub node: Node,
}

/// An id that no other element has.
pub fn fresh_id() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("field-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

pub fn option(value: &str, label: &str) -> Node {
    Node::new("option").attr("value", value).text(label)
}

/// A checkbox in the shape of a pill.
pub fn chip(value: &str, label: &str) -> Node {
    let input = Node::new("input").attr("type", "checkbox").attr("value", value);
    Node::new("label chip").child(&input).child(&Node::new("span").text(label))
}

/// The values of the ticked checkboxes inside an element.
pub fn ticked(holder: &Node) -> Vec<String> {
    holder.all(":checked").iter().map(|input| input.field().value()).collect()
}

fn text_field() -> Node {
    let field = Node::new("input").attr("type", "text").attr("autocomplete", "off");
    field.attr("spellcheck", "false").attr("autocapitalize", "off")
}

fn menu(choices: &[Choice]) -> Node {
    choices.iter().fold(Node::new("select"), |menu, c| menu.child(&option(c.value, c.label)))
}

fn button(text: &str, action: &str) -> Node {
    Node::new("button").attr("data-action", action).text(text)
}

/// Offers by name the learners that [`WATCH`] counts.
fn list_learners(menu: &Node, link: &Link) {
    let names = link.values(LEARNER.key).filter(|name| !name.eq_ignore_ascii_case(VALUE_ITERATION.value));
    let options: Vec<_> =
        names.zip(1..).map(|(name, place)| option(&place.to_string(), &shorten(name))).collect();
    // Replacing the options of an open menu would close it.
    if !options
        .iter()
        .map(|new| new.0.text_content())
        .eq(menu.all("option").iter().map(|old| old.0.text_content()))
    {
        menu.arrange(&options);
    }
}

impl Control {
    /// A `compact` control takes one line: it offers one of many values, and not several.
    pub fn new(setting: &'static Setting, compact: bool) -> Self {
        let fields = Node::new("div fields");
        let named = |node: Node, part: &str| {
            fields.child(&node.attr("aria-label", &format!("{}, {part}", setting.label)));
        };
        let automatic: &[Choice] =
            if setting.default.is_empty() { &[Choice::new("", "Default")] } else { &[] };
        let main = match setting.kind {
            _ if setting.key == WATCH.key => menu(&[]),
            Kind::Integer { .. } | Kind::Number { .. } => {
                if let Some(stops) = Stops::of(setting) {
                    let slider = Node::new("input").attr("type", "range");
                    named(slider.attr("max", &stops.last().to_string()), "slider");
                }
                text_field()
            }
            Kind::Choice(options) => menu(&[automatic, &options.choices()].concat()),
            Kind::Text(options) if options.choices().is_empty() => text_field(),
            Kind::Text(options) => {
                menu(&[automatic, &options.choices(), &[Choice::new(OTHER, "Other…")]].concat())
            }
            Kind::Many(options) if compact => {
                let menu = menu(&[&[Choice::new("", "None")], &*options.choices()].concat());
                menu.child(&option(OTHER, "As in the link").flag("disabled", true).flag("hidden", true))
            }
            Kind::Many(_) => {
                named(Node::new("div chips").attr("role", "group"), "chosen");
                text_field().attr("placeholder", "Type another, then Enter")
            }
            Kind::Table => Node::new("textarea").attr("rows", "3").attr("placeholder", "state,action"),
        };
        let id = fresh_id();
        fields.child(&main.attr("id", &id).attr("name", setting.key));
        match setting.kind {
            Kind::Text(_) if main.0.tag_name() == "SELECT" => named(text_field(), "as text"),
            Kind::Table => {
                let file = Node::new("input unseen").attr("type", "file").attr("accept", ".csv,.tsv,.txt");
                fields.child(&Node::new("label button").text("Load a CSV file").child(&file));
            }
            _ if setting.key == "seed" => drop(fields.child(&button("New seed", "new-seed"))),
            _ => {}
        }
        if matches!(setting.kind, Kind::Text(_) | Kind::Many(_) | Kind::Table) {
            fields.attr("class", "fields stacked");
        }
        let help = Node::new("p help").attr("id", &fresh_id()).text(setting.help);
        main.attr_or_none("aria-describedby", help.get("id").as_deref());
        let label = Node::new("label label").attr("for", &id).attr("title", setting.help);
        let node = Node::new("div control").attr("data-key", setting.key);
        Self { setting, node: node.child(&label.text(setting.label)).child(&fields).child(&help) }
    }

    /// Shows the link's value just as it is written, even one that is refused. `automatic` is the
    /// value that the experiment takes for a key with no fixed default.
    pub fn show(&self, link: &Link, automatic: Option<&str>, refused: bool) {
        let values: Vec<&str> = link.values(self.setting.key).collect();
        let value = values.first().copied().unwrap_or(self.setting.default);
        self.node.find("[name]").attr_or_none("aria-invalid", refused.then_some("true"));
        if let Some(chips) = self.node.try_find(".chips") {
            return self.show_chips(&chips, &values);
        }
        let menu = self.node.try_find("select");
        if let Some(menu) = &menu {
            if self.setting.key == WATCH.key {
                list_learners(menu, link);
            }
            let is_listed = menu.all("option").iter().any(|option| option.field().value() == value);
            let chosen = if is_listed && values.len() < 2 { value } else { OTHER };
            if menu.field().value() != chosen {
                menu.field().set_value(chosen);
            }
        }
        if let Some(field) = self.node.try_find("[type=text], textarea") {
            // Results that arrive while the user types must not take the typing back.
            let is_in_use = field.has_focus() && field.get("data-shown").as_deref() == Some(value);
            if !is_in_use && field.field().value().trim() != value {
                field.field().set_value(value);
            }
            field.attr("data-shown", value);
            if let Some(automatic) = automatic {
                field.attr("placeholder", automatic);
            }
            // A listed value with a colon has parts that are worth editing.
            let is_plain = |menu: &Node| menu.field().value() != OTHER && !value.contains(':');
            field.flag("hidden", menu.as_ref().is_some_and(is_plain) && !field.has_focus());
        }
        if let Some((slider, stops)) = self.node.try_find("[type=range]").zip(Stops::of(self.setting)) {
            let value = if value.is_empty() { automatic.unwrap_or("none") } else { value };
            // A scrubber with no value shows the end of its run.
            let unset = if self.setting.drawing_only { stops.last() } else { 0 };
            let position = parse_number(value).map_or(unset, |number| stops.position(number));
            slider.field().set_value(&position.to_string());
            slider.attr("aria-valuetext", value);
        }
    }

    fn show_chips(&self, holder: &Node, values: &[&str]) {
        let Kind::Many(options) = self.setting.kind else { return };
        let mut offered: Vec<(&str, &str)> = Vec::new();
        offered.extend(options.choices().iter().map(|choice| (choice.value, choice.label)));
        for &value in values {
            if offered.iter().all(|choice| choice.0 != value) {
                offered.push((value, value));
            }
        }
        let existing = holder.all(".chip");
        let show = |&(value, label): &(&str, &str)| {
            let same = existing.iter().find(|chip| chip.find("input").field().value() == value);
            let chip = same.cloned().unwrap_or_else(|| chip(value, &shorten(label)));
            chip.find("input").field().set_checked(values.contains(&value));
            chip
        };
        holder.arrange(&offered.iter().map(show).collect::<Vec<_>>());
    }

    /// The values that the user asks for through `field`, or `None` if there is nothing to do yet.
    /// Until an entry is `finished`, only a slider or an acceptable number counts.
    pub fn read(&self, field: &Node, link: &Link, finished: bool) -> Option<Vec<String>> {
        let text = field.field().value().trim().to_owned();
        let mut values: Vec<String> = link.values(self.setting.key).map(str::to_owned).collect();
        match (field.field().type_().as_str(), self.setting.kind) {
            ("range", _) => {
                let value = Stops::of(self.setting)?.value(text.parse().ok()?)?;
                return Some(vec![value.to_string()]);
            }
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
            ("text", Kind::Many(_)) => field.field().set_value(""),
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
