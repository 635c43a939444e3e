//! A panel on the page: its title, figure or table, caption and export buttons.

use super::plot::Plot;
use super::table;
use crate::export;
use crate::figure::{Body, Figure, Panel, Theme, Tone};
use crate::web::browser::dom::{Node, fresh_id};

/// A figure's data table lists about this many points in all. Its CSV file lists every one.
const MOST_ROWS: usize = 600;

pub(crate) struct Card {
    pub node: Node,
    pub panel: Panel,
    plot: Option<Plot>,
}

impl Card {
    pub(crate) fn new(panel: Panel) -> Self {
        let node = Node::from_template("panel").attr("data-id", &panel.id);
        let actions = node.find(".actions");
        let button =
            |text: &str, action: &str| Node::new("button quiet").attr("data-action", action).text(text);
        let plot = matches!(panel.body, Body::Figure(_)).then(Plot::new);
        if let Some(plot) = &plot {
            let caption = fresh_id();
            node.find(".caption").attr("id", &caption);
            node.find(".body").child(&plot.node.attr("aria-describedby", &caption));
            actions.child(&button("Data table", "data").attr("aria-expanded", "false"));
        }
        for format in export::formats(&panel) {
            actions.child(&button(format.label(), "export").attr("data-format", format.extension()));
        }
        // The stand-in differs from any figure or table, so that this one is shown.
        Self { node, panel: Panel::note("", "", ""), plot }.showing(panel)
    }

    /// Whether the card can show this panel in place of its own.
    pub(crate) fn suits(&self, panel: &Panel) -> bool {
        self.panel.id == panel.id
            && std::mem::discriminant(&self.panel.body) == std::mem::discriminant(&panel.body)
    }

    /// Updates all but the canvas, which waits for [`Card::draw`].
    pub(crate) fn showing(mut self, panel: Panel) -> Self {
        let kind = match panel.body {
            Body::Note(Tone::Plain) => " note",
            Body::Note(Tone::Warning) => " note warning",
            _ => "",
        };
        self.node.attr("class", &["panel", kind, if panel.wide { " wide" } else { "" }].concat());
        self.node.attr("aria-label", &panel.title).find("h2").text(&panel.title);
        self.node.find(".caption").text(&panel.caption);
        let is_unchanged = match (&self.panel.body, &panel.body) {
            (Body::Figure(old), Body::Figure(new)) => old.looks_like(new),
            (Body::Table(old), Body::Table(new)) => old == new && self.panel.title == panel.title,
            _ => false,
        };
        if let (Body::Table(content), false) = (&panel.body, is_unchanged) {
            table::show(&self.node.find(".body").attr("class", "body scroll"), content, &panel.title);
        }
        if let Some(plot) = &mut self.plot {
            plot.node.attr("aria-label", &format!("{}. Arrow keys read the values.", panel.title));
            plot.node.find("canvas").attr("aria-label", &panel.title);
        }
        self.panel = panel;
        if !is_unchanged {
            self.invalidate();
            self.list_data();
        }
        self
    }

    pub(crate) fn plot(&mut self) -> Option<(&mut Plot, &Figure)> {
        match &self.panel.body {
            Body::Figure(figure) => Some((self.plot.as_mut()?, figure)),
            _ => None,
        }
    }

    /// Notes that the figure's size or theme may have changed.
    pub(crate) fn invalidate(&mut self) {
        self.plot.iter_mut().for_each(Plot::invalidate);
    }

    pub(crate) fn needs_drawing(&self) -> bool {
        self.plot.as_ref().is_some_and(|plot| !plot.is_current)
    }

    pub(crate) fn draw(&mut self, theme: Theme) {
        if let Some((plot, figure)) = self.plot() {
            plot.draw(figure, theme);
        }
    }

    pub(crate) fn toggle_data(&self) {
        let data = self.node.find(".data");
        let opens = data.get("hidden").is_some();
        data.flag("hidden", !opens);
        self.node.find("[data-action=data]").attr("aria-expanded", &opens.to_string());
        self.list_data();
    }

    fn list_data(&self) {
        let open = self.node.try_find(".data:not([hidden])");
        if let (Some(data), Body::Figure(figure)) = (open, &self.panel.body) {
            let (content, is_thinned) = figure.data_table(MOST_ROWS);
            let remark = if is_thinned { "Evenly spaced points. The CSV file has them all." } else { "" };
            data.find(".caption").text(remark);
            table::show(&data.find(".scroll"), &content, &format!("Data of {}", self.panel.title));
        }
    }
}
