//! A set of bit positions that costs time in proportion to its size, not to n.

use crate::support::random::Generator;
use rand::Rng;

/// The bits that a mutation flips, 64 to a word.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    n: usize,
    words: Vec<u64>,
    /// The first `used` entries list the words that may be non-zero, each once.
    touched: Vec<u32>,
    used: usize,
}

/// The positions below `n` in word number `index`.
#[inline(always)]
pub(crate) fn valid_bits(n: usize, index: usize) -> u64 {
    u64::MAX >> (64 * (index + 1)).saturating_sub(n)
}

impl Mask {
    pub(crate) fn new(n: usize) -> Self {
        let words = n.div_ceil(64);
        Self { n, words: vec![0; words], touched: vec![0; words + 1], used: 0 }
    }

    #[inline(always)]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    /// The indices of the words that may hold some bits.
    #[inline(always)]
    pub(crate) fn touched(&self) -> &[u32] {
        &self.touched[..self.used]
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        for &index in &self.touched[..self.used] {
            self.words[index as usize] = 0;
        }
        self.used = 0;
    }

    /// Sets every word from its valid positions and its old bits, and returns the number of bits set.
    #[inline(always)]
    pub(crate) fn fill(&mut self, mut bits: impl FnMut(u64, u64) -> u64) -> usize {
        let mut count = 0;
        for index in 0..self.words.len() {
            let word = bits(valid_bits(self.n, index), self.words[index]);
            (self.words[index], self.touched[index]) = (word, index as u32);
            count += word.count_ones() as usize;
        }
        self.used = self.words.len();
        count
    }

    /// Becomes a uniform choice of `count` distinct positions.
    #[inline(always)]
    pub(crate) fn choose(&mut self, count: usize, generator: &mut Generator) {
        self.clear();
        let mut missing = count.min(self.n - count);
        while missing > 0 {
            let position = scale_to(generator.next_u64(), self.n);
            let (word, bit) = (&mut self.words[position / 64], 1 << (position % 64));
            self.touched[self.used] = (position / 64) as u32;
            self.used += usize::from(*word == 0);
            missing -= usize::from(*word & bit == 0);
            *word |= bit;
        }
        if count > self.n - count {
            self.fill(|valid, spared| valid & !spared);
        }
    }
}

/// ⌊fraction × n / 2⁶⁴⌋ for n < 2³², without the 128-bit product that wasm lacks.
#[inline(always)]
pub(crate) fn scale_to(fraction: u64, n: usize) -> usize {
    let n = n as u64;
    (((fraction >> 32) * n + (((fraction & 0xffff_ffff) * n) >> 32)) >> 32) as usize
}
