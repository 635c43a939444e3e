//! The (1+(λ,λ)) GA on OneMax, with one parameter or four.
//!
//! A solution's `evaluation` counts fitness evaluations, without that of the first string.
//!
//! ```
//! use flipwise::ga::{self, Ga, Variant};
//! use flipwise::mdp::Actions;
//!
//! let algorithm = Ga::new(100, Variant::Practical, None)?;
//! let rule = algorithm.lambda_policy(|s| (100.0 / (100 - s) as f64).sqrt())?;
//! let best = ga::optimise(&algorithm, &Actions::Continuous)?.evaluation.expected_time;
//! let usual = ga::evaluate(&algorithm, &rule)?.evaluation.expected_time;
//! assert_eq!((best.round(), usual.round()), (527.0, 583.0));
//!
//! let losses = ga::losses(&algorithm, &Actions::Continuous, &rule)?;
//! assert!((best + losses.iter().sum::<f64>() - usual).abs() < 1e-6);
//!
//! let runs = ga::runs(&algorithm, &rule, 1000, 1, 100_000)?.times;
//! assert!((runs.mean - usual).abs() < 2.0 * runs.margin().unwrap());
//! # Ok::<(), flipwise::Error>(())
//! ```

pub use crate::algorithms::ga::{Ga, PUBLISHED_GRID, Variant};

use crate::Error;
use crate::algorithms::ga::solve;
use crate::mdp::{Actions, Policy};
use crate::simulate::{self, Batch, Control, Simulation};
use crate::solve::Solution;
use crate::support::task::complete;

/// The policy of fewest expected evaluations: over every real λ, [`Ga::lambdas`] or a [`Ga::product`].
///
/// ```
/// use flipwise::ga::{self, Ga, PUBLISHED_GRID, Variant};
///
/// let best = ga::optimise(&Ga::new(100, Variant::Practical, Some(50))?, &Ga::product(PUBLISHED_GRID)?)?;
/// assert!((1.0 + best.evaluation.expected_time - 398.94).abs() < 0.01);
/// # Ok::<(), flipwise::Error>(())
/// ```
pub fn optimise(ga: &Ga, actions: &Actions) -> Result<Solution, Error> {
    let actions = ga.check_actions(actions)?;
    Ok(complete(async |meter| solve::optimise(ga, &actions, None, meter).await))
}

/// The exact mean and spread of a policy's evaluations and iterations.
pub fn evaluate(ga: &Ga, policy: &Policy) -> Result<Solution, Error> {
    ga.check_policy(policy)?;
    Ok(complete(async |meter| solve::evaluate(ga, policy, None, meter).await))
}

/// The best policy that takes one action in every state.
///
/// ```
/// use flipwise::ga::{self, Ga, Variant};
///
/// let algorithm = Ga::new(200, Variant::Practical, None)?;
/// let best = ga::best_constant(&algorithm, &algorithm.lambdas(&[1.0, 5.0, 25.0])?)?;
/// assert_eq!(best.policy.actions[0], 5.0);
/// # Ok::<(), flipwise::Error>(())
/// ```
pub fn best_constant(ga: &Ga, actions: &Actions) -> Result<Solution, Error> {
    let actions = ga.check_actions(actions)?;
    Ok(complete(async |meter| solve::best_constant(ga, &actions, None, meter).await))
}

/// The evaluations that a policy loses in each state. They add up to its gap to the optimum over `actions`.
pub fn losses(ga: &Ga, actions: &Actions, policy: &Policy) -> Result<Vec<f64>, Error> {
    let (solution, best) = (evaluate(ga, policy)?, optimise(ga, actions)?);
    complete(async |meter| solve::loss_by_state(ga, &best, &solution, meter).await)
}

/// Runs a policy on real bit strings. It is refused if some run takes more than `max_iterations`.
pub fn runs(
    ga: &Ga,
    policy: &Policy,
    count: u32,
    seed: u64,
    max_iterations: u64,
) -> Result<Simulation, Error> {
    ga.check_policy(policy)?;
    let (control, batch) =
        (Control::Policy(policy.clone()), Batch { max_iterations, ..Batch::new(count.into(), seed) });
    complete(async |meter| simulate::ga::simulate(ga, &control, &batch, meter).await)
        .ok_or(Error::Unfinished { max_iterations })
}
