//! The files of one panel.

use super::file_name::file_stem;
use super::{Origin, csv, latex, svg};
use crate::figure::{Body, Panel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Csv,
    Latex,
}

impl Format {
    pub(crate) fn label(self) -> &'static str {
        ["SVG", "PNG", "CSV", "LaTeX"][self as usize]
    }

    pub(crate) fn extension(self) -> &'static str {
        ["svg", "png", "csv", "tex"][self as usize]
    }

    pub(crate) fn file_name(self, panel: &Panel) -> String {
        format!("{}.{}", file_stem(&panel.id), self.extension())
    }
}

/// The formats in which a panel can be saved.
pub(crate) fn formats(panel: &Panel) -> &'static [Format] {
    match panel.body {
        Body::Figure(_) => &[Format::Svg, Format::Png, Format::Csv],
        Body::Table(_) => &[Format::Csv, Format::Latex],
        Body::Note(_) => &[],
    }
}

/// A panel in one of its text formats. `None` for any other format.
pub(crate) fn panel_text(panel: &Panel, format: Format, origin: &Origin) -> Option<Vec<u8>> {
    match (&panel.body, format) {
        (Body::Figure(figure), Format::Svg) => Some(svg::figure(figure, &panel.title, origin).into()),
        (Body::Figure(figure), Format::Csv) => Some(csv::figure(figure, origin)),
        (Body::Table(table), Format::Csv) => Some(csv::table(table, origin)),
        (Body::Table(table), Format::Latex) => {
            Some(latex::table(table, &panel.title, &panel.caption, origin).into())
        }
        _ => None,
    }
}
