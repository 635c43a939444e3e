//! The parts that every view has, which its own markup need not spell out.

use crate::web::browser::dom::Node;

pub(crate) fn add_common_parts(node: &Node) {
    if node.matches(".live") {
        let footer = Node::from_template("live-footer");
        node.child(&Node::new("div warnings").flag("data-warnings", true)).child(&footer);
        // An opening has several panels, and its buttons belong with its controls.
        if let Some(knobs) = node.try_find(".pair > .knobs") {
            let _ = knobs.0.after_with_node_1(&footer.0);
        } else {
            footer.find("[data-action=download]").0.remove();
        }
    }
    if node.try_find(".alert").is_none() {
        let _ = node.0.prepend_with_node_1(&Node::new("div alert").0);
    }
    if let Some(holder) = node.try_find("[data-transport]") {
        holder.child(&Node::from_template("transport"));
    }
}
