//! What holds QBEA's action values: a table, or a regression model.

use super::q_table::QTable;
use super::tiles::Tiles;
use crate::env::{Action, Spaces, State};
use crate::support::random::Generator;

/// How Q is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Representation {
    #[default]
    Table,
    /// Tile coding whose finest tiling has 2^depth parts a side.
    Tiles { depth: u32 },
}

impl Representation {
    /// What one update costs, against a table's.
    pub(crate) fn cost(self) -> u64 {
        match self {
            Self::Table => 1,
            Self::Tiles { depth } => 1 << depth,
        }
    }
}

pub(crate) enum QFunction {
    Table(QTable),
    Tiles(Tiles),
}

impl QFunction {
    pub(crate) fn new(representation: Representation, spaces: &Spaces, initial: f64) -> Self {
        match representation {
            Representation::Table => Self::Table(QTable::new(spaces, initial)),
            Representation::Tiles { depth } => Self::Tiles(Tiles::new(spaces, depth, initial)),
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, state: State, action: Action) -> f64 {
        match self {
            Self::Table(table) => table.get(state.cell, action.index),
            Self::Tiles(tiles) => tiles.get(state, action),
        }
    }

    /// Moves Q at one point from `old` to `new`. In a regression model the neighbours move too.
    #[inline(always)]
    pub(crate) fn replace(&mut self, state: State, action: Action, old: f64, new: f64) {
        match self {
            Self::Table(table) => table.set(state.cell, action.index, new),
            Self::Tiles(tiles) => tiles.shift(state, action, new - old),
        }
    }

    #[inline(always)]
    pub(crate) fn max(&self, state: State) -> f64 {
        match self {
            Self::Table(table) => table.max(state.cell),
            Self::Tiles(tiles) => tiles.max(state),
        }
    }

    pub(crate) fn best(&self, spaces: &Spaces, state: State, random: &mut Generator) -> Action {
        match self {
            Self::Table(table) => spaces.action(table.best(state.cell, random)),
            Self::Tiles(tiles) => tiles.best(state, random),
        }
    }
}
