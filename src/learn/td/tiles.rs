//! A regression model of Q over a real position and a real action: tile coding.

use crate::env::{Action, Spaces, State};
use crate::support::random::{Generator, best_of};

/// Q as a sum of weights, one from each of several nested tilings of (position, action).
///
/// Tiling `l` cuts both axes into 2^l parts. The coarse ones carry what one sample says to all
/// others, and the fine ones tell neighbours apart. The two signs of the bias share nothing.
pub(crate) struct Tiles {
    /// The finest tiling has 2^depth parts a side.
    depth: u32,
    initial: f64,
    weights: Vec<f64>,
    span: f64,
    low: f64,
    width: f64,
    /// One action inside each finest part that holds any, with that part. Q is flat within it.
    candidates: Vec<(Action, usize)>,
}

impl Tiles {
    pub(crate) fn new(spaces: &Spaces, depth: u32, initial: f64) -> Self {
        let parts = 1 << depth;
        let low = spaces.actions[0];
        let mut tiles = Self {
            depth,
            initial,
            weights: vec![0.0; 2 * first_of(depth + 1)],
            span: spaces.span,
            low,
            width: (spaces.actions[spaces.actions.len() - 1] - low).max(f64::MIN_POSITIVE),
            candidates: Vec::new(),
        };
        for part in 0..parts {
            let mut action = spaces.real(low + tiles.width * (part as f64 + 0.5) / parts as f64);
            if !spaces.continuous {
                action = spaces.action(action.index);
            }
            if tiles.candidates.last().is_none_or(|last| last.0 != action) {
                tiles.candidates.push((action, tiles.column(action)));
            }
        }
        tiles
    }

    pub(crate) fn get(&self, state: State, action: Action) -> f64 {
        self.sum(state, self.row(state), self.column(action))
    }

    /// One step of gradient descent on the squared error, which moves Q here by `change`.
    pub(crate) fn shift(&mut self, state: State, action: Action, change: f64) {
        let (row, column) = (self.row(state), self.column(action));
        for level in 0..=self.depth {
            let tile = self.tile(state, level, row, column);
            self.weights[tile] += change / f64::from(self.depth + 1);
        }
    }

    pub(crate) fn max(&self, state: State) -> f64 {
        let values = self.scored(state).map(|(_, value)| value);
        values.fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
    }

    pub(crate) fn best(&self, state: State, random: &mut Generator) -> Action {
        best_of(self.scored(state), random).map_or(self.candidates[0].0, |(action, _)| action)
    }

    fn scored(&self, state: State) -> impl Iterator<Item = (Action, f64)> {
        let row = self.row(state);
        let score = move |&(action, column)| (action, self.sum(state, row, column));
        self.candidates.iter().map(score)
    }

    fn sum(&self, state: State, row: usize, column: usize) -> f64 {
        let weights = (0..=self.depth).map(|l| self.weights[self.tile(state, l, row, column)]);
        self.initial + weights.sum::<f64>()
    }

    fn tile(&self, state: State, level: u32, row: usize, column: usize) -> usize {
        let coarser = self.depth - level;
        let tile = first_of(level) + ((row >> coarser) << level) + (column >> coarser);
        2 * tile + state.cell % 2
    }

    fn row(&self, state: State) -> usize {
        self.part((state.position + self.span) / (2.0 * self.span))
    }

    fn column(&self, action: Action) -> usize {
        self.part((action.value - self.low) / self.width)
    }

    fn part(&self, share: f64) -> usize {
        let parts = 1 << self.depth;
        ((share * parts as f64) as usize).min(parts - 1)
    }
}

/// How many tiles the tilings before `level` hold: 1 + 4 + 16 + …
fn first_of(level: u32) -> usize {
    ((1 << (2 * level)) - 1) / 3
}
