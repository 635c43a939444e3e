//! The keyboard's place on the page.

use std::iter::successors;

use web_sys::FocusOptions;

use super::dom::Node;

/// Moves the keyboard's place to any element, without scrolling.
pub(crate) fn move_to(node: &Node) {
    if node.html().tab_index() < 0 {
        node.attr("tabindex", "-1");
    }
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = node.html().focus_with_options(&options);
}

/// The focused element and those around it, from the inside out.
pub(crate) struct FocusPath(Vec<Node>);

impl FocusPath {
    pub(crate) fn current() -> Self {
        Self(successors(Node::focused(), |node| node.0.parent_element().map(Node)).collect())
    }

    /// If the focused element has since been removed, hidden or disabled, the nearest one around it takes over.
    pub(crate) fn rescue(&self) {
        let is_usable = |node: &&Node| node.0.is_connected() && node.closest("[hidden], :disabled").is_none();
        let Some(first) = self.0.first().filter(|first| !is_usable(first)) else { return };
        let has_moved_on = Node::focused().is_some_and(|node| node != *first && !node.matches("body"));
        if !has_moved_on {
            self.0.iter().find(is_usable).into_iter().for_each(move_to);
        }
    }
}
