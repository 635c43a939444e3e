//! The controls of one view. They are kept from one link to the next, and so is their focus.

use super::control::{Control, Shown};
use crate::experiment::offers;
use crate::link::{Group, Link, Setting};
use crate::web::browser::clock::now;
use crate::web::browser::dom::Node;

struct Placed {
    control: Control,
    holder: Node,
    has_expired_offers: bool,
}

#[derive(Default)]
pub(crate) struct Controls(Vec<Placed>);

type Describe<'a> = &'a dyn Fn(&Setting) -> Shown;

impl Controls {
    /// Makes `holder` hold just these settings' controls, each showing what `describe` says.
    pub(crate) fn place(
        &mut self,
        holder: &Node,
        settings: &[&'static Setting],
        compact: bool,
        describe: Describe,
    ) {
        let mut placed = Vec::new();
        for &setting in settings {
            let shown = describe(setting);
            let is_it = |it: &Placed| it.holder == *holder && std::ptr::eq(it.control.setting, setting);
            let index = self.0.iter().position(is_it).unwrap_or_else(|| {
                let control = Control::new(setting, compact, shown.names.is_some());
                self.0.push(Placed { control, holder: holder.clone(), has_expired_offers: true });
                self.0.len() - 1
            });
            placed.push((index, shown));
        }
        holder.arrange(
            &placed.iter().map(|&(index, _)| self.0[index].control.node.clone()).collect::<Vec<_>>(),
        );
        placed.into_iter().for_each(|(index, shown)| self.0[index].control.show(shown));
    }

    /// Makes `holder` hold a section that folds for each group. `opens` picks those that start open.
    pub(crate) fn place_groups(
        &mut self,
        holder: &Node,
        groups: &[Group],
        opens: &dyn Fn(&Group) -> bool,
        describe: Describe,
    ) {
        let groups = || groups.iter().filter(|group| !group.settings.is_empty());
        let existing = holder.all(".group");
        let section = |group: &Group| {
            let same = existing.iter().find(|node| node.get("data-group").as_deref() == Some(group.title));
            same.cloned().unwrap_or_else(|| {
                let node =
                    Node::new("details group").attr("data-group", group.title).flag("open", opens(group));
                node.child(&Node::new("summary").text(group.title)).child(&Node::new("div controls"))
            })
        };
        let sections: Vec<Node> = groups().map(section).collect();
        holder.arrange(&sections);
        for (group, section) in groups().zip(&sections) {
            self.place(&section.find(".controls"), &group.settings, false, describe);
        }
    }

    pub(crate) fn forget_removed(&mut self) {
        self.0.retain(|placed| placed.control.node.0.is_connected());
    }

    fn all(&self) -> impl Iterator<Item = &Control> {
        self.0.iter().map(|placed| &placed.control)
    }

    pub(crate) fn of(&self, key: &str) -> Option<&Control> {
        self.all().find(|control| control.setting.key == key)
    }

    /// The control of which this field is a part.
    pub(crate) fn around(&self, field: &Node) -> Option<&Control> {
        self.all().find(|control| control.node.contains(field))
    }

    /// Notes that what can run may have changed.
    pub(crate) fn expire_offers(&mut self) {
        self.0.iter_mut().for_each(|placed| placed.has_expired_offers = true);
    }

    pub(crate) fn has_expired_offers(&self) -> bool {
        self.0.iter().any(|placed| placed.has_expired_offers)
    }

    /// Finds what can run with the rest of `link`, for one control and then others until `deadline`.
    /// With no link to go by, a control offers all that it has.
    pub(crate) fn renew_offers(&mut self, link: Option<&Link>, deadline: f64) {
        for placed in self.0.iter_mut().filter(|placed| placed.has_expired_offers) {
            placed.control.offer(link.map(|link| offers(link, placed.control.setting)));
            placed.has_expired_offers = false;
            if now() >= deadline {
                break;
            }
        }
    }
}
