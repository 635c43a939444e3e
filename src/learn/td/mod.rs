//! What the temporal-difference learners share.

mod defaults;
mod evidence;
mod q_function;
mod q_table;
mod step_size;
mod target;
mod tiles;

pub(crate) use defaults::{BY_MOVES, HYPERPARAMETERS, ON_BITS, ON_PEAK, PESSIMISTIC};
pub(crate) use evidence::Evidence;
pub(crate) use q_function::{QFunction, Representation};
pub(crate) use q_table::QTable;
pub(crate) use step_size::{Counter, Schedule, StepSizes};
pub(crate) use target::{Backup, Target};
