//! What a learner is, and how one is listed.

use std::sync::Arc;

use super::{Action, Environment, Evolution, GAMMA, Spaces, State};
use crate::link::{Kind, Link, LinkError, Setting};
use crate::support::expr::Expr;
use crate::support::parse::{parse_integer, parse_number};
use crate::support::random::Generator;
use crate::support::text::shorten;

/// Something that learns a policy from samples.
pub trait Learner {
    /// Takes one step in the environment and learns from it.
    fn step(&mut self, environment: &mut Environment, random: &mut Generator);

    /// The action that it would now recommend.
    fn greedy(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action;

    /// Called before the policy is graded, for learners that plan only now and then.
    fn conclude(&mut self, _spaces: &Spaces) {}

    /// Its estimate of the value of a state, if it has one.
    fn value(&self, _state: State) -> Option<f64> {
        None
    }

    /// Its estimate of the value of an action, if it has one.
    fn q(&self, _state: State, _action: Action) -> Option<f64> {
        None
    }

    /// Steps until the environment has given `samples` samples in all.
    fn train(&mut self, environment: &mut Environment, samples: u64, random: &mut Generator) {
        while environment.samples() < samples {
            let before = environment.samples();
            self.step(environment, random);
            assert!(environment.samples() > before, "a learner's step must draw a sample");
        }
    }
}

/// The two kinds of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Bits,
    Peak,
}

/// What a learner's settings are checked against. None of it tells what the problem rewards.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    /// The algorithm that it controls. The moving peak has none.
    pub evolution: Option<&'a Evolution>,
    /// The most samples that it will draw.
    pub samples: u64,
    pub spaces: &'a Spaces,
}

impl Brief<'_> {
    /// The number of bits, on bit strings.
    pub fn n(&self) -> Option<usize> {
        self.evolution.map(|evolution| evolution.n)
    }

    pub fn need_evolution(&self) -> Result<&Evolution, LinkError> {
        self.evolution.ok_or_else(|| LinkError::new("learner", "this learner runs only on bit strings"))
    }

    /// Reads a setting that is a number, or an expression in the discount gamma and, on bit strings, in n.
    pub fn number(&self, setting: &Setting, link: &Link) -> Result<f64, LinkError> {
        let text = setting.text(link)?;
        let names = &["gamma", "n"][..1 + usize::from(self.n().is_some())];
        let values = [GAMMA.number(link)?, self.n().unwrap_or(0) as f64];
        let value = parse_number(text).or_else(|_| Expr::parse(text, names).map(|expr| expr.value(&values)));
        match value {
            Ok(value) if value.abs() <= 1e15 => Ok(value),
            Ok(_) => Err(setting.error("must be a number from -1e15 to 1e15")),
            Err(cause) => Err(setting.error(cause)),
        }
    }

    /// The cost of a sample, to a learner that makes `updates` of them in a step.
    pub fn cost_of_model_calls(&self, updates: u64) -> u64 {
        // On bit strings each call is a sample of its own.
        if self.evolution.is_some() { 1 } else { updates }
    }

    /// Refuses continuous actions on behalf of a learner that keeps a number for each action.
    pub fn need_listed_actions(&self, learner: &str) -> Result<(), LinkError> {
        if self.spaces.continuous {
            let cause = format!("{learner} keeps a number for each action, so it needs a list such as auto");
            return Err(LinkError::new("actions", cause));
        }
        Ok(())
    }
}

/// Reads `word` or `word:COUNT`, where the word begins one of the setting's suggestions.
pub fn word_and_count(setting: &Setting, link: &Link) -> Result<(&'static str, Option<u64>), LinkError> {
    let text = setting.text(link)?;
    let (word, count) = text.split_once(':').map_or((text, None), |(word, count)| (word, Some(count)));
    let choices = if let Kind::Text(options) = setting.kind { options.choices() } else { Vec::new() };
    let mut words = choices.iter().filter_map(|choice| choice.value.split(':').next());
    let unknown = || setting.refuse(&format!("“{}” is not known", shorten(text)));
    let word = words.find(|known| known.eq_ignore_ascii_case(word.trim())).ok_or_else(unknown)?;
    Ok((word, count.map(parse_integer).transpose().map_err(|cause| setting.refuse(&cause))?))
}

type Make = dyn Fn(&Spaces) -> Box<dyn Learner> + Send + Sync;

/// A learner with its settings checked, ready to be made afresh for each repeat.
#[derive(Clone)]
pub struct Recipe {
    make: Arc<Make>,
    /// Roughly how many table updates one sample costs. Limits and batches go by it.
    pub cost: u64,
    /// What else a repeat costs, in the same unit.
    pub overhead: u64,
    /// Whether it looks at [`Environment::offspring`], which is empty otherwise.
    pub reads_offspring: bool,
}

impl Recipe {
    pub fn new<L: Learner + 'static>(make: impl Fn(&Spaces) -> L + Send + Sync + 'static) -> Self {
        Self {
            make: Arc::new(move |spaces| Box::new(make(spaces))),
            cost: 1,
            overhead: 0,
            reads_offspring: false,
        }
    }

    pub fn costing(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    pub fn with_overhead(self, overhead: u64) -> Self {
        Self { overhead, ..self }
    }

    pub fn watching_offspring(self) -> Self {
        Self { reads_offspring: true, ..self }
    }

    pub fn make(&self, spaces: &Spaces) -> Box<dyn Learner> {
        (self.make)(spaces)
    }
}

/// Whether a learner runs on a family of problems.
#[derive(Clone, Copy, Debug)]
pub enum Support {
    /// It does, with these defaults in place of its settings' own.
    Yes(&'static [(&'static str, &'static str)]),
    /// It makes no sense there, for this reason.
    No(&'static str),
}

/// A learner as links and controls know it.
pub struct LearnerKind {
    pub key: &'static str,
    pub label: &'static str,
    pub settings: &'static [&'static Setting],
    pub on_bits: Support,
    pub on_peak: Support,
    /// Its default budget on bit strings is this many samples times n².
    pub effort: u64,
    /// Checks its settings, which the link holds with the defaults filled in.
    pub read: fn(&Link, &Brief) -> Result<Recipe, LinkError>,
}

impl LearnerKind {
    pub fn support(&self, family: Family) -> Support {
        match family {
            Family::Bits => self.on_bits,
            Family::Peak => self.on_peak,
        }
    }
}
