//! Rules with memory: a parameter that success and failure multiply.

use crate::Error;

/// The most values on either lattice of a rule.
const MAX_LEVELS: f64 = 2000.0;

/// What a rule counts as a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Success {
    /// The fittest offspring is strictly fitter than its parent.
    Gain,
    /// It is at least as fit.
    NoLoss,
}

/// A success multiplies or divides the parameter by a factor F, and S failures undo that. With S = 4 the parameter
/// holds steady where one iteration in five succeeds. It starts at its lower bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SuccessRule {
    pub factor: f64,
    pub failures: usize,
    pub bounds: [f64; 2],
    /// As the EA's rate does. The GA's λ falls.
    pub grows_on_success: bool,
    pub success: Success,
}

impl SuccessRule {
    pub(crate) const USUAL_FACTOR: f64 = 1.5;
    pub(crate) const USUAL_FAILURES: usize = 4;

    /// The usual rule between two bounds.
    pub(crate) fn one_fifth(bounds: [f64; 2], grows_on_success: bool) -> Self {
        Self {
            factor: Self::USUAL_FACTOR,
            failures: Self::USUAL_FAILURES,
            bounds,
            grows_on_success,
            success: Success::Gain,
        }
    }

    /// Says what is wrong with the rule, if anything. Whether its bounds are actions is for the algorithm to say.
    pub(crate) fn check(self) -> Result<Self, Error> {
        let [low, high] = self.bounds;
        let fault = if !(self.factor > 1.0 && self.factor <= 1e6) {
            "its factor F must be above 1, and at most 1e6".into()
        } else if !(1..=100).contains(&self.failures) {
            "its number S of failures must be a whole number from 1 to 100".into()
        } else if !(low > 0.0 && low <= high && high.is_finite()) {
            "its lower bound must be above 0, and at most its upper one".into()
        } else if libm::log(high / low) / libm::log(self.step(1)) > MAX_LEVELS {
            format!(
                "it takes more than {MAX_LEVELS} failures to cross from one bound to the other; raise F or lower S"
            )
        } else {
            return Ok(self);
        };
        Err(Error::Policy(fault))
    }

    /// F^(`steps` / S). A parameter is always computed from its steps, never by repeated products.
    pub(crate) fn step(&self, steps: isize) -> f64 {
        libm::pow(self.factor, steps as f64 / self.failures as f64)
    }
}
