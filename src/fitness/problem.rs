//! What every problem is made of.

use crate::Error;
use crate::mdp::Landscape;
use crate::support::parse::parse_integer_in;

/// Keeps sums and differences of fitness values, discounted or not, finite.
const MAX_FITNESS: f64 = 1e150;

/// A kind of problem, written `key` or `key:ARGUMENT`.
pub(super) struct Family {
    pub key: &'static str,
    /// At least one. The family takes an argument if the first has one.
    pub examples: &'static [&'static str],
    pub max_bits: usize,
    pub build: fn(n: usize, argument: &str) -> Result<Problem, String>,
}

/// Reads an argument that is a number of states, from 1 to n. It may be an expression in n.
pub(super) fn read_width(what: &str, argument: &str, n: usize) -> Result<usize, String> {
    let refusal = format!("{what} must be a whole number from 1 to n = {n}");
    let width =
        parse_integer_in(argument, &[("n", n as f64)]).map_err(|cause| format!("{cause}; {refusal}"))?;
    (1..=n as u64).contains(&width).then_some(width as usize).ok_or(refusal)
}

/// The number that sums up a bit string, and so serves as the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statistic {
    Ones,
    LeadingOnes,
}

/// A fitness function on strings of n bits.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub(crate) statistic: Statistic,
    pub(crate) landscape: Landscape,
    n: usize,
}

impl Problem {
    /// Any function of the number of ones, with values within ±1e150.
    ///
    /// ```
    /// use flipwise::problems::{BitModel, Problem, Process};
    /// use flipwise::{mdp::Actions, solve};
    ///
    /// let two_max = Problem::of_ones("TwoMax", 20, |ones| ones.max(20 - ones) as f64)?;
    /// let best = solve::optimise(&BitModel::new(&Process::standard(two_max)), &Actions::Continuous);
    /// assert_eq!([0, 20].map(|ones| best.evaluation.time_from_state[ones]), [0.0; 2]);
    /// # Ok::<(), flipwise::Error>(())
    /// ```
    pub fn of_ones(name: &str, n: usize, fitness: impl Fn(usize) -> f64) -> Result<Self, Error> {
        if n == 0 {
            return Err(Error::Problem("n must be at least 1".into()));
        }
        // Adding zero turns −0 into 0, which would otherwise sort apart from it.
        let fitness: Vec<f64> = (0..=n).map(|ones| fitness(ones) + 0.0).collect();
        if let Some(ones) = fitness.iter().position(|value| value.is_nan() || value.abs() > MAX_FITNESS) {
            let fault = format!("the fitness at s = {ones} is not a number between −1e150 and 1e150");
            return Err(Error::Problem(fault));
        }
        Ok(Self { name: name.into(), statistic: Statistic::Ones, landscape: Landscape::new(fitness), n })
    }

    /// The problem whose fitness is the statistic itself.
    pub(super) fn maximising(name: &str, n: usize, statistic: Statistic) -> Self {
        Self { name: name.into(), statistic, landscape: Landscape::rising(n + 1), n }
    }

    /// The number of bits.
    pub fn n(&self) -> usize {
        self.n
    }

    /// Whether fitness rises with the state throughout.
    pub(crate) fn is_monotone(&self) -> bool {
        self.landscape.rises_to(self.landscape.states() - 1)
    }
}
