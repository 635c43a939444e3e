//! Drawing the bits that flip.

use super::mask::Mask;
use crate::{problems::Operator, random::Generator};
use rand::{Rng, RngExt};

/// From this many expected flips a word, deciding 64 bits at once beats placing flips one by one.
const DENSE_FLIPS_PER_WORD: f64 = 3.0;
/// Beyond this many expected flips the chance of none underflows, so counting up from it fails.
const MOST_COUNTED_FLIPS: f64 = 600.0;

/// An operator and an action, ready to draw from. Preparing one costs about as much as two draws.
#[derive(Clone, Copy, Debug)]
pub struct Mutation(Draw);

#[derive(Clone, Copy, Debug)]
enum Draw {
    Exactly(usize),
    /// A binomial count by inversion, from `first` flips up; at least `least` bits flip.
    Counted {
        first: usize,
        first_chance: f64,
        odds: f64,
        least: usize,
    },
    /// Every bit compares a random binary fraction with the rate's.
    Bitwise {
        rate_digits: u64,
        operator: Operator,
    },
}

impl Mutation {
    /// The action must pass [`Operator::check`].
    pub fn new(operator: Operator, n: usize, action: f64) -> Self {
        let least = usize::from(operator != Operator::Standard);
        let flips = action * n as f64;
        Self(if operator == Operator::Flips {
            Draw::Exactly(action as usize)
        } else if action == 0.0 {
            Draw::Exactly(least)
        } else if action == 1.0 {
            Draw::Exactly(n)
        } else if flips > (DENSE_FLIPS_PER_WORD * n.div_ceil(64) as f64).min(MOST_COUNTED_FLIPS) {
            Draw::Bitwise { rate_digits: libm::ldexp(action, 64) as u64, operator }
        } else {
            let (log_none, odds) = (n as f64 * libm::log1p(-action), action / (1.0 - action));
            let none = libm::exp(log_none);
            if operator == Operator::Resampling {
                Draw::Counted {
                    first: 1,
                    first_chance: none * n as f64 * odds / -libm::expm1(log_none),
                    odds,
                    least,
                }
            } else {
                Draw::Counted { first: 0, first_chance: none, odds, least }
            }
        })
    }

    /// Fills the mask and returns the number of flips.
    #[inline]
    pub(super) fn draw(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
        let count = match self.0 {
            Draw::Exactly(count) => count,
            Draw::Counted { first, first_chance, odds, least } => {
                let (mut count, mut chance, mut left) = (first, first_chance, generator.random::<f64>());
                while left >= chance && count < n {
                    left -= chance;
                    chance *= odds * (n - count) as f64 / (count + 1) as f64;
                    count += 1;
                }
                count.max(least)
            }
            Draw::Bitwise { rate_digits, operator } => loop {
                match (mask.fill(|valid, _| below(rate_digits, valid, generator)), operator) {
                    (0, Operator::Resampling) => {}
                    (0, Operator::Shift) => break 1,
                    (count, _) => return count,
                }
            },
        };
        mask.choose(count, generator);
        count
    }
}

/// The positions whose own random fraction is below the rate. Each digit settles half of the rest.
#[inline]
fn below(mut rate_digits: u64, mut undecided: u64, generator: &mut Generator) -> u64 {
    let mut flips = 0;
    while undecided != 0 && rate_digits != 0 {
        let (digit, random) = (((rate_digits as i64) >> 63) as u64, generator.next_u64());
        flips |= undecided & digit & !random;
        undecided &= !(digit ^ random);
        rate_digits <<= 1;
    }
    flips
}
