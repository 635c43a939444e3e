//! The policies that an experiment compares, and how each is found.

use super::settings::{BACK, BEST_CONSTANT, DRIFT, ONE_FIFTH, POLICY, TABLE};
use super::setup::{Setup, describe};
use crate::link::table::{self, MAX_POLICIES};
use crate::link::{Choice, Link, LinkError};
use crate::mdp::{Objective, Policy};
use crate::problems::{BitModel, Process};
use crate::solve::{Solution, paced};
use crate::support::expr::Expr;
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use crate::support::text::{distinct, same_name, shorten, suggestion};

/// Reading a link checks an expression in about this many states; its job checks the rest.
const STATES_CHECKED_AT_ONCE: usize = 2000;

/// Bäck's rule holds from half the bits up; below that it would pass 1/2.
const BACKS_RULE: &str = "1/max(2, 2*(s+1) - n)";

/// The policies that have a name.
const RULES: [(Choice, fn() -> Source); 4] = [
    (BEST_CONSTANT, || Source::BestConstant),
    (DRIFT, || Source::Objective(Objective::Discounted(0.0))),
    (BACK, || Source::Formula(Expr::parse(BACKS_RULE, &["n", "s"]).expect("it is valid"))),
    (ONE_FIFTH, || Source::OneFifth),
];

/// One row of the results.
#[derive(Clone, Debug)]
pub struct PolicySpec {
    /// As the link has it.
    pub name: String,
    /// As figures show it.
    pub label: String,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    Optimum,
    Objective(Objective),
    BestConstant,
    Formula(Expr),
    Table(Numbers),
    /// It has no exact model, and is only simulated.
    OneFifth,
    ValueIteration,
    /// The learner with this number.
    Learner(usize),
}

impl PolicySpec {
    pub fn new(name: &str, source: Source) -> Self {
        Self { name: name.to_owned(), label: shorten(name), source }
    }

    /// `exact`, the link's policies and tables, and the optimum of each objective.
    pub fn read_all(link: &Link, setup: &Setup) -> Result<Vec<Self>, LinkError> {
        let mut all = vec![Self { label: "Optimum".into(), ..Self::new("exact", Source::Optimum) }];
        let (names, tables) = (POLICY.many(link)?, TABLE.optional_text(link)?);
        let tables = tables
            .map(|text| table::read(text, &setup.process))
            .transpose()
            .map_err(|cause| TABLE.error(cause))?;
        if names.len() + tables.as_ref().map_or(0, Vec::len) > MAX_POLICIES {
            return Err(POLICY.error(format!("a link may list at most {MAX_POLICIES} policies and tables")));
        }
        for name in names {
            let mut policy = Self::policy(name, &setup.process)?;
            if let (Source::BestConstant, Some((_, objective))) = (&policy.source, setup.objectives.first()) {
                policy.label = format!("{} for {}", policy.label, describe(*objective));
            }
            all.push(policy);
        }
        all.extend(
            tables.into_iter().flatten().map(|(name, actions)| Self::new(&name, Source::Table(actions))),
        );
        all.extend(setup.objectives.iter().map(|(name, objective)| Self {
            label: format!("Best for {}", describe(*objective)),
            ..Self::new(name, Source::Objective(*objective))
        }));
        // Long names may differ only in what their labels leave out.
        for index in 1..all.len() {
            all[index].label =
                distinct(&all[index].label, |label| all[..index].iter().any(|it| it.label == label));
        }
        Ok(all)
    }

    fn policy(name: &str, process: &Process) -> Result<Self, LinkError> {
        let spec = match RULES.iter().find(|rule| same_name(name, rule.0.value)) {
            Some((choice, _)) if *choice == BACK && !process.operator.takes_rate() => {
                return Err(POLICY.error("back gives rates, but mutation=flips takes flip counts"));
            }
            Some((choice, source)) => Self { label: choice.label.into(), ..Self::new(name, source()) },
            None => {
                let refuse = |cause: String| match suggestion(name, RULES.map(|rule| rule.0.value)) {
                    rule if rule.is_empty() => POLICY.error(cause),
                    rule => POLICY.error(format!("“{}” is not known{rule}", shorten(name))),
                };
                Self::new(name, Source::Formula(Expr::parse(name, &["n", "s"]).map_err(refuse)?))
            }
        };
        if let Source::Formula(expr) = &spec.source {
            for state in (0..=process.n()).step_by(1 + process.n() / STATES_CHECKED_AT_ONCE) {
                spec.action(expr, state, process)?;
            }
        }
        Ok(spec)
    }

    fn action(&self, expr: &Expr, state: usize, process: &Process) -> Result<f64, LinkError> {
        if process.landscape().is_optimal(state) {
            return Ok(f64::NAN);
        }
        let action = process.operator.check(expr.value(&[process.n() as f64, state as f64]), process.n());
        action.map_err(|fault| POLICY.error(format!("at s = {state}, “{}” gives {fault}", self.label)))
    }

    /// Whether [`PolicySpec::solve`] finds it.
    pub fn is_solved(&self) -> bool {
        !matches!(self.source, Source::OneFifth | Source::ValueIteration | Source::Learner(_))
    }

    /// The policy and its exact run time.
    pub async fn solve(&self, model: &BitModel, setup: &Setup, meter: &Meter) -> Result<Solution, LinkError> {
        let policy = match &self.source {
            Source::BestConstant => {
                let objective = setup.objectives.first().map(|first| first.1);
                return Ok(paced::best_constant(model, &setup.all_actions(), objective, meter).await);
            }
            Source::Objective(objective) => {
                paced::optimise_for(model, &setup.actions, *objective, meter).await
            }
            Source::Table(actions) => Policy::stationary(actions.clone()),
            Source::Formula(expr) => {
                let mut actions = Vec::with_capacity(setup.process.n() + 1);
                for state in 0..=setup.process.n() {
                    actions.push(self.action(expr, state, &setup.process)?);
                    meter.tick(0.0, 4 * self.name.len()).await;
                }
                Policy::stationary(actions)
            }
            _ => return Ok(paced::optimise(model, &setup.actions, meter).await),
        };
        Ok(Solution { evaluation: paced::evaluate(model, &policy, meter).await, policy, iterations: None })
    }
}
