//! The reader's place on a page whose parts grow and shrink.

use gloo_utils::window;
use serde::{Deserialize, Serialize};

use super::dom::{Node, root};
use super::focus;

/// How far down the page the reader is, measured from a section so that it survives changes above.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Place {
    section: Option<String>,
    offset: f64,
}

fn top(node: &Node) -> f64 {
    node.0.get_bounding_client_rect().top()
}

fn sections() -> Vec<Node> {
    root().all(".article > section")
}

impl Place {
    pub(crate) fn current() -> Self {
        match sections().into_iter().rfind(|section| top(section) <= 1.0) {
            Some(section) => Self { section: Some(section.0.id()), offset: -top(&section) },
            None => Self { section: None, offset: -top(&root()) },
        }
    }

    /// The start of the section with this id, if there is one.
    pub(crate) fn of_section(id: &str) -> Option<Self> {
        let place = Self { section: Some(id.to_owned()), offset: 0.0 };
        place.section().and(Some(place))
    }

    fn section(&self) -> Option<Node> {
        sections().into_iter().find(|section| Some(section.0.id()) == self.section)
    }
}

#[derive(Default)]
pub(crate) struct Scroll {
    /// What stays put on the screen while the page changes around it.
    anchor: Option<Node>,
    /// Where the anchor was before the change, if it was in sight.
    anchor_top: Option<f64>,
    /// Where to be, until the page is long enough for it.
    destination: Option<Place>,
}

impl Scroll {
    /// Takes the screen and the keyboard to a place.
    pub(crate) fn go_to(&mut self, place: Place) {
        (self.anchor, self.anchor_top) = (place.section(), None);
        self.anchor.iter().for_each(focus::move_to);
        self.destination = Some(place);
    }

    /// From now on, keeps this element where it is on the screen.
    pub(crate) fn hold(&mut self, anchor: Option<Node>) {
        self.anchor = anchor;
        self.before_change();
    }

    pub(crate) fn before_change(&mut self) {
        self.anchor_top = self.anchor.as_ref().filter(|anchor| anchor.is_in_sight()).map(top);
    }

    pub(crate) fn after_change(&mut self) {
        if let Some(place) = &self.destination {
            let from = place.section().unwrap_or_else(root);
            window().scroll_by_with_x_and_y(0.0, top(&from) + place.offset);
            if (top(&from) + place.offset).abs() < 1.0 {
                self.destination = None;
            }
        } else if let Some((anchor, before)) = self.anchor.as_ref().zip(self.anchor_top)
            && anchor.0.is_connected()
            && anchor.closest("[hidden]").is_none()
            && let moved = top(anchor) - before
            && moved.abs() >= 1.0
        {
            match anchor.closest("[data-scrolls]") {
                Some(holder) => holder.0.scroll_by_with_x_and_y(0.0, moved),
                None => window().scroll_by_with_x_and_y(0.0, moved),
            }
        }
    }

    /// Gives up a place that the page has not grown to reach.
    pub(crate) fn settle(&mut self) {
        self.destination = None;
    }
}
