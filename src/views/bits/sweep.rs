//! Expected times over a range of n, of λ or of the number of actions.

use super::View;
use crate::experiment::bits::SweepResult;
use crate::experiment::bits::settings::{LAMBDA, N, PER};
use crate::figure::{Axis, Figure, Panel, Series};
use crate::support::expr::Expr;
use crate::views::style;

pub fn panel(view: View, sweep: &SweepResult) -> Panel {
    let (per, unit) = (view.choice(&PER), view.unit().name);
    let process = &view.report.setup.process;
    let formula = Expr::parse(per, &["n"]).ok();
    let swept =
        [(N.key, "bits, n"), (LAMBDA.key, "offspring, λ")].into_iter().find(|swept| swept.0 == sweep.key);
    let swept = swept.map_or("actions", |swept| swept.1);
    let axis = match per {
        "1" => Axis::log(format!("Expected {unit}")),
        "best" => Axis::linear(format!("Expected {unit} over the optimum's")),
        _ => Axis::linear(format!("Expected {unit} / ({per})")),
    };
    let curves = sweep.times.iter().map(|(index, times)| {
        let value = |point: usize| {
            let n = if sweep.key == N.key { sweep.values[point] } else { process.n() as f64 };
            let unit = view.unit_at(sweep.offspring[point]);
            unit.time(times[point])
                / formula.as_ref().map_or(unit.time(sweep.times[0].1[point]), |formula| formula.value(&[n]))
        };
        let values: Vec<f64> = (0..times.len()).map(value).collect();
        Series::line(&view.report.results[*index].label, style(*index), values).at(sweep.values.clone())
    });
    let figure = Figure::new(Axis::log(format!("Number of {swept}")).integer(), axis).with_all(curves);
    let left_out = if sweep.times.len() < view.report.results.len() {
        " What is learned, simulated or tied to one n is left out."
    } else {
        ""
    };
    Panel::figure("sweep", "Sweep", figure)
        .caption(format!("Every point is solved exactly; a gap has no finite time.{left_out}"))
        .control(PER.key)
        .wide()
}
