//! The conditions under which a learner trains on bit strings: budget, sampling, sight and advice.

use std::sync::Arc;

use super::bits::{BitsWorld, Sight};
use super::{Brief, Entry, MAX_TABLE, Recipe, Rules, Sampling, Seed, Spaces, State, Support, Trainee};
use crate::link::{Choice, Expr, Kind, Link, LinkError, Options, Setting, parse_integer};
use crate::mdp::{Actions, Objective, Policy};
use crate::problems::{Process, parse_actions};

/// The largest n for a learner. Its policy is graded exactly dozens of times in each repeat.
pub const MAX_LEARNING_BITS: usize = 10_000;

/// The largest budget.
pub const MAX_BUDGET: u64 = 100_000_000_000;

/// A default budget makes at most this many offspring.
const LARGEST_DEFAULT: u64 = 100_000_000;

/// A prior that is learned at a smaller n takes one part in this many of the budget.
const SMALL_SHARE: u64 = 5;

pub static BUDGET: Setting = Setting::new("budget", "Budget", Kind::Integer { min: 1, max: MAX_BUDGET })
    .help("Samples for each repeat. A sample is one iteration, taken or only imagined.")
    .slider(1e4, 3e7);

pub static SAMPLING: Setting = Setting::new(
    "sampling",
    "Sampling",
    Kind::Choice(Options::Fixed(&[
        Choice::new("episodes", "Whole episodes"),
        Choice::new("exploring-starts", "Exploring starts"),
        Choice::new("sweeps", "Sweeps"),
    ])),
)
.help("Runs from a random string, runs from a state drawn uniformly, or one step for each state and action in turn.")
.default("episodes");

pub static CAP: Setting = Setting::new("cap", "Time cap", Kind::Text(Options::Fixed(&[])))
    .help("An episode is cut short after this many iterations: a number, or an expression in n.");

pub static BINS: Setting = Setting::new("bins", "Fitness bins", Kind::Integer { min: 1, max: 1_000_000 })
    .help("The learner sees fitness only in this many bins. It is graded on the true process.");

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

/// The settings that every learner has on bit strings.
pub static SHARED: [&Setting; 7] = [&BUDGET, &SAMPLING, &CAP, &BINS, &PRIOR, &NEAR, &WARMUP];

/// What is to be learned: the algorithm, its actions, and any objective but expected time.
#[derive(Clone, Debug)]
pub struct Subject {
    pub process: Process,
    pub actions: Actions,
    pub objective: Option<Objective>,
}

/// Gives the same subject at another n.
pub type Resize<'a> = &'a dyn Fn(usize) -> Result<Subject, LinkError>;

impl Subject {
    /// The objective, if learners train on it. With a fixed budget they train on expected time.
    pub fn trained_objective(&self) -> Option<Objective> {
        self.objective.filter(|objective| !matches!(objective, Objective::Budget(_)))
    }

    /// What a learner sees and may do. Continuous rates are counted, and shown, at the nearest of `auto`.
    pub(super) fn survey(&self, bins: Option<usize>) -> Result<(Sight, Spaces), LinkError> {
        let Self { process, actions, .. } = self;
        if process.n() > MAX_LEARNING_BITS {
            return Err(LinkError::new("n", format!("must be at most {MAX_LEARNING_BITS} for a learner")));
        }
        let nothing =
            || LinkError::new("learner", "every state is at the goal, so there is nothing to learn");
        let sight = Sight::new(process, self.objective, bins).ok_or_else(nothing)?;
        let automatic = || parse_actions("auto", process.n(), process.operator).ok()?.list(process.n());
        let listed = actions.list(process.n()).or_else(automatic).unwrap_or_default();
        let spaces = Spaces {
            continuous: *actions == Actions::Continuous,
            ..Spaces::new(sight.cells, listed.to_vec())
        };
        if spaces.entries() > MAX_TABLE {
            let cause = format!(
                "states times actions come to {}, and a learner's limit is {MAX_TABLE}",
                spaces.entries()
            );
            return Err(LinkError::new("actions", cause));
        }
        Ok((sight, spaces))
    }

    fn default_budget(&self, effort: u64) -> u64 {
        let n = self.process.n().max(20) as u64;
        (effort * n * n).min(LARGEST_DEFAULT / u64::from(self.process.offspring)).max(1)
    }
}

/// Where a prior policy comes from.
#[derive(Clone)]
pub enum Prior {
    /// The action of each cell.
    Given(Vec<f64>),
    /// The same learner, trained first on a smaller problem.
    Learned(Arc<Training>),
}

/// A learner and its conditions, checked.
#[derive(Clone)]
pub struct Training {
    pub subject: Subject,
    pub sight: Arc<Sight>,
    pub recipe: Recipe,
    pub budget: u64,
    pub prior: Option<Prior>,
    pub(super) spaces: Spaces,
    pub(super) rules: Rules,
    pub(super) near: Option<f64>,
}

