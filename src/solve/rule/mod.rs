//! The exact run time under a rule with memory, where the state changes only for a fitter one.
//!
//! A state and a point of the rule's lattice make a finite chain. One pass from the start upward gives the iterations
//! at each pair, and the mean total before them. The variance follows, since (Σ C)² = Σ C² + 2 Σ C × (total before).

mod lattice;
mod stay;

use crate::Error;
use crate::mdp::{Landscape, Row, Success, SuccessRule};
use crate::support::numbers::Numbers;
use crate::support::task::Meter;
use lattice::Lattice;
use serde::{Deserialize, Serialize};
use stay::Stay;

/// The shares of the iterations in a state that lie below the edges and the middle of the band.
pub(crate) const BAND: [f64; 3] = [0.1, 0.5, 0.9];
/// Points with less than this share of a state's arrivals may be passed over.
const NEGLIGIBLE: f64 = 1e-16;

/// An algorithm whose parameter a rule controls.
pub(crate) trait Controlled {
    fn landscape(&self) -> &Landscape;

    fn start(&self) -> &[f64];

    /// Whether no state is far slower than those that runs mostly visit, so that rare outcomes do not count.
    fn is_benign(&self) -> bool;

    /// Writes the law of an iteration, less outcomes under about `tolerance` times the chance of leaving.
    fn iteration(&mut self, state: usize, parameter: f64, tolerance: f64, law: &mut Iteration);
}

#[derive(Clone, Default)]
pub(crate) struct Iteration {
    /// The chance of each fitter state y, and E[cost; the next state is y].
    pub row: Row,
    pub cost_by_state: Row,
    /// E[cost] and E[cost²].
    pub cost: [f64; 2],
    /// The chance of a success that keeps the state.
    pub idle_success: f64,
    /// About how many nanoseconds it took.
    pub work: usize,
}

/// A rule's exact results from the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RuleGrade {
    /// The mean and standard deviation of the cost: iterations for the EA, and evaluations after the first for the GA.
    pub cost: [f64; 2],
    /// The same of the iterations.
    pub iterations: [f64; 2],
    /// For each of [`BAND`], that quantile of the parameter over the iterations in each state. NaN where there are none.
    pub band: [Numbers; 3],
}

/// For each point: the chance of coming to it, and E[total so far; coming to it] of the cost and of the iterations.
type Arrivals = [Vec<f64>; 3];

/// Grades a rule up to a fitness. It reports one unit of progress a state.
pub(crate) async fn grade(
    algorithm: &mut dyn Controlled,
    rule: &SuccessRule,
    goal: f64,
    meter: &Meter,
) -> Result<RuleGrade, Error> {
    let (lattice, landscape, start) =
        (Lattice::new(rule), algorithm.landscape().clone(), algorithm.start().to_vec());
    let points = lattice.values.len();
    let blank = || [(); 3].map(|()| vec![0.0; points]);
    // Only the states that runs are about to come to hold points.
    let mut arrivals: Vec<Option<Arrivals>> = vec![None; start.len()];
    let (mut laws, mut visited, mut stay) = (vec![Iteration::default(); points], Vec::new(), Stay::default());
    let (mut means, mut squares, mut band) = ([0.0; 2], [0.0; 2], BAND.map(|_| vec![f64::NAN; start.len()]));
    for state in landscape.fittest_first().rev().take_while(|&state| landscape.fitness(state) < goal) {
        if arrivals[state].is_none() && start[state] == 0.0 {
            continue;
        }
        let [mut tries, cost_before, iterations_before] = arrivals[state].take().unwrap_or_else(blank);
        tries[lattice.start] += start[state];
        let visits: f64 = tries.iter().sum();
        let may_pass_over = algorithm.is_benign() && rule.success == Success::Gain;
        // The two moves that keep the state.
        let keeping = |point: usize, law: &Iteration| {
            let failure = (1.0 - law.row.total() - law.idle_success).max(0.0);
            [(lattice.after_failure(point), failure), (lattice.after_success(point), law.idle_success)]
        };
        stay.reset(points);
        visited.clear();
        for (point, law) in laws.iter_mut().enumerate() {
            let share = tries[point] / visits.max(f64::MIN_POSITIVE);
            if may_pass_over && share <= NEGLIGIBLE {
                continue;
            }
            let tolerance = if may_pass_over && point + 1 < points {
                (1e-13 / share).min(1e-3)
            } else if algorithm.is_benign() {
                1e-13
            } else {
                0.0
            };
            algorithm.iteration(state, lattice.values[point], tolerance, law);
            if !stay.add(point, keeping(point, law), law.row.total()) {
                return Err(Error::NoFiniteTime);
            }
            stay.pass_on(point, &mut tries);
            visited.push(point);
            meter.tick(0.0, law.work).await;
        }
        stay.finish(&mut tries);

        let mut before = [cost_before, iterations_before];
        for &point in &visited {
            let (law, moves) = (&laws[point], keeping(point, &laws[point]));
            let (kept, kept_cost) =
                (moves[0].1 + moves[1].1, (law.cost[0] - law.cost_by_state.total()).max(0.0));
            for (to, chance) in moves.into_iter().filter(|step| step.1 > 0.0) {
                before[0][to] += tries[point] * kept_cost * (chance / kept);
                before[1][to] += tries[point] * chance;
            }
        }
        before.iter_mut().for_each(|totals| stay.solve(totals));
        for &point in &visited {
            let (law, to) = (&laws[point], lattice.after_success(point));
            for (kind, [cost, cost_square]) in [law.cost, [1.0; 2]].into_iter().enumerate() {
                means[kind] += tries[point] * cost;
                squares[kind] += tries[point] * cost_square + 2.0 * before[kind][point] * cost;
            }
            let moves = law.row.states().zip(law.row.chances()).zip(law.cost_by_state.chances());
            for ((next, &chance), &cost) in
                moves.filter(|&((next, &chance), _)| chance > 0.0 && landscape.fitness(next) < goal)
            {
                let [chances, costs, iterations] = arrivals[next].get_or_insert_with(blank);
                chances[to] += tries[point] * chance;
                costs[to] += before[0][point] * chance + tries[point] * cost;
                iterations[to] += (before[1][point] + tries[point]) * chance;
            }
        }
        let (total, mut below, mut edges) =
            (tries.iter().sum::<f64>(), 0.0, band.iter_mut().zip(BAND).peekable());
        for &point in lattice.rising.iter().filter(|&&point| tries[point] > 0.0) {
            below += tries[point];
            while let Some((edge, _)) = edges.next_if(|edge| below >= edge.1 * total) {
                edge[state] = lattice.values[point];
            }
        }
        meter.tick(1.0, 10 * points).await;
    }
    let [cost, iterations] =
        [0, 1].map(|kind| [means[kind], (squares[kind] - means[kind] * means[kind]).abs().sqrt()]);
    cost[1]
        .is_finite()
        .then(|| RuleGrade { cost, iterations, band: band.map(Numbers::from) })
        .ok_or(Error::NoFiniteTime)
}

/// The number of values that the rule's parameter can take.
pub(crate) fn points(rule: &SuccessRule) -> usize {
    Lattice::new(rule).values.len()
}
