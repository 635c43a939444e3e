//! From a report to figures and tables.

pub mod bits;
pub mod learning;
pub mod peak;
mod timeline;

pub use timeline::Timeline;

use crate::experiment::{Findings, Report};
use crate::figure::{Panel, Style};
use crate::link::Link;

/// Everything there is to show of a report. `link` gives the keys that only change what is drawn.
pub fn panels(report: &Report, link: &Link) -> Vec<Panel> {
    match &report.findings {
        Findings::Bits(report) => bits::panels(report, link),
        Findings::Peak(report) => peak::panels(report, link),
    }
}

/// The style that the result with this index wears in every panel.
pub fn style(index: usize) -> Style {
    index.checked_sub(1).map_or(Style::Optimum, Style::Nth)
}
