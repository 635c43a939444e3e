//! What a policy may be best at.

/// A criterion other than the expected time to the optimum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// The least expected time to reach at least this fitness.
    Target(f64),
    /// The greatest expected sum of fitness gains, discounted by this factor (below 1) an iteration.
    Discounted(f64),
    /// The greatest expected fitness after this many iterations.
    Budget(usize),
}

impl Objective {
    /// How many passes over the states it takes to grade a stationary policy.
    pub(crate) fn passes(self) -> f64 {
        if let Self::Budget(budget) = self { budget as f64 } else { 1.0 }
    }
}
