//! An error, in words, with a button that removes its cause.

use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::support::text::shorten;
use crate::web::browser::dom::Node;

#[derive(Clone, PartialEq)]
pub(crate) struct Message {
    /// The key of the link that it is about.
    pub key: Option<String>,
    pub text: String,
    pub removal: Option<Removal>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Removal {
    Key,
    /// One value of a key that may have several.
    Value(String),
}

/// Shows a message in `holder`, or none. A new one is brought into sight.
pub(crate) fn show(holder: &Node, message: Option<&Message>) {
    holder.attr_or_none("role", message.map(|_| "alert"));
    let Some(message) = message else { return drop(holder.clear()) };
    let is_new =
        holder.try_find("span").is_none_or(|span| span.0.text_content().as_ref() != Some(&message.text));
    let label = match &message.removal {
        Some(Removal::Value(value)) => Some(format!("Remove “{}”", shorten(value))),
        Some(Removal::Key) => message.key.as_ref().map(|key| format!("Remove {key}")),
        None => None,
    };
    let button = label.map(|label| Node::new("button").attr("data-action", "remove").text(&label));
    holder.replace_if_different(
        &[Node::new("span").text(&message.text)].into_iter().chain(button).collect::<Vec<_>>(),
    );
    if is_new {
        while let Some(folded) = holder.closest("details:not([open])") {
            folded.flag("open", true);
        }
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        holder.0.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