impl Training {
    /// Reads an entry's settings, and gives it the default budget if it has none.
    pub fn read(entry: &mut Entry, subject: &Subject, resize: Resize) -> Result<Self, LinkError> {
        let Subject { process, .. } = subject;
        let (sight, spaces) =
            subject.survey(BINS.optional_integer(&entry.settings)?.map(|bins| bins as usize))?;
        entry.default_to(BUDGET.key, &subject.default_budget(entry.kind.effort).to_string());
        let sampling = read_sampling(entry)?;
        let link = &entry.settings;
        let budget = BUDGET.integer(link)?;
        let evolution = sight.evolution(process, subject.objective);
        let brief = Brief { evolution: Some(&evolution), samples: budget, spaces: &spaces };
        let count = |setting: &Setting, least: f64| match brief.number(setting, link)? {
            count if count >= least => Ok(count.ceil() as u64),
            _ => Err(setting.error(format!("must be at least {least}"))),
        };
        let rules = Rules {
            sampling,
            cap: count(&CAP, 1.0)?,
            warmup: count(&WARMUP, 0.0)?,
            charge_model_calls: true,
        };
        let recipe = (entry.kind.read)(link, &brief)?;
        let prior = match PRIOR.optional_text(link)?.map(str::to_lowercase) {
            Some(text) => Some(match text.strip_prefix("learned:") {
                Some(n) => Prior::Learned(Arc::new(read_smaller(n, entry, subject, budget, resize)?)),
                None => Prior::Given(read_given(&text, process, &sight).map_err(|cause| PRIOR.error(cause))?),
            }),
            None => refuse_advice_without_prior(link).map(|()| None)?,
        };
        Ok(Self {
            recipe,
            near: NEAR.optional_number(link)?,
            subject: subject.clone(),
            sight: Arc::new(sight),
            budget,
            prior,
            spaces,
            rules,
        })
    }

    /// About how many table updates one repeat takes as long as.
    pub fn work(&self) -> f64 {
        let Process { offspring, .. } = self.subject.process;
        let n = self.subject.process.n() as u64;
        // A random rate flips a large share of the bits, 64 at a time.
        let sample = self.recipe.cost - 1 + u64::from(offspring) * n.div_ceil(200);
        self.budget as f64 * sample as f64
            + (self.recipe.overhead + self.spaces.entries() + 10 * n * n) as f64
    }

    /// A fresh learner, advised by the action of each cell in `prior`.
    pub fn trainee(&self, prior: Option<&[f64]>, seed: Seed) -> Trainee {
        let Subject { process, objective, .. } = &self.subject;
        let spaces = prior.map_or_else(|| self.spaces.clone(), |prior| self.spaces.advised(prior, self.near));
        let gains = matches!(objective, Some(Objective::Discounted(_)));
        let world =
            BitsWorld::new(process, self.sight.clone(), &spaces.actions, gains, self.recipe.reads_offspring);
        let recipe = self.recipe.clone().costing(self.recipe.cost * u64::from(process.offspring));
        Trainee::new(&recipe, Box::new(world), spaces, self.rules, seed)
    }

    /// The greedy action in each cell, with ties broken by `seed`.
    pub fn greedy(&self, trainee: &mut Trainee, seed: Seed) -> Vec<f64> {
        let (spaces, mut ties) = (trainee.environment.spaces(), seed.stream("ties"));
        trainee.learner.conclude(spaces);
        (0..spaces.cells())
            .map(|cell| trainee.learner.greedy(spaces, State::of(cell), &mut ties).value)
            .collect()
    }

    /// The policy that takes the given action in each cell.
    pub fn policy(&self, by_cell: &[f64]) -> Policy {
        self.sight.policy(&self.subject.process, by_cell)
    }

    /// Stretches a policy learned on a smaller problem over this one's cells.
    ///
    /// It keeps the expected number of flips, since the same rate would flip too many.
    pub fn transfer(&self, smaller: &Self, by_cell: &[f64]) -> Vec<f64> {
        let Process { operator, .. } = self.subject.process;
        let (n, small_n, cells) = (self.subject.process.n(), smaller.subject.process.n(), self.sight.cells);
        let stretch = |cell: usize| {
            let flips = operator.flips_of(by_cell[(2 * cell + 1) * by_cell.len() / (2 * cells)], small_n);
            operator.action_for(flips, n)
        };
        (0..cells).map(stretch).collect()
    }
}

/// Reads the sampling, and gives the entry the time cap that suits it if it has none.
fn read_sampling(entry: &mut Entry) -> Result<Sampling, LinkError> {
    let (sampling, cap) = match SAMPLING.choice(&entry.settings)? {
        "sweeps" if entry.settings.get(CAP.key).is_some() => {
            return Err(CAP.error("sweeps have no episodes to cut short"));
        }
        "sweeps" => (Sampling::Sweeps, "1"),
        // Short episodes spread the samples over all states, where whole ones spend most on the last few.
        "exploring-starts" => (Sampling::ExploringStarts, "n"),
        _ => (Sampling::Episodes, "100*n^2"),
    };
    entry.default_to(CAP.key, cap);
    Ok(sampling)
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

fn read_smaller(
    n: &str,
    entry: &Entry,
    subject: &Subject,
    budget: u64,
    resize: Resize,
) -> Result<Training, LinkError> {
    let largest = subject.process.n() as u64 - 1;
    let n = parse_integer(n).ok().filter(|n| (2..=largest).contains(n));
    let n = n.ok_or_else(|| PRIOR.error("learned:N needs a whole N that is at least 2 and less than n"))?;
    if matches!(subject.objective, Some(Objective::Target(_))) {
        return Err(PRIOR.error("a target fitness does not carry over to a smaller n"));
    }
    let mut entry = entry.clone();
    let is_sweeping = SAMPLING.choice(&entry.settings)? == "sweeps";
    entry
        .settings
        .retain(|key| ![PRIOR.key, NEAR.key, WARMUP.key].contains(&key) && !(is_sweeping && key == CAP.key));
    if let Support::Yes(defaults) = entry.kind.on_bits {
        defaults.iter().for_each(|(key, value)| entry.default_to(key, value));
    }
    entry.settings.set(BUDGET.key, &budget.div_ceil(SMALL_SHARE).to_string());
    let smaller = resize(n as usize).and_then(|smaller| Training::read(&mut entry, &smaller, resize));
    smaller.map_err(|cause| PRIOR.error(format!("at n = {n}, {cause}")))
}
