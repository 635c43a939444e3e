//! The exact run-time distribution, over the simulated histogram.

use super::{Unit, View};
use crate::experiment::bits::settings::BARS;
use crate::figure::{Axis, Cell, Figure, Panel, Series, Style, Table};
use crate::simulate::Simulation;
use crate::solve::{Distribution, QUANTILES};

pub fn panels(view: View) -> [Panel; 2] {
    let unit = view.unit();
    let mut figure = Figure::new(
        Axis::linear(format!("Run time in {}", unit.name)).min(0.0),
        Axis::linear("Density").min(0.0),
    );
    let mut table = Table::new(
        ["Policy".to_owned()]
            .into_iter()
            .chain(QUANTILES.map(|level| format!("{}%", (100.0 * level).round()))),
    );
    // Several histograms would hide each other.
    let chosen = BARS.optional_integer(view.link).ok().flatten().unwrap_or(1) as usize;
    let simulated: Vec<_> = view.results().filter(|(result, _)| result.is_simulated).collect();
    let counted = simulated.get(chosen - 1).or(simulated.last());
    figure.series.extend(
        counted.and_then(|(result, style)| Some(histogram(&result.label, *style, result.simulated()?, unit))),
    );
    for (result, style) in view.results() {
        if let Some(distribution) = &result.distribution {
            figure.series.push(density(&result.label, style, distribution, unit));
            let quantiles = distribution.quantiles.iter().map(|&time| Cell::number(unit.time(time)));
            table.push([Cell::name(&result.label, style)].into_iter().chain(quantiles));
        }
    }
    if let Some(best) = &view.best().distribution {
        for (label, index) in [("5%", 1), ("median", 3), ("95%", 5)] {
            figure = figure.marker(label, Style::Muted, unit.time(best.quantiles[index]));
        }
    }
    let bars = counted
        .map(|(result, _)| format!(" Bars count the simulated runs of: {}.", result.label))
        .unwrap_or_default();
    let caption = format!(
        "Curves are exact, up to the 99.9% quantile; lines mark the optimum's quantiles.{bars}{}",
        view.skipped("distribution")
    );
    let panel = Panel::figure("distribution", "Run-time distribution", figure).caption(caption).wide();
    [
        if simulated.len() > 1 { panel.control(BARS.key) } else { panel },
        Panel::table("quantiles", "Exact quantiles", table)
            .caption(format!("The {} within which each share of runs has finished.", unit.name)),
    ]
}

fn density(name: &str, style: Style, distribution: &Distribution, unit: Unit) -> Series {
    // The first point holds the runs that start at an optimum.
    let edges = || {
        [(-1.0, 0.0)]
            .into_iter()
            .chain(distribution.times.iter().copied().zip(distribution.finished.iter().copied()))
    };
    let point = |((from, before), (to, after)): ((f64, f64), (f64, f64))| {
        (unit.time((from + 1.0 + to) / 2.0), (after - before) / (to - from) / unit.each)
    };
    let (times, densities): (Vec<f64>, Vec<f64>) = edges().zip(edges().skip(1)).map(point).unzip();
    Series::line(name, style, densities).at(times)
}

fn histogram(name: &str, style: Style, simulation: &Simulation, unit: Unit) -> Series {
    let (counts, width) = (&simulation.histogram.counts, simulation.histogram.width() as f64);
    let total = f64::from(simulation.times.count) * width * unit.each;
    let centres: Vec<f64> =
        (0..counts.len()).map(|bin| unit.time(bin as f64 * width + (width - 1.0) / 2.0)).collect();
    Series::bars(name, style, counts.iter().map(|&count| f64::from(count) / total).collect::<Vec<_>>())
        .at(centres)
}
