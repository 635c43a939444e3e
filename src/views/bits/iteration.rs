//! How value iteration converges.

use crate::experiment::bits::{PolicyResult, View};
use crate::figure::{Axis, Figure, Panel, Series, Style, format};
use crate::views::timeline;

pub(crate) fn panels(view: View, result: &PolicyResult, style: Style) -> Vec<Panel> {
    let history = result.sweeps.as_ref().map_or(&[][..], |sweeps| &sweeps.history);
    let column = |value: &dyn Fn(&[f64; 3]) -> f64| history.iter().map(value).collect::<Vec<_>>();
    let mut figure = Figure::new(Axis::linear("Sweeps").integer(), Axis::log("Iterations")).with(
        Series::line("Greatest change", style, column(&|point| point[1])).at(column(&|point| point[0])),
    );
    if let Some(best) = view.best().expected_time() {
        let errors = Series::line("Error of the mean", Style::Muted, column(&|point| best - point[2]));
        figure = figure.with(errors.at(column(&|point| point[0])));
    }
    let Some(sweeps) = &result.sweeps else {
        return vec![Panel::figure("sweeps", "Value iteration", figure).wide()];
    };
    let count = format::count(sweeps.sweeps, "sweep");
    let bound = if sweeps.error_bound.is_finite() {
        format!("The true times are at most {} longer than its own.", format::percent(sweeps.error_bound))
    } else {
        "Some values still change by 1 a sweep, so their error has no bound.".to_owned()
    };
    let standing = match (sweeps.converged, sweeps.is_final) {
        (true, _) => "Converged",
        (false, true) => "Not converged",
        (false, false) => "Not finished",
    };
    let caption =
        format!("{standing} after {count} of Equation 1. {bound} A small change is not a small error.");
    let sweep = super::steps::earlier(view, result).map_or(sweeps.sweeps, |then| then.count);
    let panel = Panel::figure("sweeps", "Value iteration", figure).caption(caption).wide();
    let mut panels =
        vec![timeline::until(panel, sweep as f64, &format!("Sweep {}", format::number(sweep as f64)))];
    if sweeps.is_final && !sweeps.converged {
        let text = format!(
            "It stopped at its limit of {count}, so its values are too high. {bound} The table grades its greedy policy exactly."
        );
        panels.insert(0, Panel::warning("not-converged", "Value iteration has not converged", text));
    }
    panels
}

#[cfg(test)]
mod tests {
    use crate::experiment::Experiment;
    use crate::link::Link;

    #[test]
    fn a_warning_shows_when_it_stops_short() {
        for link in ["actions=paper&sweeps=500", "n=10&mutation=flips&actions=list:2&sweeps=500"] {
            let report =
                Experiment::parse(&format!("{link}&learner=value-iteration")).unwrap().run().unwrap();
            assert!(
                crate::views::panels(&report, &Link::default())
                    .iter()
                    .any(|panel| panel.id == "not-converged")
            );
        }
    }
}
