//! Mutation operators, and the actions that each accepts.

use crate::Error;

/// The smallest rate above zero. Below it, neighbouring chances differ by more than a float can span.
const MIN_RATE: f64 = 1e-90;

/// With this exponent, heavy-tailed mutation is all but standard mutation at the rate 1/n.
pub(crate) const MAX_EXPONENT: f64 = 20.0;

/// How an offspring is made from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// Flips each bit with the action's probability.
    Standard,
    /// Draws again until some bit flips. At rate 0 it is its own limit: one flip.
    Resampling,
    /// Flips one random bit where none would flip.
    Shift,
    /// Flips exactly as many distinct bits as the action says.
    Flips,
    /// Draws a from 1 to ⌊n/2⌋ with a chance in proportion to a^−β, and flips each bit with chance a/n. The action is β.
    HeavyTailed,
}

impl Operator {
    /// Whether an action is a rate, and not a number of bits or an exponent.
    pub(crate) fn takes_rate(self) -> bool {
        !matches!(self, Self::Flips | Self::HeavyTailed)
    }

    /// The action that flips about `flips` of `n` bits.
    pub(crate) fn action_for(self, flips: f64, n: usize) -> f64 {
        match self {
            Self::Flips => flips.round(),
            // The median of a is about 2^(1/(β − 1)).
            Self::HeavyTailed => 1.0 + 1.0 / libm::log2(flips + 1.0),
            _ => flips / n as f64,
        }
    }

    /// The inverse of [`Operator::action_for`].
    pub(crate) fn flips_of(self, action: f64, n: usize) -> f64 {
        match self {
            Self::Flips => action,
            Self::HeavyTailed => (libm::exp2(1.0 / (action - 1.0).max(0.0)) - 1.0).min(n as f64 / 4.0),
            _ => action * n as f64,
        }
    }

    /// Says what is wrong with an action, if anything.
    pub(crate) fn check(self, action: f64, n: usize) -> Result<f64, Error> {
        let fault = match self {
            _ if !action.is_finite() => return Err(Error::Action("no finite number".into())),
            Self::Flips if action.fract() != 0.0 || !(0.0..=n as f64).contains(&action) => {
                format!("a flip count must be a whole number from 0 to n = {n}")
            }
            Self::HeavyTailed if !(0.0..=MAX_EXPONENT).contains(&action) => {
                format!("an exponent β must be from 0 to {MAX_EXPONENT}")
            }
            Self::Flips | Self::HeavyTailed => return Ok(action + 0.0),
            _ if !(0.0..=1.0).contains(&action) => "a rate must be from 0 to 1".into(),
            _ if action > 0.0 && action < MIN_RATE => "a rate above 0 must be at least 1e-90".into(),
            _ => return Ok(action + 0.0),
        };
        Err(Error::Action(format!("{}, but {fault}", zmij::Buffer::new().format(action))))
    }
}
