//! Mutation operators, the law of the number of bits that each flips, and the laws of the ones that result.

pub(crate) mod binomial;
mod flip_law;
pub(crate) mod hypergeometric;
mod operator;
#[cfg(test)]
mod tests;

pub(crate) use flip_law::{FlipLaw, Flips, Score};
pub(crate) use operator::MAX_EXPONENT;
pub use operator::Operator;
