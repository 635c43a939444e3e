//! One folder an algorithm: its exact law, and its run on real bit strings.
//!
//! A run draws its flips with `sampler` and shares no code with a law, so each checks the other.

pub(crate) mod ea;
pub(crate) mod ga;
mod mask;
mod sampler;
#[cfg(test)]
mod work_bench;

pub(crate) use sampler::{MixedMutation, Mutation, Sampler, choose};
