//! What every other module may use, and what knows nothing of them.

pub mod digits;
pub mod expr;
pub mod grid;
pub(crate) mod lanes;
pub mod numbers;
pub mod parse;
pub mod random;
pub mod sorted;
pub mod task;
pub mod text;
