//! The exact law of one iteration.
//!
//! Of ℓ flips, g are good: they turn zeros into ones. The best mutant's g is the greatest of some hypergeometric
//! draws, and a child gains Binomial(g, c) − Binomial(ℓ − g, c) at the bias c, whatever the state.

mod children;
mod cost;
mod mutants;
mod transition;

pub use children::Children;
pub use cost::mean_cost;
pub use mutants::BestMutant;
pub use transition::{Transition, reach, start};

use crate::support::lanes::LANES;
use wide::f64x4;

/// 1 − (1 − p)^`tries` for each p, by doubling, so that nothing cancels.
#[inline(always)]
fn at_least_once<const GROUPS: usize>(p: [f64x4; GROUPS], tries: u32) -> [f64x4; GROUPS] {
    let Some(doublings) = tries.checked_ilog2() else { return [f64x4::ZERO; GROUPS] };
    let mut chances = p;
    for bit in (0..doublings).rev() {
        chances.iter_mut().for_each(|chance| *chance *= 2.0 - *chance);
        if tries >> bit & 1 == 1 {
            chances.iter_mut().zip(p).for_each(|(chance, p)| *chance += p * (1.0 - *chance));
        }
    }
    chances
}

#[inline(always)]
fn load(values: &[f64], at: usize) -> f64x4 {
    f64x4::from_array(values[at..at + LANES].try_into().expect("it has that length"))
}

#[inline(always)]
fn store(values: &mut [f64], at: usize, lanes: f64x4) {
    values[at..at + LANES].copy_from_slice(&lanes.to_array());
}
