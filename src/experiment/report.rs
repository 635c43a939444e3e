//! An experiment's results, and the JSON that users save.

use super::bits::{Analysis, BitsJson, BitsReport};
use super::peak::PeakReport;
use crate::link::Link;
use serde::Serialize;
use std::sync::Arc;

/// The largest saved JSON file that is opened. A million states take about 40 MB a policy.
pub(crate) const MAX_SAVED_BYTES: usize = 500_000_000;

/// The results of an experiment.
#[derive(Clone, Debug)]
pub struct Report {
    /// The link that recomputes it.
    pub(crate) link: Link,
    /// Whether some jobs have not finished.
    pub(super) is_partial: bool,
    pub(crate) results: Results,
    pub(crate) analyses: Vec<Arc<dyn Analysis>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Results {
    Bits(Box<BitsReport>),
    Peak(PeakReport),
}

impl Report {
    /// Whether the run is still under way, or was stopped.
    pub(crate) fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The results, if they are those of a bit-string problem.
    pub(crate) fn bits(&self) -> Option<&BitsReport> {
        if let Results::Bits(report) = &self.results { Some(report) } else { None }
    }

    /// The results, if they are those of the moving peak.
    pub(crate) fn peak(&self) -> Option<&PeakReport> {
        if let Results::Peak(report) = &self.results { Some(report) } else { None }
    }

    /// How time or reward is counted.
    pub(crate) fn convention(&self) -> &'static str {
        match self.results {
            Results::Bits(ref report) if report.setup.ga.is_some() => {
                "expected_time and time_from_state count iterations; all other times count evaluations, with that of the first string"
            }
            Results::Bits(_) => {
                "time T counts iterations until the optimum is reached and evaluations are 1 + lambda T"
            }
            Results::Peak(_) => "total reward is the undiscounted sum over all decisions",
        }
    }

    /// What the page downloads and the command line prints, final newline included.
    pub fn to_json(&self) -> String {
        self.to_json_with_link(&self.link)
    }

    /// The same under a link that also holds keys for drawing.
    pub(crate) fn to_json_with_link(&self, link: &Link) -> String {
        match &self.results {
            Results::Bits(report) => self.saved(link, &BitsJson::new(report, &self.analyses)),
            Results::Peak(report) => self.saved(link, report),
        }
    }

    fn saved<T: Serialize>(&self, link: &Link, results: &T) -> String {
        #[derive(Serialize)]
        struct Saved<'a, T> {
            link: String,
            version: &'static str,
            convention: &'static str,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            partial: bool,
            #[serde(flatten)]
            results: &'a T,
        }
        let (version, convention) = (env!("CARGO_PKG_VERSION"), self.convention());
        let saved = Saved { link: link.to_string(), version, convention, partial: self.is_partial, results };
        serde_json::to_string(&saved).expect("every key is a string") + "\n"
    }
}
