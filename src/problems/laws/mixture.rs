//! Every operator as a mixture of two plain ones: independent flips, and a fixed number of flips.

use crate::problems::Operator;

/// A plain way to choose the bits that flip.
#[derive(Clone, Copy, Debug)]
pub enum Flips {
    /// Each bit with this probability, strictly between 0 and 1.
    Rate(f64),
    /// Exactly this many.
    Count(usize),
}

impl Flips {
    /// The main part of an operator.
    #[inline]
    pub fn of(operator: Operator, n: usize, action: f64) -> Self {
        match operator {
            Operator::Flips => Self::Count(action as usize),
            _ if action == 1.0 => Self::Count(n),
            _ if action == 0.0 => Self::Count(usize::from(operator != Operator::Standard)),
            _ => Self::Rate(action),
        }
    }

    /// Plain flips, and the logarithm of a weight, such that no change is likelier under the operator than
    /// that weight times its chance under those flips.
    #[inline]
    pub fn dominating(operator: Operator, n: usize, action: f64) -> (Self, f64) {
        match operator {
            Operator::Standard | Operator::Flips => (Self::of(operator, n, action), 0.0),
            // At rate 1/n a single flip has a chance of at least 1/e, and lower rates make more flips rarer.
            Operator::Resampling | Operator::Shift => {
                (Self::of(operator, n, action.max(1.0 / n as f64)), 1.0)
            }
        }
    }
}

/// The law `scale` × (`main` − `copies` × no flip) + `single` × one flip.
#[derive(Clone, Copy, Debug)]
pub struct Mixture {
    pub main: Flips,
    pub scale: f64,
    pub copies: f64,
    pub single: f64,
}

impl Mixture {
    #[inline]
    pub fn of(operator: Operator, n: usize, action: f64) -> Self {
        let main = Flips::of(operator, n, action);
        let plain = Self { main, scale: 1.0, copies: 0.0, single: 0.0 };
        let (Flips::Rate(rate), Operator::Resampling | Operator::Shift) = (main, operator) else {
            return plain;
        };
        let log_copies = n as f64 * libm::log1p(-rate);
        let copies = libm::exp(log_copies);
        match operator {
            Operator::Shift => Self { copies, single: copies, ..plain },
            _ => Self { copies, scale: -1.0 / libm::expm1(log_copies), ..plain },
        }
    }
}
