//! Sets of actions: grids, and the automatic one.

use super::{MIN_RATE, Operator};

/// The most actions in a listed set.
pub const MAX_ACTIONS: usize = 20_001;

/// `count` points from `low` to `high`, both included, at equal steps or equal ratios.
pub fn grid(logarithmic: bool, low: f64, high: f64, count: f64) -> Result<Vec<f64>, String> {
    if count.fract() != 0.0 || !(1.0..=MAX_ACTIONS as f64).contains(&count) {
        return Err(format!("COUNT must be a whole number from 1 to {MAX_ACTIONS}"));
    }
    if low > high || low.abs().max(high.abs()) > 1e100 {
        return Err("LO must be at most HI, and both within ±1e100".into());
    }
    if logarithmic && low < MIN_RATE {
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

/// A set that follows n: fine around one flip, where a run spends most of its time, and coarser above.
pub fn automatic(n: usize, operator: Operator) -> Vec<f64> {
    let bits = n as f64;
    let mut flips = match operator {
        Operator::Standard | Operator::Flips => vec![],
        // These waste no iteration on a copy, so rates below 1/n pay.
        Operator::Resampling | Operator::Shift => vec![0.0, 0.25, 0.5, 0.75],
    };
    let mut next = 1.0_f64;
    while next < bits {
        flips.push(next);
        next = match operator {
            Operator::Flips if next < 8.0 => next + 1.0,
            // On OneMax an even count mostly does worse than its odd neighbours.
            Operator::Flips => 2.0 * (next * 0.6).floor() + 1.0,
            _ if next < 4.0 => next * if n < 20 { 1.06 } else { 1.125 },
            _ if next < 16.0 || n < 40 => next * 1.2,
            _ => next * 1.5,
        };
    }
    flips.push(bits);
    flips.into_iter().map(|flips| operator.action_for(flips, n)).collect()
}
