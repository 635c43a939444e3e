//! The best fixed distribution over numbers of flips, which Buzdalov and Doerr (2021) found with CMA-ES.
//!
//! A change in one state's row changes the time by that state's iterations times the change in Σ P(y) (T(y) − T(s)).
//! So one pass down and one pass up give the exact gradient.

use super::law::{BitModel, class_chance};
use super::process::Process;
use crate::Error;
use crate::fitness::Statistic;
use crate::mdp::{Landscape, Model, Row, dot};
use crate::mutation::Operator;
use crate::solve::simplex;
use crate::support::lanes::add_scaled;
use crate::support::task::Meter;

/// The rows of more bits than this would take too much memory.
const MAX_BITS: usize = 500;

#[derive(Clone, Debug)]
pub(crate) struct BestMix {
    /// Each number of flips that is used, with its chance.
    pub counts: Vec<(usize, f64)>,
    /// Whether no shift of weight promises a ten-millionth of the time.
    pub has_converged: bool,
}

impl Process {
    /// Says why there is no best mix, if there is none.
    pub(crate) fn check_best_mix(&self) -> Result<(), Error> {
        let fault = if self.operator != Operator::Flips {
            "it mixes numbers of flips, so it needs mutation=flips".into()
        } else if self.problem.statistic == Statistic::LeadingOnes && self.offspring > 1 {
            "on LeadingOnes it needs λ = 1".into()
        } else if self.has_cycles() {
            "it has no exact gradient where runs can return to a state".into()
        } else if self.n() > MAX_BITS {
            format!("it takes n up to {MAX_BITS}")
        } else {
            return Ok(());
        };
        Err(Error::Policy(fault))
    }
}

/// The mix of least time to the optimum or to a target.
pub(crate) async fn best_mix(model: &BitModel, target: Option<f64>, meter: &Meter) -> Result<BestMix, Error> {
    model.process().check_best_mix()?;
    let chain = Chain::new(model, target, meter).await;
    // Start with one flip, and the likeliest way out of each state that it cannot leave.
    let mut weights = vec![0.0; model.bits()];
    weights[0] = 1.0;
    for (_, rows) in &chain.states {
        if rows.iter().zip(&weights).all(|(row, &weight)| weight == 0.0 || row.total() == 0.0) {
            weights[(0..rows.len()).fold(0, |best, other| {
                if rows[other].total() > rows[best].total() { other } else { best }
            })] = 1.0;
        }
    }
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    if !chain.time_and_slopes(&weights, &[]).0.is_finite() {
        return Err(Error::NoFiniteTime);
    }
    let (weights, has_converged) = simplex::minimise(weights, async |weights, wanted| {
        meter.tick(1.0, 20 * weights.len() * (weights.len() + wanted.len())).await;
        chain.time_and_slopes(weights, wanted)
    })
    .await;
    let counts = (1..).zip(weights.iter().copied()).filter(|count| count.1 > 0.0).collect();
    Ok(BestMix { counts, has_converged })
}

struct Chain<'a> {
    landscape: &'a Landscape,
    start: &'a [f64],
    offspring: u32,
    /// All states, least fit first.
    order: Vec<usize>,
    /// The states short of the goal, least fit first, each with one offspring's row for each count from 1.
    states: Vec<(usize, Vec<Row>)>,
}

impl<'a> Chain<'a> {
    async fn new(model: &'a BitModel, target: Option<f64>, meter: &Meter) -> Self {
        let (landscape, single) =
            (model.landscape(), BitModel::new(&Process { offspring: 1, ..model.process().clone() }));
        let (order, goal): (Vec<usize>, f64) =
            (landscape.fittest_first().rev().collect(), target.unwrap_or(landscape.best_fitness()));
        let (mut states, mut row) = (Vec::new(), Row::default());
        for &state in order.iter().filter(|&&state| landscape.fitness(state) < goal) {
            let trimmed = |count: usize| {
                single.row(state, count as f64, f64::INFINITY, &mut row);
                let mut copy = Row::default();
                copy.window(row.states()).copy_from_slice(row.chances());
                copy
            };
            states.push((state, (1..=model.bits()).map(trimmed).collect()));
            meter.tick(0.0, row.take_work()).await;
        }
        Self { landscape, start: model.start(), offspring: model.process().offspring, order, states }
    }

    /// The expected time, and its slope in each of the `wanted` weights.
    fn time_and_slopes(&self, weights: &[f64], wanted: &[usize]) -> (f64, Vec<f64>) {
        let (size, lambda) = (self.order.len(), f64::from(self.offspring));
        let classes: Vec<&[usize]> = self.order.chunk_by(|&a, &b| !self.landscape.is_fitter(b, a)).collect();
        let (mut times, mut laws) = (vec![0.0; size], Vec::new());
        for (state, rows) in self.states.iter().rev() {
            let (mut one, mut best) = (vec![0.0; size], vec![0.0; size]);
            for (row, &weight) in rows.iter().zip(weights).filter(|term| *term.1 > 0.0) {
                add_scaled(&mut one[row.states()], weight, row.chances());
            }
            // For each fitter class: one offspring's chance of it, and of anything worse.
            let (mut below, mut shares) = ((1.0 - one.iter().sum::<f64>()).max(0.0), Vec::new());
            for &class in classes.iter().filter(|class| self.landscape.is_fitter(class[0], *state)) {
                let share: f64 = class.iter().map(|&next| one[next]).sum();
                let factor =
                    if share > 0.0 { class_chance(below, share, self.offspring) / share } else { 0.0 };
                class.iter().for_each(|&next| best[next] = one[next] * factor);
                shares.push((class, share, below, factor));
                below += share;
            }
            let leave: f64 = best.iter().sum();
            times[*state] = (1.0 + dot(&best, &times)) / leave;
            if times[*state].is_infinite() {
                return (f64::INFINITY, vec![0.0; wanted.len()]);
            }
            laws.push((one, best, leave, shares));
        }
        let (mut visits, mut slopes, mut worth) =
            (self.start.to_vec(), vec![0.0; wanted.len()], vec![0.0; size]);
        for ((state, rows), (one, best, leave, shares)) in
            self.states.iter().zip(laws.iter().rev()).filter(|_| !wanted.is_empty())
        {
            let iterations = visits[*state] / leave;
            add_scaled(&mut visits, iterations, best);
            // The slope of Σ P(y) (T(y) − T(s)) in one offspring's chance of each y, at the expense of staying.
            let mut displaced = 0.0;
            for &(class, share, below, factor) in shares {
                let change = |next: usize| times[next] - times[*state];
                let all_worse = |chance: f64| {
                    if self.offspring == 1 { 1.0 } else { class_chance(0.0, chance, self.offspring - 1) }
                };
                let mean = class.iter().map(|&next| one[next] * change(next)).sum::<f64>()
                    / share.max(f64::MIN_POSITIVE);
                let (wins, factor) =
                    (lambda * all_worse(below), if share > 0.0 { factor } else { lambda * all_worse(below) });
                class
                    .iter()
                    .for_each(|&next| worth[next] = displaced + wins * mean + factor * (change(next) - mean));
                displaced += (wins - lambda * all_worse(below + share)) * mean;
            }
            slopes
                .iter_mut()
                .zip(wanted)
                .for_each(|(slope, &index)| *slope += iterations * rows[index].expect(&worth));
        }
        (dot(self.start, &times), slopes)
    }
}
