//! The mutation phase: the joint law of the number of flips and of the best mutant's good ones.

use super::{at_least_once, load, store};
use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::process::{Ga, Variant};
use crate::mdp::Row;
use crate::mutation::{FlipLaw, Operator, hypergeometric};
use crate::support::lanes::{LANES, greater};
use std::ops::Range;

/// Its buffers are reused from law to law.
#[derive(Default)]
pub struct BestMutant {
    /// The law of the number of flips.
    pub flips: Row,
    one_mutant: Row,
    /// For each of `flips`: its numbers of good flips, and where their chances start.
    columns: Vec<(Range<usize>, usize)>,
    chances: Vec<f64>,
}

impl BestMutant {
    /// Computes the law, less outcomes with a chance under about `cutoff`.
    pub fn compute(&mut self, ga: &Ga, state: usize, action: Action, cutoff: f64) {
        let operator =
            if ga.variant == Variant::Practical { Operator::Resampling } else { Operator::Standard };
        FlipLaw::new(operator, ga.n, action.rate(ga.n)).write(cutoff, &mut self.flips);
        self.columns.clear();
        self.chances.clear();
        // First P(g or more) for one mutant, with a zero behind each column.
        for (flips, &chance) in self.flips.states().zip(self.flips.chances()) {
            let cutoff = cutoff / (chance * f64::from(action.mutants));
            hypergeometric::flipped_zeros(ga.n, state, flips, cutoff, &mut self.one_mutant);
            let mut tail = 0.0;
            self.one_mutant.chances_mut().iter_mut().rev().for_each(|cell| {
                tail += *cell;
                *cell = tail;
            });
            // The best of many mutants is all but never among the lower values.
            let (good, tails) = (self.one_mutant.states(), self.one_mutant.chances());
            let certain = CERTAIN / f64::from(action.mutants);
            let skipped = tails[1..].iter().take_while(|&&tail| tail > certain).count();
            self.columns.push((good.start + skipped..good.end, self.chances.len()));
            self.chances.push(1.0);
            self.chances.extend_from_slice(&tails[skipped + 1..]);
            self.chances.push(0.0);
        }
        let cells = self.chances.len();
        self.chances.resize(cells + LANES, 0.0);
        for at in (0..cells).step_by(LANES) {
            let best = at_least_once(load(&self.chances, at), action.mutants);
            store(&mut self.chances, at, best);
        }
        for ((good, at), &chance) in self.columns.iter().zip(self.flips.chances()) {
            let column = &mut self.chances[*at..=at + good.len()];
            (0..good.len())
                .for_each(|index| column[index] = chance * greater(column[index] - column[index + 1], 0.0));
        }
    }

    /// Each number of flips, in rising order, with its numbers of good flips and the chance of each pair.
    pub fn columns(&self) -> impl Iterator<Item = (usize, Range<usize>, &[f64])> + Clone {
        let column = |(flips, (good, at)): (usize, &(Range<usize>, usize))| {
            (flips, good.clone(), &self.chances[*at..][..good.len()])
        };
        self.flips.states().zip(&self.columns).map(column)
    }

    /// The shortest range that holds every number of good flips.
    pub fn good(&self) -> Range<usize> {
        let spans = self.columns.iter().map(|column| column.0.clone());
        spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or_default()
    }

    /// About how many nanoseconds the rows have taken since the last call.
    pub fn take_work(&mut self) -> usize {
        self.flips.take_work() + 8 * self.one_mutant.take_work()
    }
}

/// An event that is expected this many times fails to happen with a chance far under rounding.
const CERTAIN: f64 = 45.0;
