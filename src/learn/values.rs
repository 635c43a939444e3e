//! What holds QBEA's action values: a table, or a regression model.

use super::table::QTable;
use super::tiles::Tiles;
use super::{Action, Brief, Spaces, State};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::support::random::Generator;

pub static VALUES: Setting = Setting::new(
    "values",
    "Q is held by",
    Kind::Text(Options::Fixed(&[Choice::new("table", "A table"), Choice::new("tiles:32", "Tile coding")])),
)
.help("A table, or tile coding over the real state and action: tiles:N cuts each into N parts at the finest.")
.default("table");

/// The finest tiling has at most 2^MAX_DEPTH parts a side.
const MAX_DEPTH: u32 = 8;

/// The `values` setting, checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Table,
    Tiles { depth: u32 },
}

impl Shape {
    pub fn read(link: &Link, brief: &Brief) -> Result<Self, LinkError> {
        match super::learner::word_and_count(&VALUES, link)? {
            ("table", None) => brief.need_listed_actions("qbea with values=table").map(|()| Self::Table),
            ("tiles", _) if brief.evolution.is_some() => {
                Err(VALUES
                    .error("tile coding needs a state with a real part, which only the moving peak has"))
            }
            ("tiles", parts) => match parts.unwrap_or(32) {
                parts if parts.is_power_of_two() && parts.ilog2() <= MAX_DEPTH => {
                    Ok(Self::Tiles { depth: parts.ilog2() })
                }
                _ => Err(VALUES.error(format!("tiles:N needs a power of two up to {}", 1 << MAX_DEPTH))),
            },
            _ => Err(VALUES.refuse("a table takes no number")),
        }
    }

    /// What one update costs, against a table's.
    pub fn cost(self) -> u64 {
        match self {
            Self::Table => 1,
            Self::Tiles { depth } => 1 << depth,
        }
    }
}

pub enum Values {
    Table(QTable),
    Tiles(Tiles),
}

impl Values {
    pub fn new(shape: Shape, spaces: &Spaces, initial: f64) -> Self {
        match shape {
            Shape::Table => Self::Table(QTable::new(spaces, initial)),
            Shape::Tiles { depth } => Self::Tiles(Tiles::new(spaces, depth, initial)),
        }
    }

    #[inline(always)]
    pub fn get(&self, state: State, action: Action) -> f64 {
        match self {
            Self::Table(table) => table.get(state.cell, action.index),
            Self::Tiles(tiles) => tiles.get(state, action),
        }
    }

    /// Moves Q at one point from `old` to `new`. A regression model takes the neighbours along.
    #[inline(always)]
    pub fn replace(&mut self, state: State, action: Action, old: f64, new: f64) {
        match self {
            Self::Table(table) => table.set(state.cell, action.index, new),
            Self::Tiles(tiles) => tiles.shift(state, action, new - old),
        }
    }

    #[inline(always)]
    pub fn max(&self, state: State) -> f64 {
        match self {
            Self::Table(table) => table.max(state.cell),
            Self::Tiles(tiles) => tiles.max(state),
        }
    }

    pub fn best(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        match self {
            Self::Table(table) => spaces.action(table.best(state.cell, random)),
            Self::Tiles(tiles) => tiles.best(state, random),
        }
    }
}
