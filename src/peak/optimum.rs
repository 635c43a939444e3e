//! The best that can be done on the moving peak, by finite-horizon dynamic programming.

use super::world::{EDGE, FIRST_CENTRE, Landscape, Peak, raises, reflect};
use crate::learn::{Spaces, nearest};

/// With noise, the peak's position is discretized in steps of this size.
pub const RESOLUTION: f64 = 0.1;

/// Noise is followed this many standard deviations out.
const REACH: f64 = 6.0;

/// The moving peak as a Markov decision process.
///
/// A state is a position and a bias. The next bias depends on an action only through its side
/// of 0, and the next position not at all, so of each side only the best-paid action can matter.
pub struct PeakModel {
    peak: Peak,
    centres: Vec<f64>,
    /// For each position, the first position that it can move to and the chances from there on.
    moves: Vec<(usize, Vec<f64>)>,
    /// For each position, the best-paid action of each side that has one.
    candidates: Vec<Vec<f64>>,
}

/// A number for each position, lowered and raised.
type ByState = [Vec<f64>; 2];

/// The optimal decisions for some horizon.
pub struct Optimum {
    /// The expected reward of each step.
    pub rewards: Vec<f64>,
    pub total: f64,
    /// The value of each state at the first step.
    values: ByState,
    /// The candidate taken at each step and position. The present bias adds to all alike.
    choices: Vec<u8>,
}

impl PeakModel {
    pub fn new(peak: Peak, spaces: &Spaces) -> Self {
        let half = (EDGE / RESOLUTION).round() as i32;
        let centres = if peak.noise > 0.0 {
            (-half..=half).map(|i| f64::from(i) * RESOLUTION).collect()
        } else {
            peak.centres()
        };
        Self {
            peak,
            moves: centres.iter().map(|&c| moves(peak, &centres, c)).collect(),
            candidates: centres.iter().map(|&c| candidates(spaces, c)).collect(),
            centres,
        }
    }

    /// Maximises the sum of `steps` rewards, each discounted by `gamma` a step.
    pub fn solve(&self, steps: usize, gamma: f64) -> Optimum {
        let width = self.centres.len();
        let mut values = [vec![0.0; width], vec![0.0; width]];
        let mut later = values.clone();
        let mut choices = vec![0; steps * width];
        for chosen in choices.chunks_exact_mut(width).rev() {
            std::mem::swap(&mut values, &mut later);
            for (at, &centre) in self.centres.iter().enumerate() {
                let mut best = f64::NEG_INFINITY;
                for (choice, &action) in self.candidates[at].iter().enumerate() {
                    let future = self.expect(at, &later[usize::from(raises(action))]);
                    let value = self.unbiased(centre, action) + gamma * future;
                    if value > best {
                        (best, chosen[at]) = (value, choice as u8);
                    }
                }
                values[0][at] = best + self.peak.offset(false);
                values[1][at] = best + self.peak.offset(true);
            }
        }
        Optimum {
            rewards: self.follow(&choices),
            total: values[1][nearest(&self.centres, FIRST_CENTRE)],
            values,
            choices,
        }
    }

    /// The value of a landscape at the first step of a solution, and the action taken there.
    pub fn at(&self, optimum: &Optimum, landscape: Landscape) -> (f64, f64) {
        let at = nearest(&self.centres, landscape.centre);
        (
            optimum.values[usize::from(landscape.raised)][at],
            self.candidates[at][usize::from(optimum.choices[at])],
        )
    }

    /// Equation 2 without the bias.
    fn unbiased(&self, centre: f64, action: f64) -> f64 {
        let level = Peak { bias: 0.0, ..self.peak };
        let raised = true;
        level.reward(Landscape { centre, raised }, action)
    }

    fn expect(&self, at: usize, values: &[f64]) -> f64 {
        let (first, chances) = &self.moves[at];
        let terms = chances.iter().zip(&values[*first..]);
        terms.map(|(chance, value)| chance * value).sum()
    }

    /// The expected reward of each step, from the law of the state carried forward.
    fn follow(&self, choices: &[u8]) -> Vec<f64> {
        let width = self.centres.len();
        let (mut law, mut next) = (vec![0.0; width], vec![0.0; width]);
        law[nearest(&self.centres, FIRST_CENTRE)] = 1.0;
        let mut offset = self.peak.offset(true);
        let step = |chosen: &[u8]| {
            let mut reward = std::mem::take(&mut offset);
            for (at, &mass) in law.iter().enumerate() {
                let action = self.candidates[at][usize::from(chosen[at])];
                reward += mass * self.unbiased(self.centres[at], action);
                offset += mass * self.peak.offset(raises(action));
                let (first, chances) = &self.moves[at];
                for (target, chance) in next[*first..].iter_mut().zip(chances) {
                    *target += mass * chance;
                }
            }
            std::mem::swap(&mut law, &mut next);
            next.fill(0.0);
            reward
        };
        choices.chunks_exact(width).map(step).collect()
    }
}

/// The law of the next position: the normal density at the grid's points, folded at the edges.
fn moves(peak: Peak, centres: &[f64], centre: f64) -> (usize, Vec<f64>) {
    let mut law = vec![0.0; centres.len()];
    let reach = (REACH * peak.noise / RESOLUTION) as i32;
    for shift in (-reach..=reach).map(|i| f64::from(i) * RESOLUTION) {
        let z = if reach == 0 { 0.0 } else { shift / peak.noise };
        law[nearest(centres, reflect(shift - centre))] += libm::exp(-0.5 * z * z);
    }
    let total: f64 = law.iter().sum();
    let first = law.iter().take_while(|&&weight| weight == 0.0).count();
    let end = law.len() - law.iter().rev().take_while(|&&w| w == 0.0).count();
    (first, law[first..end].iter().map(|w| w / total).collect())
}

/// The action nearest to the peak among those at or above 0, and among those below.
fn candidates(spaces: &Spaces, centre: f64) -> Vec<f64> {
    if spaces.continuous {
        return vec![centre.max(0.0), centre.min(-f64::MIN_POSITIVE)];
    }
    let split = spaces.actions.partition_point(|&action| !raises(action));
    let (lowering, raising) = spaces.actions.split_at(split);
    let sides = [raising, lowering].into_iter().filter(|s| !s.is_empty());
    sides.map(|side| side[nearest(side, centre)]).collect()
}
