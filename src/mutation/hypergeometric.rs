//! The number of ones after exactly k distinct bits flip.
//!
//! If j of them were zeros, the offspring has s + 2j − k ones, and j is hypergeometric.

use crate::support::lanes::scale;

/// Fills `cells` with the chances of `low`, `low + 1`, … ones. Both ends of the window must be possible.
pub fn fill(n: usize, ones: usize, count: usize, low: usize, cells: &mut [f64]) {
    let (a, b, k) = ((n - ones) as f64, ones as f64, count as f64);
    let first = (low + count - ones) / 2;
    let last = cells.len() / 2;
    let likeliest = ((k + 1.0) * (a + 1.0) / (a + b + 2.0)) as u32 as usize;
    let peak = likeliest.saturating_sub(first).min(last);
    // P(j + 1) / P(j), as a fraction.
    let ratio = |j: f64| ((a - j) * (k - j), (j + 1.0) * (b - k + j + 1.0));

    // Outward from the peak the chances only fall, so they cannot overflow.
    cells[2 * peak] = 1.0;
    let (below, above) = cells.split_at_mut(2 * peak);
    let mut total = 1.0;
    let (mut chance, mut j) = (1.0, (first + peak) as f64);
    for pair in above[1..].as_chunks_mut::<2>().0 {
        let (up, down) = ratio(j);
        chance *= up / down;
        j += 1.0;
        total += chance;
        *pair = [0.0, chance];
    }
    (chance, j) = (1.0, (first + peak) as f64);
    for pair in below.as_chunks_mut::<2>().0.iter_mut().rev() {
        j -= 1.0;
        let (up, down) = ratio(j);
        chance *= down / up;
        total += chance;
        *pair = [chance, 0.0];
    }
    scale(cells, 1.0 / total);
}
