//! Random numbers that are the same on every platform.

use rand::{Rng, SeedableRng};

pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// The generator of one piece of work, named by `path` (say, a purpose and a repeat).
///
/// Each piece has its own, so results do not depend on which worker runs it, or when.
pub fn stream(seed: u64, path: &[u64]) -> Generator {
    path.iter().fold(Generator::seed_from_u64(seed), |mut parent, step| {
        Generator::seed_from_u64(parent.next_u64() ^ step)
    })
}

/// A step of a [`stream`]'s path that stands for a name (FNV-1a).
pub fn name_step(name: &str) -> u64 {
    name.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
