//! Floats side by side, for the hot loops.

use wide::f64x4;

pub const LANES: usize = 4;

/// In a fixed order, so that every platform gives the same bits.
#[inline(always)]
pub fn add_lanes(lanes: f64x4) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}

#[inline(always)]
pub fn greatest_lane(lanes: f64x4) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    greater(greater(a, c), greater(b, d))
}

/// `f64::max` without its care for NaN, which costs a call in wasm.
#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Adds `weight` times each of `terms` to as many of `sums`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f64], weight: f64, terms: &[f64]) {
    sums[..terms.len()].iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
}

#[inline(always)]
pub fn scale(cells: &mut [f64], factor: f64) {
    cells.iter_mut().for_each(|cell| *cell *= factor);
}
