//! Exact optimal mutation rates for evolutionary algorithms, and learners graded against them.

pub mod classroom;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod companion;
pub mod experiment;
pub mod export;
pub mod figure;
pub mod learn;
pub mod link;
pub mod mdp;
pub mod numbers;
pub mod peak;
pub mod problems;
pub mod random;
pub mod simulate;
pub mod solve;
pub mod task;
pub mod views;
#[cfg(feature = "web")]
pub mod web;
