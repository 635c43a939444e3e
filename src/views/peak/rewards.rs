//! What each method earns on the moving peak.

use crate::experiment::peak::{PeakReport, PeakResult};
use crate::figure::{Axis, Cell, Figure, Panel, Series, Style, Table, format};
use crate::peak::raises;

/// The paper's Figures 1 and 2.
pub(crate) fn by_step(report: &PeakReport) -> Panel {
    let curve = |(result, style): (&PeakResult, Style)| {
        banded(result, style, result.accumulated_reward.to_vec(), &result.margins).at(&report.accumulated_at)
    };
    let steps = Axis::linear("Steps").min(0.0).max(report.steps as f64).integer();
    let figure = Figure::new(steps, Axis::linear("Accumulated reward")).with_all(styled(report).map(curve));
    let bias = format::number(report.peak.bias);
    Panel::figure("reward", format!("Accumulated reward, θb = {bias}"), figure)
        .caption(averaging(report) + strategy(report))
}

/// What the optimum does, read from its policy.
fn strategy(report: &PeakReport) -> &'static str {
    let policy = &report.results[0].policy;
    let follows_peak = |(&action, state): (&f64, &(f64, f64))| raises(action) == raises(state.0);
    if policy.is_empty() {
        ""
    } else if policy.iter().zip(&report.states).all(follows_peak) {
        " The optimum follows the peak from side to side: no detour buys enough bias to repay it."
    } else if policy.iter().all(|&action| raises(action)) {
        " Before its last step the optimum never acts below 0: it gives up reward now for a larger bias next."
    } else {
        " The optimum leaves the peak’s side of 0 where the next bias repays that."
    }
}

pub(crate) fn by_calls(report: &PeakReport) -> Panel {
    let curve = |(result, style): (&PeakResult, Style)| {
        let per_step = |totals: &[f64]| -> Vec<f64> {
            totals.iter().zip(report.accumulated_at.iter()).map(|(total, steps)| total / steps).collect()
        };
        let rate = calls(result)? / report.steps as f64;
        let x: Vec<f64> = report.accumulated_at.iter().map(|steps| steps * rate).collect();
        Some(banded(result, style, per_step(&result.accumulated_reward), &per_step(&result.margins)).at(x))
    };
    let mut figure =
        Figure::new(Axis::log("Calls of the reward function"), Axis::linear("Reward a step so far"))
            .with_all(styled(report).filter_map(curve));
    if let Some(best) = report.results[0].total_reward {
        figure = figure.level("Optimum", Style::Optimum, best / report.steps as f64);
    }
    Panel::figure("reward-by-calls", "Reward against calls of the reward function", figure).caption(
        "The same runs, charged for every action that they evaluate or take. A learner that searches makes many \
         calls in a step.",
    )
}

pub(crate) fn summary(report: &PeakReport) -> Panel {
    let mut table = Table::new([
        "Method",
        "Total reward",
        "95% interval",
        "Standard deviation",
        "Short of optimum",
        "Calls",
    ]);
    let is_partial = is_partial(report);
    table.columns.extend(is_partial.then(|| "Runs".to_owned()));
    let whole = |value: Option<f64>| value.map_or(Cell::Empty, |value| Cell::fixed(value, 0));
    for (result, style) in styled(report) {
        let margin = result.std_dev.and(result.margins.last());
        let best = report.results[0].total_reward.filter(|&best| best > 0.0 && style != Style::Optimum);
        let runs =
            if style == Style::Optimum { Cell::Empty } else { Cell::number(result.repeats.len() as f64) };
        let cells = [
            Cell::name(&result.label, style),
            whole(result.total_reward),
            margin.map_or(Cell::Empty, |&margin| {
                Cell::shown_as(margin, format!("± {}", format::fixed(margin, 0)))
            }),
            whole(result.std_dev),
            best.zip(result.total_reward)
                .map_or(Cell::Empty, |(best, total)| Cell::percent(1.0 - total / best)),
            whole(calls(result)),
        ];
        table.push(cells.into_iter().chain(is_partial.then_some(runs)));
    }
    let steps = format::count(report.steps, "step");
    Panel::table("summary", format!("Total reward after {steps}"), table)
        .caption(format!("{} Calls count the actions that one run evaluates or takes.", averaging(report)))
}

