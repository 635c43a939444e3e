//! Many runs of an algorithm on real bit strings. They share no code with the exact laws, and so check them.

mod control;
pub(crate) mod ga;
mod record;
mod runs;
mod tally;

pub(crate) use crate::algorithms::Mutation;
pub(crate) use crate::algorithms::ea::Algorithm;
pub(crate) use control::Control;
pub use runs::Simulation;
pub(crate) use runs::{Batch, simulate};
pub(crate) use tally::student_95;
pub use tally::{Histogram, Moments};

use crate::Error;
use crate::algorithms::ea::Process;
use crate::mdp::Policy;
use crate::support::task::complete;

/// Runs a policy from random starts. It is refused if some run takes more than `max_iterations`.
///
/// ```
/// use flipwise::problems::{Problem, Process};
///
/// let process = Process::standard(Problem::parse("onemax", 50)?);
/// let times = flipwise::simulate::runs(&process, &process.policy(|_| 0.02)?, 1000, 1, 100_000)?.times;
/// assert!((times.mean - 443.19).abs() < 2.0 * times.margin().unwrap());
/// # Ok::<(), flipwise::Error>(())
/// ```
pub fn runs(
    process: &Process,
    policy: &Policy,
    count: u32,
    seed: u64,
    max_iterations: u64,
) -> Result<Simulation, Error> {
    policy.check_states(process.landscape().states())?;
    for actions in policy.initial_steps.iter().chain([&policy.actions]).filter(|_| policy.random.is_none()) {
        process.policy(|state| actions[state])?;
    }
    let (control, batch) =
        (Control::Policy(policy.clone()), Batch { max_iterations, ..Batch::new(count.into(), seed) });
    complete(async |meter| simulate(process, &control, &batch, meter).await)
        .ok_or(Error::Unfinished { max_iterations })
}
