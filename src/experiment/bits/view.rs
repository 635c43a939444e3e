//! What every panel of an experiment on bit strings shares: its results, axes and unit of time.

use super::ga::PARAMETER_LABELS;
use super::report::{BitsReport, PolicyResult};
use super::settings::{ACTION_AXIS, TIME_AXIS, UNIT};
use crate::figure::{Axis, Scale, Style, Values};
use crate::fitness::Statistic;
use crate::link::{Link, Setting};
use crate::mutation::Operator;
use crate::support::numbers::Numbers;

/// A report, and the choices of how to draw it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub report: &'a BitsReport,
    pub link: &'a Link,
}

impl<'a> View<'a> {
    pub(crate) fn results(self) -> impl Iterator<Item = (&'a PolicyResult, Style)> {
        self.report.results.iter().enumerate().map(|(index, result)| (result, Style::of_result(index)))
    }

    pub(crate) fn best(self) -> &'a PolicyResult {
        &self.report.results[0]
    }

    pub(crate) fn choice(self, setting: &Setting) -> &'static str {
        setting.choice(self.link).unwrap_or(setting.default)
    }

    pub(crate) fn scale(self, setting: &Setting) -> Scale {
        if self.choice(setting) == "log" { Scale::Log } else { Scale::Linear }
    }

    pub(crate) fn state_axis(self) -> Axis {
        let problem = &self.report.setup.process.problem;
        let label = match problem.statistic {
            Statistic::Ones => "Ones, s",
            Statistic::LeadingOnes => "Leading ones, s",
        };
        Axis::linear(label).integer().min(0.0).max(problem.n() as f64)
    }

    /// The axis of an action that has one parameter.
    pub(crate) fn action_axis(self) -> Axis {
        match self.report.setup.process.operator {
            _ if self.report.setup.ga.is_some() => self.axis_of("Population size λ"),
            Operator::Flips => self.axis_of("Flips, k").integer(),
            Operator::HeavyTailed => self.axis_of("Exponent β"),
            _ => self.axis_of("Mutation rate θ"),
        }
    }

    /// The axis of one of the GA's four parameters.
    pub(crate) fn parameter_axis(self, parameter: usize) -> Axis {
        Axis { integer: parameter.is_multiple_of(2), ..self.axis_of(PARAMETER_LABELS[parameter]) }
    }

    fn axis_of(self, label: &str) -> Axis {
        let axis = Axis::new(label, self.scale(&ACTION_AXIS));
        if axis.scale == Scale::Linear { axis.min(0.0) } else { axis }
    }

    pub(crate) fn time_scale(self) -> Scale {
        self.scale(&TIME_AXIS)
    }

    pub(crate) fn unit(self) -> Unit {
        self.unit_at(f64::from(self.report.setup.process.offspring))
    }

    pub(crate) fn unit_at(self, offspring: f64) -> Unit {
        match if self.report.setup.ga.is_some() { "evaluations" } else { self.choice(&UNIT) } {
            name @ "evaluations" => Unit { name, first: 1.0, each: offspring },
            name => Unit { name, first: 0.0, each: 1.0 },
        }
    }

    /// A sentence for each result whose `what` was not computed, with the reason.
    pub(crate) fn not_computed(self, what: &str, reason: impl Fn(usize) -> Option<&'a String>) -> String {
        let sentence = |(index, result): (usize, &PolicyResult)| {
            Some(format!(" The {what} of “{}” was not computed: {}.", result.label, reason(index)?))
        };
        self.report.results.iter().enumerate().filter_map(sentence).collect()
    }
}

/// Iterations or evaluations.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub name: &'static str,
    pub first: f64,
    pub each: f64,
}

impl Unit {
    pub(crate) fn time(self, iterations: f64) -> f64 {
        self.first + self.each * iterations
    }

    pub(crate) fn times(self, iterations: &Numbers) -> Values {
        if self.first == 0.0 {
            iterations.into()
        } else {
            iterations.iter().map(|&time| self.time(time)).collect()
        }
    }
}
