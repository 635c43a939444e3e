//! Blocks of states among which a run can move in both directions. Each is solved once all that it leads to are.

mod block;
mod elimination;
mod policy_iteration;
mod reachability;

pub(crate) use block::{Block, USUAL_TOLERANCE, blocks};
pub(crate) use policy_iteration::{Equations, best_actions};
pub(crate) use reachability::{closed_states, spread_backward};