pub(crate) fn sweep(report: &PeakReport) -> Panel {
    let curve = |(result, style): (&PeakResult, Style)| {
        let sweep = result.sweep.as_ref()?;
        let totals = sweep.total_reward.iter().map(|total| total.unwrap_or(f64::NAN)).collect();
        Some(
            banded(result, style, totals, &sweep.margin)
                .at(&report.sweep_bias)
                .times(1.0 / report.steps as f64),
        )
    };
    let figure = Figure::new(Axis::linear("Bias θb"), Axis::linear("Reward a step"))
        .with_all(styled(report).filter_map(curve));
    let mut caption = planned_averaging(report);
    if report.results.iter().flat_map(|result| &result.sweep).any(|sweep| sweep.total_reward.contains(&None))
    {
        caption += " Not finished: a gap is a bias that has not been run yet.";
    }
    if let Some(edo) = report.results.iter().find(|result| result.name.eq_ignore_ascii_case("edo")) {
        let rivals = report.results.iter().filter(|result| result.name != edo.name);
        caption.extend(rivals.filter_map(|rival| crossing(report, rival, edo)));
    }
    Panel::figure("bias-sweep", "Where foresight starts to pay", figure).caption(caption).wide()
}

/// A sentence on the θb from which `rival` stays above EDO, once both sweeps are complete.
fn crossing(report: &PeakReport, rival: &PeakResult, edo: &PeakResult) -> Option<String> {
    let totals =
        |result: &PeakResult| result.sweep.as_ref()?.total_reward.iter().copied().collect::<Option<Vec<_>>>();
    let (own, myopic) = (totals(rival)?, totals(edo)?);
    let ahead =
        own.iter().zip(&myopic).rev().take_while(|(own, edo)| **own > **edo + 1e-6 * edo.abs()).count();
    Some(match report.sweep_bias.get(own.len() - ahead) {
        Some(&bias) => format!(" {} is above EDO from θb = {} on.", rival.label, format::number(bias)),
        None => format!(" {} does not end above EDO.", rival.label),
    })
}

/// A line, with a band where there are repeats to give one.
fn banded(result: &PeakResult, style: Style, means: Vec<f64>, margins: &[f64]) -> Series {
    let side =
        |sign: f64| means.iter().zip(margins).map(|(mean, margin)| mean + sign * margin).collect::<Vec<_>>();
    let (low, high) = (side(-1.0), side(1.0));
    let line = Series::line(&result.label, style, means);
    if result.repeats.len() > 1 { line.within(low, high) } else { line }
}

/// The actions that one run evaluates or takes.
fn calls(result: &PeakResult) -> Option<f64> {
    result.repeats.first().map(|repeat| (repeat.samples + repeat.model_calls) as f64)
}

fn is_partial(report: &PeakReport) -> bool {
    report.results[1..].iter().any(|result| result.repeats.len() < report.planned_repeats)
}

/// What the learners' curves are means of.
fn averaging(report: &PeakReport) -> String {
    if !is_partial(report) {
        return planned_averaging(report);
    }
    let standing = |result: &PeakResult| format!("{} {}", result.label, result.repeats.len());
    let counts: Vec<String> = report.results[1..].iter().map(standing).collect();
    let planned = format::count(report.planned_repeats as u64, "run");
    format!("Not finished: means of the runs that have ended, out of {planned} each ({}).", counts.join("; "))
}

fn planned_averaging(report: &PeakReport) -> String {
    match report.planned_repeats as u64 {
        _ if report.results.len() == 1 => "Expected values, by dynamic programming.".to_owned(),
        1 => "One run of each learner.".to_owned(),
        runs => format!("Means of {}, with 95% intervals.", format::count(runs, "run")),
    }
}

/// Each result with the style that it has in every panel.
pub(crate) fn styled(report: &PeakReport) -> impl Iterator<Item = (&PeakResult, Style)> {
    report.results.iter().zip((0..).map(Style::of_result))
}
