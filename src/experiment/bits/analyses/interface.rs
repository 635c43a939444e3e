//! What an analysis is.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::experiment::bits::planner::Planner;
use crate::experiment::bits::report::BitsReport;
use crate::experiment::bits::view::View;
use crate::figure::Panel;
use crate::link::{Choice, LinkError, Setting};

/// An analysis with its jobs added, or nothing if the link has no use for it.
pub(crate) type Planned = Result<Option<Arc<dyn Analysis>>, LinkError>;

/// What the list of analyses knows of each one.
pub(crate) struct AnalysisKind {
    /// The value of `show` that asks for it. Without one, its own settings decide.
    pub show: Option<Choice>,
    pub settings: &'static [&'static Setting],
    pub plan: fn(&mut Planner) -> Planned,
}

/// An analysis holds the ids of its jobs, and finds their outputs in the report.
pub(crate) trait Analysis: Any + Debug + Send + Sync {
    fn json(&self, report: &BitsReport, fields: &mut Fields);

    /// Each says with [`Panel::answers`] which key asks for it, so that the lab can lead with it.
    fn panels(&self, view: View) -> Vec<Panel>;
}

/// The fields that analyses add to the JSON.
#[derive(Default)]
pub(crate) struct Fields {
    /// The result that each belongs to, if any, with its key and value.
    pub added: Vec<(Option<usize>, &'static str, Box<RawValue>)>,
    /// A result, what it lacks, and why.
    pub skipped: Vec<(usize, &'static str, String)>,
}

impl Fields {
    /// Adds a field to the result with this index, or else to the whole report.
    pub(crate) fn add(&mut self, result: Option<usize>, key: &'static str, value: &impl Serialize) {
        self.added.push((result, key, to_raw_value(value).expect("every key is a string")));
    }

    pub(crate) fn skip(&mut self, result: usize, what: &'static str, reason: &str) {
        self.skipped.push((result, what, reason.to_owned()));
    }
}
