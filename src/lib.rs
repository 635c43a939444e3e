//! Exact optimal mutation rates for evolutionary algorithms, and learners graded against them.
//!
//! Solve a problem, and grade a policy against the optimum:
//!
//! ```
//! use flipwise::mdp::{Actions, Policy};
//! use flipwise::problems::{BitModel, Problem, Process};
//! use flipwise::solve;
//!
//! let model = BitModel::new(&Process::standard(Problem::parse("onemax", 50)?));
//! let best = solve::optimise(&model, &Actions::Continuous);
//! let usual = solve::evaluate(&model, &Policy::stationary(vec![1.0 / 50.0; 51]));
//! assert_eq!((best.evaluation.expected_time.round(), usual.expected_time.round()), (411.0, 443.0));
//! # Ok::<(), String>(())
//! ```
//!
//! Or run a link, as the page does:
//!
//! ```
//! let report = flipwise::experiment::Experiment::parse("n=50&actions=paper")?.run()?;
//! assert!(report.to_json().contains(r#""expected_time":412.03"#));
//! # Ok::<(), flipwise::link::LinkError>(())
//! ```
//!
//! [`learn::grade`] trains a learner of your own and grades it exactly.
//!
//! The supported interface is what these examples use: [`problems`], [`mdp`], [`solve`], [`simulate`],
//! [`learn`], [`link`] and [`experiment::Experiment`]. The modules that make the page are public only for its tests.

mod algorithms;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod any_input;
#[doc(hidden)]
pub mod classroom;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod companion;
#[doc(hidden)]
pub mod env;
mod error;
pub mod experiment;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod figure;
mod fitness;
pub mod ga;
mod jobs;
pub mod learn;
pub mod link;
pub mod mdp;
mod mutation;
pub mod peak;
pub mod problems;
pub mod simulate;
pub mod solve;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod views;
#[cfg(feature = "web")]
pub mod web;

pub use error::Error;
pub use support::random;
