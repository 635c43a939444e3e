//! A table of action values that knows the best of each row without scanning it.

use super::spaces::{Spaces, below};
use crate::random::Generator;

/// The best of some actions of one row.
#[derive(Clone, Copy, Debug)]
struct Winner {
    value: f64,
    /// One action that has this value.
    action: u32,
    /// How many have it.
    ties: u32,
}

impl Winner {
    #[inline(always)]
    fn against(self, other: Self) -> Self {
        if self.value > other.value {
            self
        } else if self.value < other.value {
            other
        } else {
            Self { ties: self.ties + other.ties, ..self }
        }
    }
}

/// Q(s, a) for listed actions.
///
/// Each row is a knockout tournament: node 1 is the final, node `i` is played between nodes
/// `2i` and `2i + 1`, and the actions are the leaves. A new value replays only its own matches.
#[derive(Clone, Debug)]
pub struct QTable {
    actions: usize,
    nodes: Vec<Winner>,
}

impl QTable {
    /// Every allowed action starts at `initial`, and the prior's a hair above, to win its ties.
    pub fn new(spaces: &Spaces, initial: f64) -> Self {
        let actions = spaces.actions.len();
        let barred = Winner { value: f64::NEG_INFINITY, action: 0, ties: 1 };
        let mut nodes = vec![barred; 2 * actions * spaces.cells()];
        for (cell, row) in nodes.chunks_exact_mut(2 * actions).enumerate() {
            for action in spaces.allowed[cell].clone() {
                row[actions + action].value = initial;
                row[actions + action].action = action as u32;
            }
            if let Some(prior) = &spaces.prior {
                row[actions + prior[cell].index].value += 1e-9 * initial.abs().max(1.0);
            }
            for node in (1..actions).rev() {
                row[node] = row[2 * node].against(row[2 * node + 1]);
            }
        }
        Self { actions, nodes }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize, action: usize) -> f64 {
        self.nodes[(2 * cell + 1) * self.actions + action].value
    }

    /// The greatest value of a row.
    #[inline(always)]
    pub fn max(&self, cell: usize) -> f64 {
        self.nodes[2 * cell * self.actions + 1].value
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, action: usize, value: f64) {
        let row = &mut self.nodes[2 * cell * self.actions..][..2 * self.actions];
        let mut node = self.actions + action;
        let old = std::mem::replace(&mut row[node].value, value);
        let mut winner = row[node];
        while node > 1 {
            let rival = row[node ^ 1];
            if rival.value > old.max(value) {
                // It lost here before and loses here again, so later rounds stand.
                return;
            }
            winner = winner.against(rival);
            node /= 2;
            row[node] = winner;
        }
    }

    /// An action of greatest value, with ties broken uniformly.
    #[inline(always)]
    pub fn best(&self, cell: usize, random: &mut Generator) -> usize {
        let row = &self.nodes[2 * cell * self.actions..][..2 * self.actions];
        let top = row[1];
        if top.ties == 1 {
            return top.action as usize;
        }
        let mut rank = below(top.ties as usize, random) as u32;
        let mut node = 1;
        while node < self.actions {
            let left = row[2 * node];
            let on_left = if left.value == top.value { left.ties } else { 0 };
            node *= 2;
            if rank >= on_left {
                rank -= on_left;
                node += 1;
            }
        }
        node - self.actions
    }
}
