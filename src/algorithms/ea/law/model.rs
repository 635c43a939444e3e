//! What the laws of a process are computed from.

use crate::Error;
use crate::algorithms::ea::process::Process;
use crate::mutation::{FlipLaw, Operator};
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

/// e to minus this is zero in floating point.
pub(crate) const UNDERFLOW: f64 = 760.0;

/// The parts of this many exponents are kept.
const KEPT_EXPONENTS: usize = 64;

/// Laws of flips, each with its chance.
pub(crate) type Parts = [(FlipLaw, f64)];

/// The exact model of a [`Process`].
#[derive(Clone, Debug)]
pub struct BitModel {
    pub(super) process: Process,
    /// 1/1, 1/2, 1/3, …, which keeps divisions out of the hottest loop.
    pub(super) reciprocals: Vec<f64>,
    pub(super) log_offspring: f64,
    /// The laws that every offspring draws from, whatever the action.
    pub(super) mix: Option<Arc<Parts>>,
    /// The parts of heavy-tailed mutation for the exponents that were last used.
    exponents: RefCell<Vec<(f64, Arc<Parts>)>>,
    pub(super) start_state: Option<usize>,
    pub(super) start: OnceCell<Vec<f64>>,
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

    pub(super) fn n(&self) -> usize {
        self.reciprocals.len() - 1
    }

    #[inline(always)]
    pub(super) fn may_cycle(&self, state: usize) -> bool {
        self.process.selection.may_cycle(self.process.landscape(), state)
    }

    #[inline(always)]
    pub(super) fn is_mixed(&self) -> bool {
        self.mix.is_some() || self.process.operator == Operator::HeavyTailed
    }

    /// The laws that an offspring draws from, if there are several.
    #[inline(always)]
    pub(super) fn mixed(&self, action: f64) -> Option<Arc<Parts>> {
        self.is_mixed().then(|| self.mix.clone().unwrap_or_else(|| self.heavy_tailed(action)))
    }

    fn heavy_tailed(&self, exponent: f64) -> Arc<Parts> {
        let mut known = self.exponents.borrow_mut();
        let index = known.iter().position(|known| known.0 == exponent).unwrap_or_else(|| {
            known.truncate(KEPT_EXPONENTS - 1);
            known.push((exponent, FlipLaw::parts(Operator::HeavyTailed, self.n(), exponent).into()));
            known.len() - 1
        });
        known[index].1.clone()
    }

    pub(super) fn flip_law(&self, action: f64) -> FlipLaw {
        FlipLaw::new(self.process.operator, self.n(), action)
    }
}
