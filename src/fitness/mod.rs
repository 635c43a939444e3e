//! Fitness functions on bit strings, one a file.

mod problem;
#[cfg(test)]
mod tests;

pub use problem::Problem;
pub(crate) use problem::Statistic;

use crate::Error;
use crate::support::text::{same_name, unknown};
use problem::Family;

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
    twomax,
    trap,
    cliff,
    plateau,
    needle,
    custom,
}

/// Every example can be built with this many bits.
const EXAMPLE_BITS: usize = 50;

impl Problem {
    /// Reads `onemax`, `leadingones`, `jump:K`, `twomax`, `trap`, `cliff:D`, `plateau:K`, `needle`, or `custom:` and
    /// an expression in n and the number of ones s.
    pub fn parse(text: &str, n: usize) -> Result<Self, Error> {
        let (family, argument) = family(text)?;
        if !(1..=family.max_bits).contains(&n) {
            return Err(Error::Problem(format!("{} takes n from 1 to {}", family.key, family.max_bits)));
        }
        (family.build)(n, argument).map_err(Error::Problem)
    }

    /// The largest n of the problem named by `text`.
    pub(crate) fn max_bits(text: &str) -> Result<usize, Error> {
        Ok(family(text)?.0.max_bits)
    }

    /// Texts that [`Problem::parse`] reads, each with the name of its problem.
    pub(crate) fn examples() -> impl Iterator<Item = (&'static str, String)> {
        let texts = FAMILIES.iter().flat_map(|family| family.examples);
        texts.map(|&text| (text, Self::parse(text, EXAMPLE_BITS).expect("an example is valid").name))
    }
}

/// The family that `key` or `key:ARGUMENT` names, and the argument.
fn family(text: &str) -> Result<(&'static Family, &str), Error> {
    let (key, argument) = text.split_once(':').unwrap_or((text, ""));
    let Some(family) = FAMILIES.iter().find(|family| same_name(key, family.key)) else {
        let known: Vec<&str> = FAMILIES.iter().map(|family| family.examples[0]).collect();
        let fault = unknown(key, FAMILIES.iter().map(|family| family.key));
        return Err(Error::Problem(format!("{fault}; write one like {}", known.join(", "))));
    };
    let (key, example) = (family.key, family.examples[0]);
    match (example.contains(':'), argument.trim().is_empty()) {
        (true, true) => Err(Error::Problem(format!("{key} needs an argument, as in {example}"))),
        (false, false) => Err(Error::Problem(format!("{key} takes no argument"))),
        _ => Ok((family, argument.trim())),
    }
}
