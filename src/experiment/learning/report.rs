//! The results of the learners on bit strings.

use serde::Serialize;

use super::{Learning, LearningPart, RepeatPart, Yardstick};
use crate::experiment::Snapshot;
use crate::learn::{BACKUP, Entry, History, Q0, Subject, Training};
use crate::solve::{Failure, Solution};
use crate::support::parse::parse_number;

/// The gaps for which the samples needed are reported.
pub const THRESHOLDS: [f64; 3] = [0.1, 0.05, 0.01];

#[derive(Clone, Debug)]
pub struct LearningReport {
    pub subject: Subject,
    pub yardstick: Option<Yardstick>,
    pub results: Vec<LearnerResult>,
}

#[derive(Clone, Debug)]
pub struct LearnerResult {
    pub name: String,
    /// Its name for people.
    pub label: String,
    /// The latest policy of the median repeat: of two in the middle, the worse.
    pub median: Option<Solution>,
    pub details: LearnerDetails,
    /// The first repeat's.
    pub history: Option<History>,
    pub snapshots: Vec<Snapshot>,
    /// Its Q₀, if that is above every true value: the start that textbooks use.
    pub optimistic_start: Option<f64>,
    pub consistent: bool,
}

/// What a learner's result holds in JSON, beyond what every policy's does.
#[derive(Clone, Debug, Serialize)]
pub struct LearnerDetails {
    pub budget: u64,
    pub repeats: Vec<Repeat>,
    pub curve: Curve,
}

/// Where one repeat stands.
#[derive(Clone, Debug, Serialize)]
pub struct Repeat {
    pub samples: u64,
    pub expected_time: f64,
    /// On the objective that it trains on.
    pub gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// The gap to the optimum at each checkpoint, over the repeats that have reached it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Curve {
    pub samples: Vec<f64>,
    pub median_gap: Vec<f64>,
    pub lower_quartile: Vec<f64>,
    pub upper_quartile: Vec<f64>,
    /// The share of policies with no finite expected time.
    pub endless_share: Vec<f64>,
}

impl Curve {
    /// The first checkpoint from which the median gap stays at or below `gap`.
    pub fn samples_to_reach(&self, gap: f64) -> Option<f64> {
        let below = self.median_gap.iter().rev().take_while(|&&median| median <= gap).count();
        self.samples.get(self.samples.len() - below).copied()
    }
}

pub(super) fn gather(study: &Learning, parts: &[Option<&LearningPart>]) -> LearningReport {
    let yardstick = match parts.first() {
        Some(Some(LearningPart::Yardstick(yardstick))) => Some(yardstick),
        _ => None,
    };
    let result = |(index, (entry, training)): (usize, &(Entry, std::sync::Arc<Training>))| {
        let own = study.jobs_of(index).into_iter().filter_map(|job| parts.get(job));
        let repeats =
            own.filter_map(
                |part| if let Some(LearningPart::Repeat(part)) = part { Some(&**part) } else { None },
            );
        summarise(entry, training, &repeats.collect::<Vec<_>>(), yardstick)
    };
    LearningReport {
        subject: study.subject.clone(),
        yardstick: yardstick.cloned(),
        results: study.learners.iter().enumerate().map(result).collect(),
    }
}

fn summarise(
    entry: &Entry,
    training: &Training,
    repeats: &[&RepeatPart],
    yardstick: Option<&Yardstick>,
) -> LearnerResult {
    // While some repeats are under way, the median is taken among those that have come furthest.
    let furthest = repeats.iter().map(|repeat| repeat.samples.len()).max().unwrap_or(0);
    let leaders = || repeats.iter().filter(|repeat| repeat.samples.len() == furthest);
    let time = |repeat: &RepeatPart| repeat.latest.evaluation.expected_time;
    let times = sorted(leaders().map(|repeat| time(repeat)));
    let median = leaders().find(|repeat| time(repeat) == times[times.len() / 2]);
    let standing = |repeat: &&RepeatPart| Repeat {
        samples: repeat.samples[repeat.samples.len() - 1] as u64,
        expected_time: time(repeat),
        gap: yardstick.map(|yardstick| yardstick.gap(repeat.scores[repeat.scores.len() - 1])),
        failure: repeat.latest.evaluation.failure,
    };
    let counts_time = yardstick.is_some_and(|yardstick| !yardstick.counts_gains);
    LearnerResult {
        name: entry.name.clone(),
        label: entry.label(),
        median: median.map(|repeat| repeat.latest.clone()),
        details: LearnerDetails {
            budget: training.budget,
            repeats: repeats.iter().map(standing).collect(),
            curve: yardstick.map(|yardstick| curve(repeats, furthest, yardstick)).unwrap_or_default(),
        },
        history: repeats.iter().find_map(|repeat| repeat.history.clone()),
        snapshots: repeats.iter().flat_map(|repeat| repeat.snapshots.clone()).collect(),
        optimistic_start: entry
            .settings
            .get(Q0.key)
            .and_then(|q0| parse_number(q0).ok())
            .filter(|&q0| counts_time && q0 >= 0.0),
        consistent: BACKUP.optional_choice(&entry.settings) == Ok(Some("consistent")),
    }
}

fn curve(repeats: &[&RepeatPart], checkpoints: usize, yardstick: &Yardstick) -> Curve {
    let mut curve = Curve::default();
    for at in 0..checkpoints {
        let reached: Vec<_> = repeats.iter().filter(|repeat| at < repeat.samples.len()).collect();
        let gaps = sorted(reached.iter().map(|repeat| yardstick.gap(repeat.scores[at])));
        let endless = reached.iter().filter(|repeat| repeat.times[at].is_infinite()).count();
        curve.samples.push(reached[0].samples[at]);
        curve.lower_quartile.push(gaps[gaps.len() / 4]);
        curve.median_gap.push(gaps[gaps.len() / 2]);
        curve.upper_quartile.push(gaps[3 * gaps.len() / 4]);
        curve.endless_share.push(endless as f64 / reached.len() as f64);
    }
    curve
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}
