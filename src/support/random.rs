//! Random numbers that are the same on every platform.

use rand::{Rng, RngExt, SeedableRng};

/// The source of every random number.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// The generator of one piece of work, named by `path` (say, a purpose and a repeat).
///
/// Each piece has its own, so results do not depend on which worker runs it, or when.
pub(crate) fn stream(seed: u64, path: &[u64]) -> Generator {
    path.iter().fold(Generator::seed_from_u64(seed), |mut parent, step| {
        Generator::seed_from_u64(parent.next_u64() ^ step)
    })
}

/// A step of a [`stream`]'s path that stands for a name (FNV-1a).
pub(crate) fn name_step(name: &str) -> u64 {
    name.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A uniform index under `count`, the same whatever the width of `usize`.
#[inline(always)]
pub(crate) fn below(count: usize, random: &mut Generator) -> usize {
    random.random_range(0..count as u32) as usize
}

/// A draw from the standard normal law, by Box and Muller's transform.
pub(crate) fn normal(random: &mut Generator) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - random.random::<f64>())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * random.random::<f64>())
}

/// The item of highest score, with ties broken uniformly.
#[inline(always)]
pub(crate) fn best_of<T>(
    scored: impl IntoIterator<Item = (T, f64)>,
    random: &mut Generator,
) -> Option<(T, f64)> {
    let mut best: Option<(T, f64)> = None;
    let mut ties = 0;
    for (item, score) in scored {
        match best {
            Some((_, top)) if score < top => continue,
            Some((_, top)) if score == top => ties += 1,
            _ => ties = 1,
        }
        if ties == 1 || below(ties, random) == 0 {
            best = Some((item, score));
        }
    }
    best
}
