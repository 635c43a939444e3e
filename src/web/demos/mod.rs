//! The classroom demos' buttons and displays. Their mathematics is in [`crate::classroom`].

mod backup;
mod beat;
mod play;
mod watch;

pub use backup::backup;
pub use beat::beat;
pub use play::play;
pub use watch::watch;

use super::dom::Node;
use crate::experiment::Report;
use crate::figure::Panel;
use crate::figure::draw::Point;
use crate::link::{Link, LinkError, Setting};

/// Something that the user does to a demo. Points are in the units of its playable figure.
#[derive(Clone, Copy)]
pub enum Gesture<'a> {
    Button(&'a str),
    Key(&'a str),
    Touch(Point),
    Drag(Point),
    Release(Point),
    /// Time has passed in a demo that plays by itself.
    Tick,
}

/// A demo keeps its state in the link. It is shown once the workers have run its experiment.
pub trait Demo {
    /// Every key that the demo's link may hold, besides the page's own.
    fn settings(&self) -> &'static [&'static Setting];

    /// Reads the demo's link, and returns that of the experiment whose results it needs.
    fn read(&mut self, link: &Link) -> Result<String, LinkError>;

    /// Updates the demo's own displays, and returns its panels.
    fn show(&mut self, stage: &Node, report: &Report) -> Option<Vec<Panel>>;

    /// Edits the link, and says whether the gesture meant anything.
    fn respond(&mut self, _gesture: Gesture, _link: &mut Link) -> bool {
        false
    }

    /// The time between ticks, while the demo plays by itself.
    fn beat_ms(&self) -> Option<f64> {
        None
    }
}

/// Adds the tabs that lead from one demo to another.
pub fn furnish(view: &Node) {
    if let Some(header) = view.try_find(".demo > header") {
        header.child(&Node::from_template("demo-tabs"));
    }
}

fn show_score(stage: &Node, score: &str, remark: &str) {
    stage.find(".score strong").text(score);
    stage.find(".score span").text(remark);
}

fn button(stage: &Node, value: &str) -> Node {
    stage.find(&format!("button[value='{value}']"))
}
