//! The one-fifth success rule for λ, exactly.
//!
//! λ starts at 1. A strict gain divides it by 1.5, any other iteration multiplies it by the fourth root of that, and
//! it is kept from 1 to n. So it stays on two geometric lattices, one from each bound, and a state with a lattice point
//! is a finite chain. Its only cycle is the failure at λ = n, so one pass from the start upward gives the moments.

use super::values::TOLERANCE;
use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::law::{Transition, start};
use crate::algorithms::ga::process::Ga;
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use serde::{Deserialize, Serialize};

const SUCCESS_FACTOR: f64 = 1.5;
const FAILURES_PER_SUCCESS: usize = 4;
/// Points that runs visit less often than this are passed over.
const NEGLIGIBLE: f64 = 1e-17;

/// The rule's exact results from the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleGrade {
    /// The mean and standard deviation of the evaluations after the first.
    pub cost: [f64; 2],
    /// The same of the iterations.
    pub iterations: [f64; 2],
    /// The mean λ over the iterations in each state. NaN where runs do not come.
    pub mean_lambda: Numbers,
}

/// The chance of coming to a point, and E[total so far; coming there] of the evaluations and of the iterations.
#[derive(Clone, Copy, Default)]
struct Arrivals {
    chance: f64,
    totals: [f64; 2],
}

pub async fn one_fifth(ga: &Ga, target: Option<f64>, meter: &Meter) -> RuleGrade {
    let lattice = Lattice::new(ga.n);
    let blank = || vec![Arrivals::default(); lattice.lambdas.len()];
    // Only the states that runs are about to come to hold points.
    let mut arrivals: Vec<Option<Vec<Arrivals>>> = vec![None; ga.n + 1];
    let (mut law, mut mean_lambda) = (Transition::default(), vec![f64::NAN; ga.n + 1]);
    let (mut means, mut squares) = ([0.0; 2], [0.0; 2]);
    for (state, &start) in start(ga)[..ga.goal(target)].iter().enumerate() {
        let (mut points, mut all_tries, mut lambdas) =
            (arrivals[state].take().unwrap_or_else(blank), 0.0, 0.0);
        points[0].chance += start;
        for (point, &lambda) in lattice.lambdas.iter().enumerate() {
            let Arrivals { chance, totals } = points[point];
            if chance <= NEGLIGIBLE {
                continue;
            }
            law.compute::<true>(ga, state, Action::of_lambda(lambda), (TOLERANCE / chance).min(1e-3));
            let (stay, is_top) = ((1.0 - law.leave).max(0.0), point + 1 == points.len());
            let (costs, cost_squares) = ([law.cost, 1.0], [law.cost_variance + law.cost * law.cost, 1.0]);
            let staying_costs = [law.cost - law.cost_by_state.total(), stay];
            // The expected number of iterations at this point, and the sums of the totals before each.
            let (tries, before) = if is_top {
                let tries = chance / law.leave;
                (tries, [0, 1].map(|kind| (totals[kind] + tries * staying_costs[kind]) / law.leave))
            } else {
                (chance, totals)
            };
            let pass_on = |to: &mut Arrivals, chance: f64, costs: [f64; 2]| {
                to.chance += tries * chance;
                (0..2).for_each(|kind| to.totals[kind] += before[kind] * chance + tries * costs[kind]);
            };
            if !is_top {
                pass_on(&mut points[lattice.after_failure(point)], stay, staying_costs);
            }
            for ((next, &chance), &cost) in
                law.row.states().zip(law.row.chances()).zip(law.cost_by_state.chances())
            {
                pass_on(
                    &mut arrivals[next].get_or_insert_with(blank)[lattice.after_success(point)],
                    chance,
                    [cost, chance],
                );
            }
            for kind in 0..2 {
                means[kind] += tries * costs[kind];
                squares[kind] += tries * cost_squares[kind] + 2.0 * before[kind] * costs[kind];
            }
            (all_tries, lambdas) = (all_tries + tries, lambdas + tries * lambda);
            meter.tick(0.0, law.take_work()).await;
        }
        mean_lambda[state] = lambdas / all_tries;
        meter.tick(1.0, points.len()).await;
    }
    let [cost, iterations] =
        [0, 1].map(|kind| [means[kind], (squares[kind] - means[kind] * means[kind]).max(0.0).sqrt()]);
    RuleGrade { cost, iterations, mean_lambda: mean_lambda.into() }
}

/// The values of λ: those up from 1, and then those down from n, each in rising order.
struct Lattice {
    lambdas: Vec<f64>,
    /// The number of each kind.
    half: usize,
}

impl Lattice {
    fn new(n: usize) -> Self {
        let factor = |steps: usize| libm::pow(SUCCESS_FACTOR, steps as f64 / FAILURES_PER_SUCCESS as f64);
        let rising: Vec<f64> = (0..).map(factor).take_while(|&lambda| lambda <= n as f64).collect();
        let falling = rising.iter().rev().map(|factor| n as f64 / factor);
        Self { lambdas: rising.iter().copied().chain(falling).collect(), half: rising.len() }
    }

    fn after_failure(&self, point: usize) -> usize {
        if point + 1 == self.half { self.lambdas.len() - 1 } else { point + 1 }
    }

    fn after_success(&self, point: usize) -> usize {
        if point % self.half < FAILURES_PER_SUCCESS { 0 } else { point - FAILURES_PER_SUCCESS }
    }
}
