//! Numbers at equal steps or equal ratios.

/// The least end of a log grid, which keeps the ratio of its ends finite.
const LEAST_POSITIVE: f64 = 1e-90;

/// The most actions in a listed set.
pub(crate) const MAX_ACTIONS: usize = 20_001;

/// `count` points from `low` to `high`, both included, at equal steps or equal ratios.
pub(crate) fn grid(logarithmic: bool, low: f64, high: f64, count: f64) -> Result<Vec<f64>, String> {
    if count.fract() != 0.0 || !(1.0..=MAX_ACTIONS as f64).contains(&count) {
        return Err(format!("COUNT must be a whole number from 1 to {MAX_ACTIONS}"));
    }
    if low > high || low.abs().max(high.abs()) > 1e100 {
        return Err("LO must be at most HI, and both within ±1e100".into());
    }
    if logarithmic && low < LEAST_POSITIVE {
        return Err("LO must be above 0 (at least 1e-90) in a log grid".into());
    }
    if count == 1.0 && low != high {
        return Err("a grid includes both ends, so COUNT must be at least 2".into());
    }
    let last = count as usize - 1;
    let point = |index: usize| match index {
        0 => low,
        _ if index == last => high,
        _ if logarithmic => (low * libm::pow(high / low, index as f64 / last as f64)).min(high),
        // In this form a grid from −10 to 10 hits 0 exactly.
        _ => ((low * (last - index) as f64 + high * index as f64) / last as f64).clamp(low, high),
    };
    Ok((0..=last).map(point).collect())
}
