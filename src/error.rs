//! Why the library refuses an input.

/// The error of the library's own calls. Its text names the cause.
///
/// ```
/// use flipwise::{Error, problems::Problem};
///
/// assert!(matches!(Problem::parse("jump:9", 5), Err(Error::Problem(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A problem is not known, or its argument or size does not fit.
    #[error("{0}")]
    Problem(String),
    /// A setting of the algorithm, such as λ or the start, is out of range.
    #[error("{0}")]
    Algorithm(String),
    /// The algorithm has no such action.
    #[error("{0}")]
    Action(String),
    /// A policy does not fit the problem, or the question asked of it.
    #[error("{0}")]
    Policy(String),
    /// A policy may never finish, or its expected time is too large for a float.
    #[error("it has no finite expected time")]
    NoFiniteTime,
    /// A simulated run went on for too long.
    #[error("a run had not finished after {max_iterations} iterations")]
    Unfinished { max_iterations: u64 },
    /// The answer would take longer than the limit.
    #[error("it would take more than {minutes} minutes")]
    TooMuchWork { minutes: u32 },
}

impl From<Error> for String {
    fn from(error: Error) -> Self {
        error.to_string()
    }
}
