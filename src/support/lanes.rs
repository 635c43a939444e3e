//! Floats side by side, for the hot loops.
//!
//! The page is optimised for size, so no loop is unrolled or vectorised for it. Even `wide`'s own `splat`, which
//! mixing a vector with a scalar also calls, then goes through memory and makes a kernel several times slower.

use wide::{f64x2, f64x4};

pub const LANES: usize = 4;

#[inline(always)]
pub fn two(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

#[inline(always)]
pub fn four(value: f64) -> f64x4 {
    f64x4::from_array([value, value, value, value])
}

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
    let ((sums, last_sum), (terms, last_term)) = (sums[..terms.len()].as_chunks_mut(), terms.as_chunks());
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = (f64x2::from_array(*sum) + two(weight) * f64x2::from_array(term)).to_array();
    }
    if let ([sum], [term]) = (last_sum, last_term) {
        *sum += weight * term;
    }
}

#[inline(always)]
pub fn scale(cells: &mut [f64], factor: f64) {
    let (pairs, rest) = cells.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = (f64x2::from_array(*pair) * two(factor)).to_array();
    }
    if let [cell] = rest {
        *cell *= factor;
    }
}
