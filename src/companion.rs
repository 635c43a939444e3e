//! The numbers in the companions' prose, each looked up in a report.

use crate::experiment::Report;
use crate::experiment::peak::PeakResult;
use crate::figure::format::{fixed, percent, significant};
use crate::solve::Solution;

/// The policy with this name, and its run time, once they are known.
pub fn solution<'a>(report: &'a Report, name: &str) -> Option<&'a Solution> {
    report.bits()?.results.iter().find(|result| result.name == name)?.solution.as_ref()
}

pub fn peak_result<'a>(report: &'a Report, name: &str) -> Option<&'a PeakResult> {
    report.peak()?.results.iter().find(|result| result.name == name)
}

/// Answers a question such as `1/n time` or `exact time-from 5`: a result's name, then a quantity.
pub fn fact(report: &Report, question: &str) -> Option<String> {
    let (name, quantity) = question.split_once(' ')?;
    if quantity == "total" {
        return Some(fixed(peak_result(report, name)?.total_reward?, 0));
    }
    let Solution { policy, evaluation, .. } = solution(report, name)?;
    let (time, times) = (evaluation.expected_time, &evaluation.time_from_state);
    let best = solution(report, "exact")?.evaluation.expected_time;
    let number = match quantity {
        "gap" if time < 10.0 * best => return Some(percent(time / best - 1.0)),
        "gap" if time.is_finite() => return Some(format!("a factor of {}", significant(time / best, 2))),
        "gap" => return Some("infinite".to_owned()),
        "time" => time,
        "loss" => time - best,
        "spread" => evaluation.std_dev,
        "worst-start" => (0..times.len()).max_by(|&a, &b| times[a].total_cmp(&times[b]))? as f64,
        "flips-all-until" => policy.actions.iter().position(|&rate| rate != 1.0)?.checked_sub(1)? as f64,
        other => *times.get(other.strip_prefix("time-from ")?.parse::<usize>().ok()?)?,
    };
    Some(fixed(number, 0))
}
