//! Drawing the bits that flip.

use super::mask::Mask;
use crate::mdp::Mix;
use crate::mutation::Operator;
use crate::support::random::Generator;
use rand::{Rng, RngExt};

/// From this many expected flips a word, deciding 64 bits at once beats placing flips one by one.
const DENSE_FLIPS_PER_WORD: f64 = 3.0;
/// Beyond this many expected flips the chance of none underflows, so counting up from it fails.
const MOST_COUNTED_FLIPS: f64 = 600.0;

/// An operator and an action, ready to draw from. Preparing one costs about as much as two draws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mutation(Draw);

#[derive(Clone, Copy, Debug)]
enum Draw {
    Exactly(usize),
    Counted(Binomial),
    /// Every bit compares a random binary fraction with the rate's.
    Bitwise {
        rate_digits: u64,
        operator: Operator,
    },
    /// With this exponent.
    HeavyTailed(f64),
}

/// What an offspring's flips are drawn from.
pub(crate) trait Sampler {
    /// Fills the mask and returns the number of flips.
    fn sample(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize;
}

impl Sampler for Mutation {
    #[inline(always)]
    fn sample(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
        self.draw(n, mask, generator)
    }
}

/// Mutations, each with its chance.
pub(crate) struct MixedMutation(Vec<(Mutation, f64)>);

impl MixedMutation {
    pub(crate) fn new(operator: Operator, n: usize, mix: &Mix) -> Self {
        Self(
            mix.parts()
                .iter()
                .map(|&(action, chance)| (Mutation::new(operator, n, action), chance))
                .collect(),
        )
    }
}

impl Sampler for MixedMutation {
    fn sample(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
        choose(&self.0, generator).draw(n, mask, generator)
    }
}

/// One of some items, each with its chance.
pub(crate) fn choose<'a, T>(items: &'a [(T, f64)], generator: &mut Generator) -> &'a T {
    let mut left: f64 = generator.random();
    let chosen = items.iter().find(|item| {
        left -= item.1;
        left < 0.0
    });
    &chosen.unwrap_or(&items[items.len() - 1]).0
}

/// Draws a with a chance in proportion to a^−β, as the whole part of a real number with that density, by rejection.
#[inline(never)]
fn draw_heavy_tailed(exponent: f64, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
    let (power, most) = (1.0 - exponent, (n / 2).max(1) as f64);
    // ∫ x^−β from 1 to `end`.
    let area =
        |end: f64| if power == 0.0 { libm::log(end) } else { libm::expm1(power * libm::log(end)) / power };
    loop {
        let drawn = generator.random::<f64>() * area(most + 1.0);
        let flips = libm::exp(if power == 0.0 { drawn } else { libm::log1p(power * drawn) / power })
            .floor()
            .clamp(1.0, most);
        // The area from a to a + 1 is a^−β times this.
        let excess = flips * area(1.0 + 1.0 / flips);
        if generator.random::<f64>() * excess <= area(2.0) {
            return Mutation::new(Operator::Standard, n, flips / n as f64).draw(n, mask, generator);
        }
    }
}

impl Mutation {
    /// The action must pass [`Operator::check`].
    pub(crate) fn new(operator: Operator, n: usize, action: f64) -> Self {
        let flips = action * n as f64;
        Self(if operator == Operator::Flips {
            Draw::Exactly(action as usize)
        } else if operator == Operator::HeavyTailed {
            Draw::HeavyTailed(action)
        } else if action == 0.0 {
            Draw::Exactly(usize::from(operator != Operator::Standard))
        } else if action == 1.0 {
            Draw::Exactly(n)
        } else if flips > (DENSE_FLIPS_PER_WORD * n.div_ceil(64) as f64).min(MOST_COUNTED_FLIPS) {
            Draw::Bitwise { rate_digits: libm::ldexp(action, 64) as u64, operator }
        } else {
            Draw::Counted(Binomial::new(operator, n, action))
        })
    }

    /// Fills the mask and returns the number of flips.
    #[inline(always)]
    pub(super) fn draw(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
        let count = match self.0 {
            Draw::Exactly(count) => count,
            Draw::Counted(ref binomial) => binomial.draw(n, generator),
            Draw::HeavyTailed(exponent) => {
                // A copy, so that the caller's generator can stay in registers.
                let mut copy = generator.clone();
                let count = draw_heavy_tailed(exponent, n, mask, &mut copy);
                *generator = copy;
                return count;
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

    /// The number of flips alone. The mask is left with no meaning.
    #[inline(always)]
    pub(super) fn draw_count(&self, n: usize, mask: &mut Mask, generator: &mut Generator) -> usize {
        match self.0 {
            Draw::Exactly(count) => count,
            Draw::Counted(ref binomial) => binomial.draw(n, generator),
            Draw::Bitwise { .. } | Draw::HeavyTailed(_) => self.draw(n, mask, generator),
        }
    }
}

/// The number of flips, by inversion of its distribution function.
#[derive(Clone, Copy, Debug)]
struct Binomial {
    /// P(count ≤ k) × 2⁶⁴ for the commonest k, which are found without a branch.
    thresholds: [u64; COMMON_COUNTS],
    /// The chance of the count after those.
    next_chance: f64,
    odds: f64,
}

const COMMON_COUNTS: usize = 6;
const TWO_TO_THE_64: f64 = u64::MAX as f64;

impl Binomial {
    fn new(operator: Operator, n: usize, rate: f64) -> Self {
        let (log_none, odds) = (n as f64 * libm::log1p(-rate), rate / (1.0 - rate));
        let scale = if operator == Operator::Resampling { -1.0 / libm::expm1(log_none) } else { 1.0 };
        let (mut chance, mut total, mut thresholds) = (scale * libm::exp(log_none), 0.0, [0; COMMON_COUNTS]);
        for (count, threshold) in thresholds.iter_mut().enumerate() {
            // Resampling drops the draws with no flip; shifting hands them on to one flip.
            total += if count > 0 || operator != Operator::Resampling { chance } else { 0.0 };
            *threshold =
                if count > 0 || operator == Operator::Standard { (total * TWO_TO_THE_64) as u64 } else { 0 };
            chance *= odds * n.saturating_sub(count) as f64 / (count + 1) as f64;
        }
        Self { thresholds, next_chance: chance, odds }
    }

    #[inline(always)]
    fn draw(&self, n: usize, generator: &mut Generator) -> usize {
        let (random, [a, b, c, d, e, last]) = (generator.next_u64(), self.thresholds);
        if random >= last {
            return self.draw_many(n, (random - last) as f64 / TWO_TO_THE_64);
        }
        let passes = |threshold: u64| usize::from(random >= threshold);
        passes(a) + passes(b) + passes(c) + passes(d) + passes(e)
    }

    #[inline(never)]
    fn draw_many(&self, n: usize, mut left: f64) -> usize {
        let (mut count, mut chance) = (COMMON_COUNTS, self.next_chance);
        while left >= chance && count < n {
            left -= chance;
            chance *= self.odds * (n - count) as f64 / (count + 1) as f64;
            count += 1;
        }
        count.min(n)
    }
}

/// The positions whose own random fraction is below the rate. Each digit settles half of the rest.
#[inline(always)]
pub(crate) fn below(mut rate_digits: u64, mut undecided: u64, generator: &mut Generator) -> u64 {
    let mut flips = 0;
    while undecided != 0 && rate_digits != 0 {
        let (digit, random) = (((rate_digits as i64) >> 63) as u64, generator.next_u64());
        flips |= undecided & digit & !random;
        undecided &= !(digit ^ random);
        rate_digits <<= 1;
    }
    flips
}
