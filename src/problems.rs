//! A problem on bit strings, the (1+λ) EA that works on it, and the exact model of the two.

pub use crate::algorithms::ea::{BitModel, Process};
pub use crate::fitness::Problem;
pub use crate::mutation::Operator;
