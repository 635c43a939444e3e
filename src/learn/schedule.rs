//! Step sizes that follow a count, typed as an expression and looked up in a table.

use std::sync::Arc;

use super::{Brief, Spaces};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::support::expr::Expr;

/// Counting moves makes a step size independent of how rare they are. It falls more slowly for
/// larger n, since values must travel back from the goal through more states.
pub const BY_MOVES: &str = "max(9,n/6)/(max(30,n/2)+moves)";

pub static ALPHA: Setting = Setting::new(
    "alpha",
    "Step size α",
    Kind::Text(Options::Fixed(&[
        Choice::new(BY_MOVES, "Falls as an action leaves its state"),
        Choice::new("visits^-0.6", "Falls as an action is tried"),
        Choice::new("200/(300+t)", "Falls with time"),
        Choice::new("0.1", "Constant"),
    ])),
)
.help(
    "An expression in one count: t (steps so far), visits (updates of this state and action, this one \
     included) or moves (earlier ones that left the state).",
);

/// A count is cut to this many leading bits: exact below 2,048, and within 0.1% beyond.
const BITS: u32 = 11;

/// What a step size falls with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Clock {
    Steps,
    Visits,
    Moves,
}

/// The step size at every count that a budget can reach, each checked to lie in [0, 1].
#[derive(Clone, Debug)]
pub struct Schedule {
    clock: Clock,
    sizes: Arc<[f64]>,
}

impl Schedule {
    /// `updates` is the most that any count can reach.
    pub fn read(link: &Link, brief: &Brief, updates: u64) -> Result<Self, LinkError> {
        let text = ALPHA.text(link)?;
        let with =
            |names: &[&str]| Expr::parse(text, &names[..names.len() - usize::from(brief.n().is_none())]);
        let constant = crate::support::parse::parse_number(text).ok();
        let clocks = [(Clock::Steps, "t"), (Clock::Visits, "visits"), (Clock::Moves, "moves")];
        let found =
            clocks.into_iter().find_map(|(clock, name)| Some((clock, name, with(&[name, "n"]).ok()?)));
        if constant.is_none() && found.is_none() {
            let cause = with(&["t", "visits", "moves", "n"]).err();
            return Err(ALPHA.error(cause.unwrap_or("may use only one of t, visits and moves".to_owned())));
        }
        let (clock, name) = found.as_ref().map_or((Clock::Steps, "t"), |found| (found.0, found.1));
        let size = |slot| {
            let count = (first_count(slot) + u64::from(clock == Clock::Visits)) as f64;
            let typed = || Some(found.as_ref()?.2.value(&[count, brief.n().unwrap_or(0) as f64]));
            match constant.or_else(typed) {
                Some(size) if (0.0..=1.0).contains(&size) => Ok(size),
                _ => Err(ALPHA.error(format!("is not a number from 0 to 1 at {name} = {count}"))),
            }
        };
        let sizes: Result<Vec<f64>, _> = (0..=slot(updates.saturating_sub(1))).map(size).collect();
        Ok(Self { clock, sizes: sizes?.into() })
    }
}

#[inline(always)]
fn slot(count: u64) -> usize {
    let dropped = (u64::BITS - count.leading_zeros()).saturating_sub(BITS);
    ((u64::from(dropped) << (BITS - 1)) + (count >> dropped)) as usize
}

/// The least count of a slot.
fn first_count(slot: usize) -> u64 {
    let dropped = (slot as u64 >> (BITS - 1)).saturating_sub(1);
    (slot as u64 - (dropped << (BITS - 1))) << dropped
}

/// A schedule with the counts of one table.
#[derive(Clone, Debug)]
pub struct StepSizes {
    schedule: Schedule,
    columns: usize,
    counts: Vec<u64>,
}

impl StepSizes {
    pub fn new(schedule: &Schedule, spaces: &Spaces) -> Self {
        Self::with_columns(schedule, spaces.cells(), spaces.actions.len())
    }

    pub fn with_columns(schedule: &Schedule, cells: usize, columns: usize) -> Self {
        let entries = if schedule.clock == Clock::Steps { 0 } else { cells * columns };
        Self { schedule: schedule.clone(), columns, counts: vec![0; entries] }
    }

    /// The step size for an update at step `t`, which it counts.
    #[inline(always)]
    pub fn next(&mut self, t: u64, cell: usize, column: usize, moved: bool) -> f64 {
        let Schedule { clock, sizes } = &self.schedule;
        let mut count = t;
        if *clock != Clock::Steps {
            let entry = &mut self.counts[cell * self.columns + column];
            count = *entry;
            *entry += u64::from(moved | (*clock == Clock::Visits));
        }
        sizes[slot(count).min(sizes.len() - 1)]
    }
}
