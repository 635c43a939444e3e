//! Further exact results, one file each. A file owns its settings, jobs, output, JSON and panels.

mod interface;

use std::sync::Arc;

use super::planner::Planner;
use crate::link::{Choice, Kind, LinkError, Options, Setting};
use interface::AnalysisKind;
pub(crate) use interface::{Analysis, Fields};

/// Declares each module and lists its `ANALYSIS`.
macro_rules! analyses {
    ($($module:ident,)*) => {
        $(pub(crate) mod $module;)*

        static ANALYSES: &[&AnalysisKind] = &[$(&$module::ANALYSIS),*];
    };
}

analyses! {
    best_sets,
    objectives,
    distribution,
    choices,
    loss,
    sweep,
}

pub(crate) static SHOW: Setting = Setting::new(
    "show",
    "More views",
    Kind::Many(Options::Listed(|| ANALYSES.iter().filter_map(|kind| kind.show).collect())),
)
.help("Further exact results.");

/// The keys that the analyses bring.
pub(crate) fn settings() -> impl Iterator<Item = &'static Setting> {
    ANALYSES.iter().flat_map(|kind| kind.settings).copied()
}

/// Adds the jobs of each analysis that the link asks for.
pub(super) fn plan(planner: &mut Planner) -> Result<Vec<Arc<dyn Analysis>>, LinkError> {
    let names = SHOW.many(planner.link)?.into_iter().flat_map(|list| list.split(','));
    let shown: Vec<Choice> = names.map(|name| SHOW.option(name)).collect::<Result<_, _>>()?;
    let asked = ANALYSES.iter().filter(|kind| kind.show.is_none_or(|choice| shown.contains(&choice)));
    asked.filter_map(|kind| (kind.plan)(planner).transpose()).collect()
}
