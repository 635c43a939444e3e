//! From a report to figures and tables.

pub(crate) mod bits;
pub(crate) mod learning;
mod order;
pub(crate) mod peak;
mod timeline;

pub(crate) use timeline::Timeline;

use crate::experiment::{Report, Results};
use crate::figure::Panel;
use crate::link::Link;

/// Everything there is to show of a report. `link` gives the keys that only change what is drawn.
pub(crate) fn panels(report: &Report, link: &Link) -> Vec<Panel> {
    let mut panels = match &report.results {
        Results::Bits(results) => bits::panels(results, &report.analyses, link),
        Results::Peak(report) => peak::panels(report, link),
    };
    order::arrange(&mut panels, link);
    panels
}

/// The values and names that a panel's control offers, if its key counts through the results.
pub(crate) fn menu(report: &Report, key: &str) -> Option<Vec<(String, String)>> {
    let labels: Vec<&String> = match (&report.results, key) {
        (Results::Bits(report), "bars") => {
            report.results.iter().filter(|result| result.is_simulated).map(|result| &result.label).collect()
        }
        (Results::Bits(report), "watch") => {
            report.learning.results.iter().map(|result| &result.label).collect()
        }
        (Results::Peak(report), "watch") => report.results[1..].iter().map(|result| &result.label).collect(),
        _ => return None,
    };
    Some(
        labels
            .into_iter()
            .zip(1..)
            .map(|(label, value): (_, u32)| (value.to_string(), label.clone()))
            .collect(),
    )
}

#[cfg(test)]
mod tests;
