//! The best rate in the whole of [0, 1].

use super::costs::{Candidate, Costs};
use super::scan::{Bracket, ROUNDING, Scan};
use std::f64::consts::FRAC_PI_2;

/// The step of the fine scan, in standard deviations of the number of flips. A cost is a mixture over that
/// number, so it has no feature much narrower than one deviation.
const FINE_STEP: f64 = 0.5;
/// Where the geometric scan takes over from the fine one, each rate is this many times the last.
const GROWTH: f64 = 1.7;
/// The distance of a parabola's outer points, as a share of the scale on which costs vary.
const STENCIL: f64 = 2e-3;
const NEWTON_STEPS: usize = 6;
const GOLDEN_STEPS: usize = 30;

pub(crate) struct Rates {
    scan: Scan,
    bits: f64,
    is_fine: bool,
}

impl Rates {
    pub(crate) fn new(n: usize, is_fine: bool) -> Self {
        let bits = n as f64;
        // In the angle φ with rate sin²φ, the number of flips has the same deviation everywhere.
        let steps = (FRAC_PI_2 * bits.sqrt() / FINE_STEP).ceil().max(8.0);
        let fine = |step: f64| (1.0 - libm::cos(FRAC_PI_2 * step / steps)) / 2.0;
        let (mut lower, mut step) = (vec![0.0], 1.0);
        while step < steps {
            lower.push(fine(step));
            step = if is_fine { step + 1.0 } else { (step + 1.0).max(step * GROWTH.sqrt()) };
        }
        let upper: Vec<f64> = lower.iter().rev().map(|rate| 1.0 - rate).collect();
        Self { scan: Scan::new([lower, vec![0.5], upper].concat()), bits, is_fine }
    }

    pub(crate) fn scanned(&self) -> &[f64] {
        self.scan.actions()
    }

    pub(crate) fn best(&mut self, last: f64, before_last: f64, costs: &mut dyn Costs) -> Candidate {
        let stencil = Stencil { bits: self.bits, is_fine: self.is_fine };
        let room = last.min(1.0 - last) / 2.0;
        let trend = last - before_last;
        let guess = if trend.abs() < room / 2.0 { last + trend } else { last };
        let followed = stencil.newton(guess, last - room, last + room, costs);
        let mut best = followed.unwrap_or_else(|| Candidate::of(last, costs)).first(costs);
        for bracket in self.scan.brackets(best.action, costs) {
            let is_followed = followed.is_some_and(|candidate| {
                (bracket.low..bracket.high).contains(&candidate.action)
                    && candidate.cost <= bracket.cost + ROUNDING * bracket.cost.abs()
            });
            if !is_followed && bracket.may_beat(best.cost) {
                best.improve(stencil.minimum(bracket, costs), costs);
            }
        }
        best
    }
}

#[derive(Clone, Copy)]
struct Stencil {
    bits: f64,
    is_fine: bool,
}

impl Stencil {
    fn minimum(self, bracket: Bracket, costs: &mut dyn Costs) -> Candidate {
        if let Some(candidate) = self.newton(bracket.action, bracket.low, bracket.high, costs) {
            return candidate;
        }
        let point = Candidate::of(bracket.action, costs);
        if bracket.action == 0.0 || bracket.action == 1.0 {
            let inward = (bracket.action - 1e-5 / self.bits).abs();
            if Candidate::of(inward, costs).cost >= point.cost - ROUNDING * point.cost.abs() {
                return point;
            }
        }
        Some(golden(bracket.low, bracket.high, costs))
            .filter(|candidate| candidate.cost < point.cost)
            .unwrap_or(point)
    }

    /// Moves to the vertex of a narrow parabola until it stays put. `None` if that fails within the bounds.
    fn newton(self, mut rate: f64, low: f64, high: f64, costs: &mut dyn Costs) -> Option<Candidate> {
        for _ in 0..NEWTON_STEPS {
            let to_end = rate.min(1.0 - rate);
            if rate <= low || rate >= high || to_end * self.bits < 1e-6 {
                return None;
            }
            let scale = if self.is_fine { to_end.min(2.0 * (to_end / self.bits).sqrt()) } else { to_end };
            let width = (STENCIL * scale.max(0.1 / self.bits)).min(to_end / 2.0);
            let [left, middle, right] =
                [rate - width, rate, rate + width].map(|rate| Candidate::of(rate, costs));
            let curvature = (left.cost - middle.cost) + (right.cost - middle.cost);
            if !(curvature > 0.0 && curvature.is_finite()) {
                return None;
            }
            let step = width * (left.cost - right.cost) / (2.0 * curvature);
            let allowed = step.clamp((low - rate) * 0.7, (high - rate) * 0.7);
            rate += allowed;
            if step == allowed && step.abs() <= width {
                return Some(Candidate::of(rate, costs));
            }
        }
        None
    }
}

/// Golden-section search, which is slow but needs no curvature.
fn golden(mut low: f64, mut high: f64, costs: &mut dyn Costs) -> Candidate {
    const SHARE: f64 = 0.381_966_011_250_105_1;
    let mut best = Candidate::of(low + SHARE * (high - low), costs);
    for _ in 0..GOLDEN_STEPS {
        let far = if best.action - low > high - best.action { low } else { high };
        let mut other = Candidate::of(best.action + SHARE * (far - best.action), costs);
        if other.cost < best.cost {
            std::mem::swap(&mut best, &mut other);
        }
        *(if other.action < best.action { &mut low } else { &mut high }) = other.action;
    }
    best
}
