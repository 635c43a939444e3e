//! Expert knowledge: a policy for a learner to start from.

use std::sync::Arc;

use super::bits::Sight;
use super::{BUDGET, Entry, Resize, Subject, Support, Training};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::mdp::Objective;
use crate::problems::Process;
use crate::support::expr::Expr;
use crate::support::parse::parse_integer;

/// A prior that is learned at a smaller n takes one part in this many of the budget.
const SMALL_SHARE: u64 = 5;

pub static PRIOR: Setting = Setting::new(
    "prior",
    "Prior policy",
    Kind::Text(Options::Fixed(&[
        Choice::new("1/n", "The constant 1/n"),
        Choice::new("1/(s+1)", "1/(s+1)"),
        Choice::new("learned:10", "Learned at n = 10"),
    ])),
)
.help("A policy to start from, at the nearest listed actions: an expression in n and s, or learned:N.");

pub static NEAR: Setting = Setting::new("near", "Stay near the prior", Kind::Number { min: 1.0, max: 1e9 })
    .help("Allow only the actions within this factor of the prior's.");

pub static WARMUP: Setting = Setting::new("warmup", "Warm-up", Kind::Text(Options::Fixed(&[])))
    .help("The samples spent on following the prior, to learn its values. They count in the budget.")
    .default("20*n^2");

/// Where a prior policy comes from.
#[derive(Clone)]
pub enum Prior {
    /// The action of each cell.
    Given(Vec<f64>),
    /// The same learner, trained first on a smaller problem.
    Learned(Arc<Training>),
}

impl Prior {
    pub(super) fn read(
        entry: &Entry,
        subject: &Subject,
        sight: &Sight,
        resize: Resize,
    ) -> Result<Option<Self>, LinkError> {
        let Some(text) = PRIOR.optional_text(&entry.settings)?.map(str::to_ascii_lowercase) else {
            return refuse_advice_without_prior(&entry.settings).map(|()| None);
        };
        Ok(Some(match text.strip_prefix("learned:") {
            Some(n) => Self::Learned(Arc::new(read_smaller(n, entry, subject, resize)?)),
            None => {
                Self::Given(read_given(&text, &subject.process, sight).map_err(|cause| PRIOR.error(cause))?)
            }
        }))
    }
}

fn refuse_advice_without_prior(link: &Link) -> Result<(), LinkError> {
    let is_set = |setting: &&&Setting| link.get(setting.key).is_some();
    [&NEAR, &WARMUP]
        .iter()
        .find(is_set)
        .map_or(Ok(()), |setting| Err(setting.error("needs a prior, such as prior=1/n")))
}

/// The expression's action in the middle state of each cell.
fn read_given(text: &str, process: &Process, sight: &Sight) -> Result<Vec<f64>, String> {
    let expr = Expr::parse(text, &["n", "s"])?;
    let action = |states: &[usize]| {
        let state = states[states.len() / 2];
        let action = process.operator.check(expr.value(&[process.n() as f64, state as f64]), process.n());
        action.map_err(|fault| format!("at s = {state} it gives {fault}"))
    };
    sight.members().map(action).collect()
}

fn read_smaller(n: &str, entry: &Entry, subject: &Subject, resize: Resize) -> Result<Training, LinkError> {
    let largest = subject.process.n() as u64 - 1;
    let n = parse_integer(n).ok().filter(|n| (2..=largest).contains(n));
    let n = n.ok_or_else(|| PRIOR.error("learned:N needs a whole N that is at least 2 and less than n"))?;
    if matches!(subject.objective, Some(Objective::Target(_))) {
        return Err(PRIOR.error("a target fitness does not carry over to a smaller n"));
    }
    let budget = BUDGET.integer(&entry.settings)?;
    let mut entry = entry.clone();
    entry.settings.retain(|key| ![PRIOR.key, NEAR.key, WARMUP.key].contains(&key));
    if let Support::Yes(defaults) = entry.kind.on_bits {
        defaults.iter().for_each(|(key, value)| entry.default_to(key, value));
    }
    entry.settings.set(BUDGET.key, &budget.div_ceil(SMALL_SHARE).to_string());
    let smaller = resize(n as usize).and_then(|smaller| Training::read(&mut entry, &smaller, resize));
    smaller.map_err(|cause| PRIOR.error(format!("at n = {n}, {cause}")))
}
