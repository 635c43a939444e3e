//! Mutation operators, the law of the number of bits that each flips, and the laws of the ones that result.

pub mod binomial;
mod flip_law;
pub mod hypergeometric;
mod operator;
#[cfg(test)]
mod tests;

pub use flip_law::{FlipLaw, Flips, Score};
pub use operator::{MAX_EXPONENT, Operator};
