//! The exact transition laws of a (1+λ) EA. Statistic, operator and λ are independent axes.

mod best_of;
mod leading_ones;
mod mixed;
mod ones;

pub(super) use best_of::class_chance;
pub use best_of::select_and_accept;

use super::process::Process;
use crate::Error;
use crate::fitness::Statistic;
use crate::mdp::{Landscape, Mix, Model, Reach, Row, Selection, Tail};
use crate::mutation::{FlipLaw, Flips, MAX_EXPONENT, Operator};
use crate::support::lanes::lesser;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

/// e to minus this is zero in floating point.
const UNDERFLOW: f64 = 760.0;

/// The parts of this many exponents are kept.
const KEPT_EXPONENTS: usize = 64;

/// The exact model of a [`Process`].
#[derive(Clone, Debug)]
pub struct BitModel {
    process: Process,
    /// 1/1, 1/2, 1/3, …, which keeps divisions out of the hottest loop.
    reciprocals: Vec<f64>,
    log_offspring: f64,
    /// The laws that every offspring draws from, whatever the action.
    mix: Option<Arc<mixed::Parts>>,
    /// The parts of heavy-tailed mutation for the exponents that were last used.
    exponents: RefCell<Vec<(f64, Arc<mixed::Parts>)>>,
    start_state: Option<usize>,
    start: OnceCell<Vec<f64>>,
}

impl BitModel {
    pub fn new(process: &Process) -> Self {
        Self {
            process: process.clone(),
            reciprocals: (1..process.n() + 2).map(|count| 1.0 / count as f64).collect(),
            log_offspring: libm::log(f64::from(process.offspring)),
            mix: None,
            exponents: RefCell::default(),
            start_state: None,
            start: OnceCell::new(),
        }
    }

    /// The same model with every run starting in a state from 0 to n or, given `None`, at a uniform bit string.
    ///
    /// ```
    /// use flipwise::problems::{BitModel, Problem, Process};
    ///
    /// let process = Process::standard(Problem::parse("onemax", 2)?);
    /// let model = BitModel::new(&process).starting_in(Some(1))?;
    /// // One of the four masks flips the zero alone.
    /// let time = flipwise::solve::evaluate(&model, &process.policy(|_| 0.5)?).expected_time;
    /// assert!((time - 4.0).abs() < 1e-12);
    /// # Ok::<(), flipwise::Error>(())
    /// ```
    pub fn starting_in(self, state: Option<usize>) -> Result<Self, Error> {
        let n = self.n();
        match state {
            Some(state) if state > n => {
                Err(Error::Algorithm(format!("the start is {state}, but must be from 0 to {n}")))
            }
            _ => Ok(Self { start_state: state, start: OnceCell::new(), ..self }),
        }
    }

    pub fn process(&self) -> &Process {
        &self.process
    }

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

    fn n(&self) -> usize {
        self.reciprocals.len() - 1
    }

    #[inline(always)]
    fn may_cycle(&self, state: usize) -> bool {
        self.process.selection.may_cycle(self.process.landscape(), state)
    }

    #[inline(always)]
    fn is_mixed(&self) -> bool {
        self.mix.is_some() || self.process.operator == Operator::HeavyTailed
    }

    /// The laws that an offspring draws from, if there are several.
    #[inline(always)]
    fn mixed(&self, action: f64) -> Option<Arc<mixed::Parts>> {
        self.is_mixed().then(|| self.mix.clone().unwrap_or_else(|| self.heavy_tailed(action)))
    }

    fn heavy_tailed(&self, exponent: f64) -> Arc<mixed::Parts> {
        let mut known = self.exponents.borrow_mut();
        let index = known.iter().position(|known| known.0 == exponent).unwrap_or_else(|| {
            known.truncate(KEPT_EXPONENTS - 1);
            known.push((exponent, FlipLaw::parts(Operator::HeavyTailed, self.n(), exponent).into()));
            known.len() - 1
        });
        known[index].1.clone()
    }

    #[inline(always)]
    fn reach_of(&self, state: usize, flips: Flips) -> Reach {
        let reach = match self.process.problem.statistic {
            Statistic::Ones => ones::reach(self.n(), state, flips),
            Statistic::LeadingOnes => leading_ones::reach(self.n(), state, flips),
        };
        if self.may_cycle(state) { reach } else { reach.within(self.landscape().fitter_span(state)) }
    }

    fn flip_law(&self, action: f64) -> FlipLaw {
        FlipLaw::new(self.process.operator, self.n(), action)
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
            None => Some(self.reach_of(state, Flips::of(self.process.operator, self.n(), action))),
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
        Some(Box::new(Self { mix: Some(mix.parts().iter().flat_map(parts).collect()), ..self.clone() }))
    }

    fn greatest_action(&self) -> f64 {
        if self.process.operator == Operator::HeavyTailed { MAX_EXPONENT } else { 1.0 }
    }

    fn is_smooth(&self) -> bool {
        self.process.problem.is_monotone() && self.process.selection.is_elitist()
    }
}
