//! Every operator as a mixture of two plain ones: independent flips, and a fixed number of flips.

use crate::{mdp::ln_above, problems::Operator};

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

    /// Bounds the logarithm of how much likelier the operator makes any change than its main part does.
    #[inline]
    pub fn log_excess(self, operator: Operator, n: usize) -> f64 {
        match self {
            Self::Rate(rate) if operator != Operator::Standard => ln_above(1.0 + 1.0 / (n as f64 * rate)),
            _ => 0.0,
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
