//! An experiment's results, and the JSON that users save.

use super::bits::BitsReport;
use super::peak::PeakReport;
use crate::link::Link;
use serde::Serialize;

/// The largest saved JSON file that is opened. A million states take about 40 MB a policy.
pub const MAX_SAVED_BYTES: usize = 500_000_000;

#[derive(Clone, Debug)]
pub struct Report {
    /// The link that recomputes it.
    pub link: Link,
    pub findings: Findings,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Findings {
    Bits(Box<BitsReport>),
    Peak(PeakReport),
}

impl Report {
    /// The results, if they are those of a bit-string problem.
    pub fn bits(&self) -> Option<&BitsReport> {
        if let Findings::Bits(report) = &self.findings { Some(report) } else { None }
    }

    /// The results, if they are those of the moving peak.
    pub fn peak(&self) -> Option<&PeakReport> {
        if let Findings::Peak(report) = &self.findings { Some(report) } else { None }
    }

    /// How time or reward is counted.
    pub fn convention(&self) -> &'static str {
        match self.findings {
            Findings::Bits(_) => {
                "time T counts iterations until the optimum is reached and evaluations are 1 + lambda T"
            }
            Findings::Peak(_) => "total reward is the undiscounted sum over all decisions",
        }
    }

    /// What the page downloads and the command line prints, final newline included.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Saved<'a> {
            link: String,
            version: &'static str,
            convention: &'static str,
            #[serde(flatten)]
            findings: &'a Findings,
        }
        let saved = Saved {
            link: self.link.to_string(),
            version: env!("CARGO_PKG_VERSION"),
            convention: self.convention(),
            findings: &self.findings,
        };
        serde_json::to_string(&saved).expect("every key is a string") + "\n"
    }
}
