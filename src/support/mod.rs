//! What every other module may use, and what knows nothing of them.

pub(crate) mod digits;
pub(crate) mod expr;
pub(crate) mod grid;
pub(crate) mod lanes;
pub(crate) mod numbers;
pub(crate) mod parse;
pub(crate) mod random;
pub(crate) mod sorted;
pub(crate) mod task;
pub(crate) mod text;
