//! Rules with memory, mixtures and the best sets, against published values, enumeration and real runs.

mod best_mix;
mod best_set;
mod mixtures;
mod rule;

use crate::solve::tests::{assert_close, setup};
use crate::support::task::complete;
