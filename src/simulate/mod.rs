//! The algorithm itself, on real bit strings. It shares no code with the exact laws, and so checks them.

mod algorithm;
mod control;
mod mask;
mod mutation;
mod runs;
mod tally;

pub use algorithm::Algorithm;
pub use control::Control;
pub use mutation::Mutation;
pub use runs::{Batch, Simulation, simulate};
pub use tally::{Histogram, Moments, student_95};
