//! Sets of actions.

use crate::support::numbers::Numbers;

/// The actions open to a solver: mutation rates or numbers of bits to flip for the EA, and λ for the GA.
#[derive(Clone, Debug, PartialEq)]
pub enum Actions {
    /// At least one action, in rising order.
    Listed(Numbers),
    /// Every rate from 0 to 1, every exponent, or every real λ from 1 to n.
    Continuous,
    /// Every flip count from 1 to n.
    AllFlips,
    /// For an action with several parameters: every combination of a value for each. The values are in rising order.
    Product(Vec<Numbers>),
}

impl Actions {
    /// The actions one by one for strings of `n` bits, unless they are continuous or have several parameters.
    pub fn list(&self, n: usize) -> Option<Numbers> {
        match self {
            Self::Listed(actions) => Some(actions.clone()),
            Self::Continuous | Self::Product(_) => None,
            Self::AllFlips => Some((1..=n).map(|count| count as f64).collect()),
        }
    }
}
