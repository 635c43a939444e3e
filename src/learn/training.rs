//! The conditions under which a learner trains on bit strings: budget, sampling, sight and advice.

use std::sync::Arc;

use super::bits::{BitsWorld, Sight};
use super::prior::{NEAR, PRIOR, Prior, WARMUP};
use super::{Brief, Entry, Recipe, Resize, Rules, Sampling, Seed, Spaces, State, Subject, Trainee};
use crate::link::{Choice, Kind, LinkError, Options, Setting};
use crate::mdp::{Objective, Policy};
use crate::problems::Process;

/// The largest budget.
pub const MAX_BUDGET: u64 = 100_000_000_000;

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

/// The settings that every learner has on bit strings.
pub static SHARED: [&Setting; 7] = [&BUDGET, &SAMPLING, &CAP, &BINS, &PRIOR, &NEAR, &WARMUP];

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
        let prior = Prior::read(entry, subject, &sight, resize)?;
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
        "sweeps" if entry.settings.get(CAP.key).is_some_and(|cap| cap != "1") => {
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
