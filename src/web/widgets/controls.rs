//! The controls of one stage. They are kept from one link to the next, and so is their focus.

use super::control::Control;
use crate::link::{Group, Setting};
use crate::web::dom::Node;

#[derive(Default)]
pub struct Controls {
    /// Each control, and the element that holds it.
    placed: Vec<(Control, Node)>,
}

impl Controls {
    /// Makes `holder` hold just these settings' controls.
    pub fn place(&mut self, holder: &Node, settings: &[&'static Setting], compact: bool) {
        let mut nodes = Vec::new();
        for &setting in settings {
            let is_it =
                |(control, at): &(Control, Node)| at == holder && std::ptr::eq(control.setting, setting);
            let index = self.placed.iter().position(is_it).unwrap_or_else(|| {
                self.placed.push((Control::new(setting, compact), holder.clone()));
                self.placed.len() - 1
            });
            nodes.push(self.placed[index].0.node.clone());
        }
        holder.arrange(&nodes);
    }

    /// Makes `holder` hold a section that folds for each group. `opens` picks those that start open.
    pub fn place_groups(&mut self, holder: &Node, groups: &[Group], opens: &dyn Fn(&Group) -> bool) {
        let existing = holder.all(".group");
        let mut nodes = Vec::new();
        for group in groups.iter().filter(|group| !group.settings.is_empty()) {
            let same = existing.iter().find(|node| node.get("data-group").as_deref() == Some(group.title));
            let node = same.cloned().unwrap_or_else(|| {
                let node =
                    Node::new("details group").attr("data-group", group.title).flag("open", opens(group));
                node.child(&Node::new("summary").text(group.title)).child(&Node::new("div controls"))
            });
            self.place(&node.find(".controls"), &group.settings, false);
            nodes.push(node);
        }
        holder.arrange(&nodes);
    }

    /// The controls that are on the page. Those that have left it are forgotten.
    pub fn present(&mut self) -> impl Iterator<Item = &Control> {
        self.placed.retain(|(control, _)| control.node.0.is_connected());
        self.placed.iter().map(|(control, _)| control)
    }

    /// The control of which this field is a part.
    pub fn around(&self, field: &Node) -> Option<&Control> {
        self.placed.iter().map(|(control, _)| control).find(|control| control.node.contains(field))
    }
}
