//! From a report to figures and tables.

pub mod bits;
pub mod learning;
pub mod peak;
mod timeline;

pub use timeline::Timeline;

use crate::experiment::{Findings, Report};
use crate::figure::Panel;
use crate::link::Link;

/// Everything there is to show of a report. `link` gives the keys that only change what is drawn.
pub fn panels(report: &Report, link: &Link) -> Vec<Panel> {
    match &report.findings {
        Findings::Bits(results) => bits::panels(results, &report.analyses, link),
        Findings::Peak(report) => peak::panels(report, link),
    }
}
