//! Bit-string problems, mutation operators and their exact laws.

mod actions;
mod laws;
mod operator;

pub use actions::{MAX_ACTIONS, automatic, grid};
pub use laws::BitModel;
pub use operator::{MIN_RATE, Operator};

use crate::link::Choice;
use crate::mdp::Landscape;
use crate::support::text::shorten;
use std::sync::Arc;

/// Declares each module and lists its `FAMILY`.
macro_rules! problems {
    ($($module:ident,)*) => {
        $(mod $module;)*

        const FAMILIES: &[Family] = &[$($module::FAMILY),*];
    };
}

problems! {
    onemax,
    leading_ones,
    jump,
    custom,
}

/// A kind of problem, written `key` or `key:ARGUMENT` in a link.
struct Family {
    key: &'static str,
    /// What the page offers.
    choices: &'static [Choice],
    takes_argument: bool,
    max_bits: usize,
    build: fn(n: usize, argument: &str) -> Result<Problem, String>,
}

/// The number that sums up a bit string, and so serves as the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Ones,
    LeadingOnes,
}

/// A fitness function on strings of n bits.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub statistic: Statistic,
    pub landscape: Landscape,
}

impl Problem {
    /// Reads `onemax`, `jump:3` and the like.
    pub fn parse(text: &str, n: usize) -> Result<Self, String> {
        let (family, argument) = Self::family(text)?;
        if !(1..=family.max_bits).contains(&n) {
            return Err(format!("{} takes n from 1 to {}", family.key, family.max_bits));
        }
        (family.build)(n, argument)
    }

    /// The largest n of the problem named by `text`.
    pub fn max_bits(text: &str) -> Result<usize, String> {
        Ok(Self::family(text)?.0.max_bits)
    }

    pub fn choices() -> Vec<Choice> {
        FAMILIES.iter().flat_map(|family| family.choices).copied().collect()
    }

    /// The number of bits.
    pub fn n(&self) -> usize {
        self.landscape.states() - 1
    }

    /// Whether fitness rises with the state throughout.
    pub fn is_monotone(&self) -> bool {
        self.landscape.rises_to(self.n())
    }

    fn family(text: &str) -> Result<(&'static Family, &str), String> {
        let (key, argument) = text.split_once(':').unwrap_or((text, ""));
        let family = FAMILIES.iter().find(|family| family.key.eq_ignore_ascii_case(key.trim()));
        match (family, argument.trim()) {
            (Some(family), "") if family.takes_argument => {
                Err(format!("{} needs an argument, as in {}", family.key, family.choices[0].value))
            }
            (Some(family), argument) if family.takes_argument || argument.is_empty() => {
                Ok((family, argument))
            }
            _ => {
                let known: Vec<&str> = FAMILIES.iter().map(|family| family.choices[0].value).collect();
                Err(format!("“{}” is not known; write one like {}", shorten(text), known.join(", ")))
            }
        }
    }
}

/// A (1+λ) evolutionary algorithm on a problem. It is solved as a [`BitModel`] or run as a
/// [`crate::simulate::Algorithm`].
#[derive(Clone, Debug)]
pub struct Process {
    pub problem: Arc<Problem>,
    pub operator: Operator,
    /// λ, at least 1.
    pub offspring: u32,
}

impl Process {
    /// The (1+1) EA with standard bit mutation.
    pub fn standard(problem: Problem) -> Self {
        Self { problem: Arc::new(problem), operator: Operator::Standard, offspring: 1 }
    }

    pub fn n(&self) -> usize {
        self.problem.n()
    }

    pub fn landscape(&self) -> &Landscape {
        &self.problem.landscape
    }
}
