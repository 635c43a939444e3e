//! Many independent runs of the GA.

use super::control::{Control, FAILURES_PER_SUCCESS, SUCCESS_FACTOR};
use super::record::RunRecord;
use super::runs::{Batch, Simulation, WORK_PER_STRETCH};
use crate::algorithms::ga::{Action, Algorithm, Ga, Operators, work};
use crate::support::random::{Generator, stream};
use crate::support::task::Meter;

/// The operators of this many states are kept from run to run.
const KEPT_STATES: usize = 1 << 14;

/// Simulates a batch, reporting one unit of progress a run. `None` if a run went on too long.
///
/// Times are evaluations after the first. A batch with no start of its own has the GA's.
pub async fn simulate(ga: &Ga, control: &Control, batch: &Batch, meter: &Meter) -> Option<Simulation> {
    let (mut algorithm, mut simulation) = (Algorithm::new(ga), Simulation::new(ga.n, control, batch));
    let mut prepared: Vec<Option<(usize, Action, Operators)>> = vec![None; ga.n.min(KEPT_STATES)];
    let (mut record, mut traces) = (RunRecord::new(&batch.objectives), Vec::new());
    for run in batch.runs.clone() {
        let generator = &mut stream(batch.seed, &[run]);
        record.start(algorithm.restart(batch.start.or(ga.start), generator) as f64);
        let (mut elapsed, mut evaluations, mut spent, mut rule) = (0, 0, 2 * ga.n, OneFifth::default());
        while algorithm.state() < ga.n {
            let state = algorithm.state();
            let (key, lambda) = if matches!(control, Control::OneFifth) {
                (rule.key(), rule.lambda(ga.n))
            } else {
                (state, 0.0)
            };
            let slots = prepared.len();
            let slot = &mut prepared[key % slots];
            slot.take_if(|known| known.0 != key);
            let (_, action, operators) = slot.get_or_insert_with(|| {
                let action = if let Control::Policy(policy) = control {
                    Action::of(policy, state)
                } else {
                    Action::of_lambda(lambda)
                };
                (key, action, Operators::new(ga, action))
            });
            let each = work::iteration(ga, *action) as usize;
            let most = if matches!(control, Control::OneFifth) { 1 } else { 1 + WORK_PER_STRETCH / each };
            let (iterations, cost) = until_success(&mut algorithm, operators, most, generator);
            (elapsed, evaluations) = (elapsed + iterations as u64, evaluations + cost);
            spent = spent.saturating_add(each * iterations);
            record.note(evaluations as f64, algorithm.state() as f64);
            if matches!(control, Control::OneFifth) {
                simulation.add_usage(ga.n, state, lambda, 1);
                rule.observe(algorithm.state() != state, ga.n);
            }
            if elapsed > batch.max_iterations {
                return None;
            } else if spent > WORK_PER_STRETCH {
                meter.tick(0.0, std::mem::take(&mut spent)).await;
            }
        }
        simulation.add_run(batch, &record, &mut traces);
        meter.tick(1.0, spent).await;
    }
    simulation.traces.push(traces.into());
    Some(simulation)
}

/// Iterates until fitness rises, or `most` times. Returns the iterations and their evaluations. This is the hot loop.
#[inline(never)]
fn until_success(
    algorithm: &mut Algorithm,
    operators: &Operators,
    most: usize,
    generator: &mut Generator,
) -> (usize, u64) {
    // A local copy of the generator stays in registers.
    let (state, mut local) = (algorithm.state(), generator.clone());
    let (mut iterations, mut evaluations) = (0, 0);
    while algorithm.state() == state && iterations < most {
        evaluations += algorithm.iterate(operators, &mut local);
        iterations += 1;
    }
    *generator = local;
    (iterations, evaluations)
}

/// The rule's λ, as a number of failures' steps from the bound that it last met.
#[derive(Default)]
struct OneFifth {
    is_from_top: bool,
    steps: isize,
}

impl OneFifth {
    fn key(&self) -> usize {
        2 * self.steps.unsigned_abs() + usize::from(self.is_from_top)
    }

    fn lambda(&self, n: usize) -> f64 {
        let bound = if self.is_from_top { n as f64 } else { 1.0 };
        bound * libm::pow(SUCCESS_FACTOR, self.steps as f64 / FAILURES_PER_SUCCESS as f64)
    }

    fn observe(&mut self, improved: bool, n: usize) {
        self.steps += if improved { -(FAILURES_PER_SUCCESS as isize) } else { 1 };
        let lambda = self.lambda(n);
        if !(1.0..=n as f64).contains(&lambda) {
            *self = Self { is_from_top: lambda > 1.0, steps: 0 };
        }
    }
}
