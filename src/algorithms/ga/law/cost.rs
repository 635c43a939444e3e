//! The evaluations of one iteration.

use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::process::{Ga, Variant};

/// The mean over all outcomes. It does not depend on the state.
pub(crate) fn mean_cost(ga: &Ga, action: Action) -> f64 {
    let (rate, bias) = (action.rate(ga.n), action.bias());
    let some_bit = |chance: f64| -libm::expm1(ga.n as f64 * libm::log1p(-chance));
    // A child is new if it takes some flip and leaves some flip. If any bit flips, it does at least one of these.
    let new = match ga.variant {
        Variant::Practical => (some_bit(rate * bias) + some_bit(rate * (1.0 - bias))) / some_bit(rate) - 1.0,
        Variant::Textbook => 1.0,
    };
    f64::from(action.mutants) + f64::from(action.children) * new.max(0.0)
}

/// The chance that a child is evaluated, for `first` flips and for each number above it.
pub(crate) fn evaluated_shares(ga: &Ga, action: Action, first: usize) -> impl Iterator<Item = f64> {
    let (bias, is_practical) = (action.bias(), ga.variant == Variant::Practical);
    let copies =
        [bias, 1.0 - bias].map(|base| if is_practical { libm::pow(base, first as f64) } else { 0.0 });
    let copies = std::iter::successors(Some(copies), move |[mutant, parent]| {
        Some([mutant * bias, parent * (1.0 - bias)])
    });
    copies.map(|[mutant, parent]| (1.0 - mutant - parent).max(0.0))
}
