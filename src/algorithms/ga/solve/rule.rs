//! A rule with memory that controls λ.

use crate::Error;
use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::law::{Transition, start};
use crate::algorithms::ga::process::Ga;
use crate::mdp::{Landscape, SuccessRule};
use crate::solve::rule::{self, Controlled, Iteration, RuleGrade};
use crate::support::task::Meter;

/// The exact cost of a rule that passes [`Ga::check_rule`].
pub(crate) async fn grade_rule(
    ga: &Ga,
    rule: &SuccessRule,
    target: Option<f64>,
    meter: &Meter,
) -> Result<RuleGrade, Error> {
    let mut controlled = ControlledGa {
        ga,
        landscape: Landscape::rising(ga.n + 1),
        start: start(ga),
        law: Transition::default(),
    };
    rule::grade(&mut controlled, rule, ga.goal(target) as f64, meter).await
}

struct ControlledGa<'a> {
    ga: &'a Ga,
    landscape: Landscape,
    start: Vec<f64>,
    law: Transition,
}

impl Controlled for ControlledGa<'_> {
    fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    fn start(&self) -> &[f64] {
        &self.start
    }

    fn is_benign(&self) -> bool {
        true
    }

    fn iteration(&mut self, state: usize, lambda: f64, tolerance: f64, iteration: &mut Iteration) {
        let law = &mut self.law;
        law.compute::<true>(self.ga, state, Action::of_lambda(lambda), tolerance);
        (iteration.cost, iteration.work) =
            ([law.cost, law.cost_variance + law.cost * law.cost], law.take_work());
        std::mem::swap(&mut iteration.row, &mut law.row);
        std::mem::swap(&mut iteration.cost_by_state, &mut law.cost_by_state);
    }
}
