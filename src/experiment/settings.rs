//! The keys that every experiment has.

use std::sync::LazyLock;

use crate::fitness::Problem;
use crate::link::{Choice, Kind, Link, Options, Setting};
use crate::support::text::same_name;

pub(crate) const MOVING_PEAK: Choice = Choice::new("moving-peak", "Moving peak");

pub(crate) static PROBLEM: Setting =
    Setting::new("problem", "Problem", Kind::Text(Options::Listed(problems)))
        .help("Also jump:K, or custom: and an expression in n and the number of ones s.")
        .default("onemax");

pub(crate) static SEED: Setting = Setting::new("seed", "Seed", Kind::Integer { min: 0, max: u64::MAX })
    .help("The same seed gives the same numbers on every machine.")
    .default("1");

fn problems() -> Vec<Choice> {
    static EXAMPLES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| Problem::examples().collect());
    EXAMPLES.iter().map(|(text, name)| Choice::new(text, name)).chain([MOVING_PEAK]).collect()
}

/// Whether the link names the moving peak.
pub(crate) fn is_peak(link: &Link) -> bool {
    link.get(PROBLEM.key).is_some_and(|problem| same_name(problem, MOVING_PEAK.value))
}
