//! What the temporal-difference learners share.

mod defaults;
mod evidence;
mod q_function;
mod q_table;
mod step_size;
mod target;
mod tiles;

pub use defaults::{BY_MOVES, HYPERPARAMETERS, ON_BITS, ON_PEAK, PESSIMISTIC};
pub use evidence::Evidence;
pub use q_function::{QFunction, Representation};
pub use q_table::QTable;
pub use step_size::{Counter, Schedule, StepSizes};
pub use target::{Backup, Target};
