//! A sample of a series' line, for tables and read-outs.

use super::canvas::css;
use crate::figure::{Style, Theme};
use crate::web::browser::dom::Node;

/// Gives an element a series' colour, in whichever theme is shown. www/styles/base.css says how.
pub(crate) fn coloured(node: &Node, style: Style) -> Node {
    let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| css(style.colour(theme)));
    node.style("color", &format!("var(--light, {light}) var(--dark, {dark})"))
}

pub(crate) fn swatch(style: Style) -> Node {
    let width = style.width();
    let dashes = style.dash().map(|(on, off)| format!("{} {}", on * width, off * width));
    let line = Node::svg("path")
        .attr("d", "M1 5H25")
        .attr("stroke", "currentColor")
        .attr("stroke-linecap", "round")
        .attr("stroke-width", &width.to_string())
        .attr_or_none("stroke-dasharray", dashes.as_deref());
    let picture = Node::svg("svg").attr("class", "swatch").attr("viewBox", "0 0 26 10");
    coloured(&picture.attr("aria-hidden", "true").child(&line), style)
}
