//! The numbers and claims in the companions' prose, each looked up in the report of the figure beside it.
//!
//! A question is a result's name and a quantity, such as `1/n time` or `exact time-from 5`, or one of the words
//! `n`, `bias` and `steps`.

use crate::experiment::Report;
use crate::experiment::peak::PeakResult;
use crate::figure::format::{self, fixed, percent};
use crate::solve::Solution;
use crate::support::parse::parse_number_in;

/// The policy with this name, and its run time, once they are known.
pub(crate) fn solution<'a>(report: &'a Report, name: &str) -> Option<&'a Solution> {
    report.bits()?.results.iter().find(|result| result.name == name)?.solution.as_ref()
}

pub(crate) fn peak_result<'a>(report: &'a Report, name: &str) -> Option<&'a PeakResult> {
    report.peak()?.results.iter().find(|result| result.name == name)
}

/// The answer to a question, as the prose shows it.
pub(crate) fn fact(report: &Report, question: &str) -> Option<String> {
    let value = value(report, question)?;
    Some(match question.split(' ').nth(1).unwrap_or(question) {
        _ if value.is_infinite() => "infinite".to_owned(),
        "gap" if value < 9.0 => percent(value),
        "gap" => format!("a factor of {}", format::significant(1.0 + value, 2)),
        "bias" => format::number(value),
        "reward-at" => fixed(value, 2),
        "n" => format::count(value as u64, "bit"),
        "steps" => format::count(value as u64, "step"),
        "runs" => format::count(value as u64, "run"),
        "samples" => format::count(value as u64, "sample"),
        _ => fixed(value, 0),
    })
}

/// Whether a claim such as `qbea total > edo total and n > 5` is true or, after `not`, false. `None` until that is known.
///
/// Each side of `<`, `=` or `>` is a question, a number or an expression in n.
pub(crate) fn holds(report: &Report, claim: &str) -> Option<bool> {
    let (comparisons, wanted) = claim.strip_prefix("not ").map_or((claim, true), |rest| (rest, false));
    let truths: Option<Vec<bool>> = comparisons.split(" and ").map(|part| compare(report, part)).collect();
    truths.map(|truths| truths.iter().all(|&truth| truth) == wanted)
}

fn compare(report: &Report, comparison: &str) -> Option<bool> {
    let n = value(report, "n").map(|n| ("n", n));
    let side = |text: &str| value(report, text.trim()).or_else(|| parse_number_in(text, n.as_slice()).ok());
    let (left, right) = comparison.split_once(['<', '=', '>'])?;
    let sign = &comparison[left.len()..=left.len()];
    let (left, right) = (side(left)?, side(right)?);
    // Two ways to one number differ by rounding.
    let is_equal = left == right || (left - right).abs() < 1e-9 * left.abs().min(right.abs());
    Some(if is_equal { sign == "=" } else { sign == if left < right { "<" } else { ">" } })
}

fn value(report: &Report, question: &str) -> Option<f64> {
    match question.split(' ').collect::<Vec<_>>()[..] {
        ["n"] => Some(report.bits()?.setup.process.n() as f64),
        ["bias"] => Some(report.peak()?.peak.bias),
        ["steps"] => Some(report.peak()?.steps as f64),
        [name, "total"] => peak_result(report, name)?.total_reward,
        [name, "runs"] => Some(peak_result(report, name)?.repeats.len() as f64).filter(|&runs| runs > 0.0),
        [name, "reward-at", bias] => {
            let peak = report.peak()?;
            let point = peak.sweep_bias.iter().position(|&each| bias.parse() == Ok(each))?;
            Some(peak_result(report, name)?.sweep.as_ref()?.total_reward[point]? / peak.steps as f64)
        }
        [name, quantity @ ("gap" | "samples")] => learning_value(report, name, quantity),
        [name, "time-from", state] => {
            solution(report, name)?.evaluation.time_from_state.get(state.parse::<usize>().ok()?).copied()
        }
        [name, quantity] => policy_value(report, name, quantity),
        _ => None,
    }
}

/// The end of a learner's curve, or the level of a rule of thumb, in the figure of gaps.
fn learning_value(report: &Report, name: &str, quantity: &str) -> Option<f64> {
    let learning = &report.bits()?.learning;
    let Some(learner) = learning.results.iter().find(|learner| learner.name == name) else {
        let baseline = learning.baseline.as_ref().filter(|_| quantity == "gap")?;
        return Some(baseline.gap(baseline.rules.iter().find(|rule| rule.0 == name)?.1));
    };
    let curve = &learner.details.curve;
    if quantity == "gap" { &curve.median_gap } else { &curve.samples }.last().copied()
}

fn policy_value(report: &Report, name: &str, quantity: &str) -> Option<f64> {
    let Solution { policy, evaluation, .. } = solution(report, name)?;
    let times = &evaluation.time_from_state;
    let worst = (0..times.len()).max_by(|&a, &b| times[a].total_cmp(&times[b]))?;
    let value = match quantity {
        "time" => evaluation.expected_time,
        "loss" => evaluation.expected_time - solution(report, "exact")?.evaluation.expected_time,
        "spread" => evaluation.std_dev,
        "worst-start" => worst as f64,
        "worst-time" => times[worst],
        // −1 if it does not flip every bit even at s = 0.
        "flips-all-until" => policy.actions.iter().position(|&rate| rate != 1.0)? as f64 - 1.0,
        _ => return None,
    };
    Some(value).filter(|value| !value.is_nan())
}

#[cfg(test)]
mod tests;
