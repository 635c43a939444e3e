//! Native menus, checkboxes and text fields, kept up to date without disturbing their user.

use crate::link::Choice;
use crate::support::text::shorten;
use crate::web::browser::dom::Node;

/// One option of a menu, or one checkbox.
#[derive(Clone)]
pub(crate) struct Entry {
    pub value: String,
    label: String,
    is_enabled: bool,
}

impl Entry {
    pub(crate) fn new(value: &str, label: &str) -> Self {
        Self { value: value.to_owned(), label: label.to_owned(), is_enabled: true }
    }

    pub(crate) fn of(choice: &Choice) -> Self {
        Self::new(choice.value, choice.label)
    }

    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

pub(crate) fn option(value: &str, label: &str) -> Node {
    Node::new("option").attr("value", value).text(label)
}

pub(crate) fn text_field() -> Node {
    let field = Node::new("input").attr("type", "text").attr("autocomplete", "off");
    field.attr("spellcheck", "false").attr("autocapitalize", "off")
}

/// Results that arrive while the user types must not take the typing back.
pub(crate) fn show_text(field: &Node, text: &str) {
    let is_in_use = field.has_focus() && field.get("data-shown").as_deref() == Some(text);
    if !is_in_use && field.value().trim() != text {
        field.field().set_value(text);
    }
    field.attr("data-shown", text);
}

pub(crate) fn show_menu(menu: &Node, entries: &[Entry], chosen: &str) {
    let option = |entry: &Entry| option(&entry.value, &entry.label).flag("disabled", !entry.is_enabled);
    // Replacing the options of an open menu would close it.
    menu.replace_if_different(&entries.iter().map(option).collect::<Vec<_>>());
    if menu.value() != chosen {
        menu.field().set_value(chosen);
    }
}

/// Fills `holder` with checkboxes in the shape of pills.
pub(crate) fn show_chips(holder: &Node, entries: &[Entry], ticked: &[impl AsRef<str>]) {
    let existing = holder.all(".chip");
    let show = |entry: &Entry| {
        let same = existing.iter().find(|chip| chip.find("input").value() == entry.value);
        let chip = same.cloned().unwrap_or_else(|| {
            let input = Node::new("input").attr("type", "checkbox").attr("value", &entry.value);
            Node::new("label chip").child(&input).child(&Node::new("span").text(&shorten(&entry.label)))
        });
        let input = chip.find("input").flag("disabled", !entry.is_enabled);
        input.field().set_checked(ticked.iter().any(|value| value.as_ref() == entry.value));
        chip.attr_or_none("title", (!entry.is_enabled).then_some("It cannot run with the other settings."))
    };
    holder.arrange(&entries.iter().map(show).collect::<Vec<_>>());
}

/// The values of the ticked checkboxes inside an element.
pub(crate) fn ticked(holder: &Node) -> Vec<String> {
    holder.all(":checked").iter().map(Node::value).collect()
}
