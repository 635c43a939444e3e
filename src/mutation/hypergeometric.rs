//! The number of ones after exactly k distinct bits flip.
//!
//! If j of them were zeros, the offspring has s + 2j − k ones, and j is hypergeometric.

use crate::mdp::Row;
use crate::support::lanes::scale;

/// Writes the law of j, less the values under `cutoff` times as likely as the likeliest.
#[inline]
pub(crate) fn flipped_zeros(n: usize, ones: usize, count: usize, cutoff: f64, row: &mut Row) {
    let (a, b, k) = ((n - ones) as f64, ones as f64, count as f64);
    let (least, most) = (count.saturating_sub(ones), count.min(n - ones));
    row.unimodal(least..most + 1, likeliest(a, b, k).clamp(least, most), cutoff, |j| ratio(a, b, k, j));
}

#[inline(always)]
fn likeliest(a: f64, b: f64, k: f64) -> usize {
    ((k + 1.0) * (a + 1.0) / (a + b + 2.0)) as u32 as usize
}

/// P(j + 1) / P(j) with a zeros and b ones, as a fraction.
#[inline(always)]
fn ratio(a: f64, b: f64, k: f64, j: f64) -> (f64, f64) {
    ((a - j) * (k - j), (j + 1.0) * (b - k + j + 1.0))
}

/// Fills `cells` with the chances of `low`, `low + 1`, … ones. Both ends of the window must be possible.
pub(crate) fn fill(n: usize, ones: usize, count: usize, low: usize, cells: &mut [f64]) {
    let (a, b, k) = ((n - ones) as f64, ones as f64, count as f64);
    let first = (low + count - ones) / 2;
    let last = cells.len() / 2;
    let peak = likeliest(a, b, k).saturating_sub(first).min(last);

    // Outward from the peak the chances only fall, so they cannot overflow.
    cells[2 * peak] = 1.0;
    let (below, above) = cells.split_at_mut(2 * peak);
    let mut total = 1.0;
    let (mut chance, mut j) = (1.0, (first + peak) as f64);
    for pair in above[1..].as_chunks_mut::<2>().0 {
        let (up, down) = ratio(a, b, k, j);
        chance *= up / down;
        j += 1.0;
        total += chance;
        *pair = [0.0, chance];
    }
    (chance, j) = (1.0, (first + peak) as f64);
    for pair in below.as_chunks_mut::<2>().0.iter_mut().rev() {
        j -= 1.0;
        let (up, down) = ratio(a, b, k, j);
        chance *= down / up;
        total += chance;
        *pair = [chance, 0.0];
    }
    scale(cells, 1.0 / total);
}
