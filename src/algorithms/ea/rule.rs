//! A rule with memory that controls the rate, or the number of flips.

use super::law::BitModel;
use super::process::Process;
use crate::Error;
use crate::fitness::Statistic;
use crate::mdp::{Landscape, Model, Success, SuccessRule};
use crate::mutation::{FlipLaw, Operator};
use crate::solve::rule::{self, Controlled, Iteration, RuleGrade};
use crate::support::task::Meter;

impl Process {
    /// The one-fifth success rule, from one flip on average to half of all bits.
    pub(crate) fn one_fifth(&self) -> SuccessRule {
        let flips = [1.0, (self.n() as f64 / 2.0).max(1.0)];
        SuccessRule::one_fifth(flips.map(|flips| self.operator.action_for(flips, self.n())), true)
    }

    /// Says what is wrong with a rule, if anything.
    pub(crate) fn check_rule(&self, rule: SuccessRule) -> Result<SuccessRule, Error> {
        if self.operator == Operator::HeavyTailed {
            return Err(Error::Policy(
                "a success rule sets a rate or a number of flips, not an exponent".into(),
            ));
        }
        for bound in rule.bounds {
            self.operator
                .check(bound, self.n())
                .map_err(|fault| Error::Policy(format!("a bound is {fault}")))?;
        }
        rule.check()
    }

    /// The action for a rule's parameter. A number of flips is rounded, though the rule remembers it as it is.
    pub(crate) fn rule_action(&self, parameter: f64) -> f64 {
        if self.operator.takes_rate() { parameter } else { (parameter * (1.0 + 1e-13)).round() }
    }
}

/// The exact time, up to the optimum or a target, of a rule that passes [`Process::check_rule`].
pub(crate) async fn grade_rule(
    model: &BitModel,
    rule: &SuccessRule,
    target: Option<f64>,
    meter: &Meter,
) -> Result<RuleGrade, Error> {
    if model.process().has_cycles() {
        return Err(Error::Policy(
            "a rule with memory has no exact model where runs can return to a state".into(),
        ));
    }
    let goal = target.unwrap_or(model.landscape().best_fitness());
    rule::grade(&mut ControlledEa { model, success: rule.success }, rule, goal, meter).await
}

struct ControlledEa<'a> {
    model: &'a BitModel,
    success: Success,
}

impl ControlledEa<'_> {
    /// The chance that some offspring is at least as fit as its parent.
    fn no_loss(&self, state: usize, action: f64) -> f64 {
        let (process, n) = (self.model.process(), self.model.process().n());
        let one: f64 = match process.problem.statistic {
            Statistic::Ones => {
                let law = self.model.offspring_law(state, action);
                law.moves()
                    .filter(|&(next, _)| !process.landscape().is_fitter(state, next))
                    .map(|(_, chance)| chance)
                    .sum()
            }
            Statistic::LeadingOnes => {
                // The chance that the flips so far have all missed the leading ones.
                let (mut flips, mut missed) = (0, 1.0);
                let kept = |(count, chance): (usize, f64)| {
                    (flips..count).for_each(|flip| {
                        missed *= (n - state).saturating_sub(flip) as f64 / (n - flip) as f64
                    });
                    flips = count;
                    chance * missed
                };
                FlipLaw::counts(process.operator, n, action).into_iter().map(kept).sum()
            }
        };
        -libm::expm1(f64::from(process.offspring) * libm::log1p(-one.min(1.0)))
    }
}

impl Controlled for ControlledEa<'_> {
    fn landscape(&self) -> &Landscape {
        self.model.landscape()
    }

    fn start(&self) -> &[f64] {
        self.model.start()
    }

    fn is_benign(&self) -> bool {
        self.model.is_smooth()
    }

    fn iteration(&mut self, state: usize, parameter: f64, tolerance: f64, law: &mut Iteration) {
        let action = self.model.process().rule_action(parameter);
        self.model.row(state, action, -libm::log(tolerance), &mut law.row);
        law.cost_by_state.window(law.row.states()).copy_from_slice(law.row.chances());
        (law.cost, law.work) = ([1.0; 2], 4 * law.row.take_work());
        if self.success == Success::NoLoss {
            law.idle_success = (self.no_loss(state, action) - law.row.total()).max(0.0);
            law.work *= 3;
        }
    }
}
