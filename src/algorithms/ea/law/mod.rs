//! The exact transition laws of a (1+λ) EA. Statistic, operator and λ are independent axes.

mod best_of;
mod leading_ones;
mod mixed;
mod model;
mod ones;

pub(super) use best_of::class_chance;
pub(crate) use best_of::select_and_accept;
pub use model::BitModel;

use crate::fitness::Statistic;
use crate::mdp::{Landscape, Mix, Model, Reach, Row, Selection, Tail};
use crate::mutation::{FlipLaw, Flips, MAX_EXPONENT, Operator};
use crate::support::lanes::lesser;
use model::UNDERFLOW;

impl BitModel {
    /// The law of one offspring's number of ones, fitter or not, when its parent has `ones`.
    ///
    /// From a parent of no ones this is the law of the number of flips, whatever the problem.
    pub(crate) fn offspring_law(&self, ones: usize, action: f64) -> Row {
        let mut row = Row::default();
        let law = self.flip_law(action);
        let states = ones::window(self, ones, law.main, UNDERFLOW, 0);
        ones::fill(self, ones, law.main, states, 0, &mut row);
        ones::apply_mixture(self, ones, &law, &mut row);
        row
    }
}

impl Model for BitModel {
    fn landscape(&self) -> &Landscape {
        self.process.landscape()
    }

    fn selection(&self) -> Selection {
        self.process.selection
    }

    fn start(&self) -> &[f64] {
        self.start.get_or_init(|| match (self.start_state, self.process.problem.statistic) {
            (Some(start), _) => (0..=self.n()).map(|state| f64::from(state == start)).collect(),
            (None, Statistic::Ones) => ones::start(self),
            (None, Statistic::LeadingOnes) => leading_ones::start(self.n()),
        })
    }

    fn start_state(&self) -> Option<usize> {
        self.start_state
    }

    fn bits(&self) -> usize {
        self.n()
    }

    fn row(&self, state: usize, action: f64, log_tolerance: f64, row: &mut Row) {
        // The best of λ is up to λ times as likely as one offspring to lie beyond the window.
        let log_tolerance = lesser(log_tolerance + self.log_offspring, UNDERFLOW);
        if let Some(parts) = self.mixed(action) {
            return mixed::row(self, state, &parts, log_tolerance, row);
        }
        match self.process.problem.statistic {
            Statistic::Ones if self.may_cycle(state) => {
                ones::row_with_cycles(self, state, &self.flip_law(action), log_tolerance, row)
            }
            Statistic::Ones => ones::row(self, state, &self.flip_law(action), log_tolerance, row),
            Statistic::LeadingOnes => {
                leading_ones::row(self, state, &self.flip_law(action), log_tolerance, row)
            }
        }
    }

    fn reach(&self, state: usize, action: f64) -> Option<Reach> {
        match self.mixed(action) {
            Some(parts) => mixed::reach(self, state, &parts),
            None => Some(mixed::plain_reach(self, state, Flips::of(self.process.operator, self.n(), action))),
        }
    }

    fn tail(&self, state: usize, action: f64) -> Option<Tail> {
        // The bound knows only of moves to fitter states, and of one law of flips.
        if self.may_cycle(state) || self.is_mixed() {
            return None;
        }
        let (flips, log_weight) = Flips::dominating(self.process.operator, self.n(), action);
        let mut tail = match self.process.problem.statistic {
            Statistic::Ones => ones::tail(self, state, flips),
            Statistic::LeadingOnes => leading_ones::tail(self.n(), state, flips),
        };
        tail.log_weight += self.log_offspring + log_weight;
        Some(tail)
    }

    fn mixing(&self, mix: &Mix) -> Option<Box<dyn Model>> {
        let parts = |&(action, chance): &(f64, f64)| {
            FlipLaw::parts(self.process.operator, self.n(), action)
                .into_iter()
                .map(move |(law, share)| (law, chance * share))
        };
        let mut mixing = self.clone();
        mixing.mix = Some(mix.parts().iter().flat_map(parts).collect());
        Some(Box::new(mixing))
    }

    fn greatest_action(&self) -> f64 {
        if self.process.operator == Operator::HeavyTailed { MAX_EXPONENT } else { 1.0 }
    }

    fn is_smooth(&self) -> bool {
        self.process.problem.is_monotone() && self.process.selection.is_elitist()
    }
}
