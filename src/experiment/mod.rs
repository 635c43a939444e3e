//! From a link to a report.
//!
//! An [`Experiment`] is a checked link. A [`Run`] hands out its jobs and gathers their parts into a [`Report`].
//! The page and the command line differ only in who works on the jobs.

pub mod bits;
pub mod learners;
pub mod learning;
pub mod peak;
mod report;
mod run;
mod snapshot;
mod study;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod threads;

pub use bits::PAPER;
pub use report::{Findings, MAX_SAVED_BYTES, Report};
pub use run::{Job, Run, Update, Work};
pub use snapshot::{STEP, Snapshot};
pub use study::Study;

use crate::link::{Choice, Group, Kind, Link, LinkError, Options, Preset, Setting, is_page_key};
use crate::problems::Problem;
use crate::support::text::{same_name, suggestion};
use bits::BitsStudy;
use peak::PeakStudy;
use std::sync::Arc;

const MOVING_PEAK: Choice = Choice::new("moving-peak", "Moving peak");

pub static PROBLEM: Setting = Setting::new(
    "problem",
    "Problem",
    Kind::Text(Options::Listed(|| [Problem::choices(), vec![MOVING_PEAK]].concat())),
)
.help("Also jump:K, or custom: and an expression in n and the number of ones s.")
.default("onemax");

pub static SEED: Setting = Setting::new("seed", "Seed", Kind::Integer { min: 0, max: u64::MAX })
    .help("The same seed gives the same numbers on every machine.")
    .default("1");

/// A link whose every value has been checked. Two are equal if they compute the same.
#[derive(Clone)]
pub struct Experiment {
    /// Without the keys that change no number.
    link: Link,
    study: Arc<AnyStudy>,
}

enum AnyStudy {
    Bits(Box<BitsStudy>),
    Peak(PeakStudy),
}

impl Experiment {
    /// Reads a whole URL or just its fragment.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        Self::read(&parse_link(text)?)
    }

    /// A link that lists nothing stands for [`PAPER`].
    pub fn read(link: &Link) -> Result<Self, LinkError> {
        let mut link = link.clone();
        link.retain(|key| !is_page_key(key));
        if link.is_empty() {
            link = Link::parse(PAPER)?;
        }
        let study = if is_peak(&link) {
            PROBLEM.check(&link)?;
            AnyStudy::Peak(PeakStudy::read(&link, SEED.integer(&link)?)?)
        } else {
            AnyStudy::Bits(Box::new(BitsStudy::read(&link)?))
        };
        let settings = settings(&link);
        for (key, value) in link.pairs() {
            match settings.iter().find(|setting| setting.key == key) {
                Some(setting) if setting.drawing_only => setting.check(&link)?,
                Some(_) => {}
                None => check_unused(key, value, &settings)?,
            }
        }
        link.retain(|key| settings.iter().any(|setting| setting.key == key && !setting.drawing_only));
        if link.is_empty() {
            link.set(PROBLEM.key, PROBLEM.default);
        }
        Ok(Self { link, study: Arc::new(study) })
    }

    /// The link that recomputes it.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The value in force for a key whose default follows the problem or the learner.
    pub fn default_for(&self, key: &str) -> Option<String> {
        let defaults = match &*self.study {
            AnyStudy::Bits(study) => study.defaults(),
            AnyStudy::Peak(study) => study.defaults(),
        };
        defaults.into_iter().find(|default| default.0 == key).map(|default| default.1)
    }

    /// Whether play, pause and step apply to some of its jobs.
    pub fn is_watched(&self) -> bool {
        (0..self.study.job_count()).any(|job| self.study.is_watched(job))
    }
}

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        self.link == other.link
    }
}

/// Reads a whole URL or just its fragment. Settings may also stand after a `?`.
pub fn parse_link(text: &str) -> Result<Link, LinkError> {
    let settings = all_settings();
    Link::parse_with_query(text, |key| is_page_key(key) || settings.iter().any(|setting| setting.key == key))
}

/// Whether the link names the moving peak.
pub fn is_peak(link: &Link) -> bool {
    link.get(PROBLEM.key).is_some_and(|problem| same_name(problem, MOVING_PEAK.value))
}

/// The settings that apply to a link, whether or not their values are good.
pub fn controls(link: &Link) -> Vec<Group> {
    if !is_peak(link) {
        return bits::groups(link);
    }
    let mut groups = peak::groups(link);
    groups[0].settings.insert(0, &PROBLEM);
    groups[1].settings.push(&SEED);
    groups
}

fn settings(link: &Link) -> Vec<&'static Setting> {
    controls(link).into_iter().flat_map(|group| group.settings).collect()
}

/// Every setting that applies to some link. A key may appear more than once.
pub fn all_settings() -> Vec<&'static Setting> {
    let with_every_learner = |problem: &str| {
        let mut link = Link::default();
        link.push(PROBLEM.key, problem);
        link.push(learning::LEARNER.key, learning::VALUE_ITERATION.value);
        crate::learn::learners::LEARNERS.iter().for_each(|kind| link.push(learning::LEARNER.key, kind.key));
        settings(&link)
    };
    [PROBLEM.default, MOVING_PEAK.value].map(with_every_learner).concat()
}

/// A key that does not apply may stand in a link only at its default, where ignoring it loses nothing.
fn check_unused(key: &str, value: &str, applying: &[&Setting]) -> Result<(), LinkError> {
    let keys: Vec<&str> = applying.iter().map(|setting| setting.key).collect();
    let cause = match all_settings().into_iter().find(|setting| setting.key == key) {
        Some(setting) if !value.is_empty() && setting.default.eq_ignore_ascii_case(value) => return Ok(()),
        Some(_) => "does not apply to this problem and these learners".to_owned(),
        None => format!("is not a known key{}", suggestion(key, all_settings().iter().map(|it| it.key))),
    };
    Err(LinkError::new(key, format!("{cause}; the keys here are {}", keys.join(", "))))
}

/// Links that each show one effect.
pub fn presets() -> Vec<Preset> {
    [bits::PRESETS, learning::PRESETS, peak::PRESETS].concat()
}
