//! Estimates of work, in nanoseconds on one core, by which a job is refused before it starts.

use super::process::Process;
use crate::fitness::Statistic;
use crate::mdp::{Actions, Objective};

/// The work of solving a process.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    process: &'a Process,
    /// The process's number of bits, or another to estimate for.
    n: f64,
    /// The share of states with a fitter one below them. The bounds discard little there.
    unbounded: f64,
}

impl<'a> Work<'a> {
    pub fn of(process: &'a Process) -> Self {
        let (n, landscape) = (process.n(), process.landscape());
        let (mut record, mut unbounded) = (0, 0);
        for state in (0..=n).take_while(|_| !landscape.rises_to(n)) {
            unbounded += usize::from(landscape.is_fitter(record, state));
            record = if landscape.is_fitter(state, record) { state } else { record };
        }
        Self { process, n: n as f64, unbounded: unbounded as f64 / n as f64 }
    }

    /// The same for another number of bits.
    pub fn with_bits(self, n: f64) -> Self {
        Self { n, ..self }
    }

    /// One row, for an action that flips few bits or (`is_wide`) any number of them.
    fn row(&self, is_wide: bool) -> f64 {
        let (process, n) = (self.process, self.n);
        let doublings = f64::from(process.offspring.ilog2());
        let cells = match process.problem.statistic {
            Statistic::LeadingOnes if process.offspring > 1 => {
                return n.min(50.0) * n.min(50.0) * (2.0 + doublings);
            }
            Statistic::LeadingOnes => 50.0,
            Statistic::Ones if process.problem.is_monotone() => {
                60.0 + if is_wide { 8.0 * n.sqrt() } else { 0.0 }
            }
            Statistic::Ones => n.min(100.0 + if is_wide { 30.0 * n.sqrt() } else { 100.0 }) * 2.0,
        };
        let sorting = if process.offspring > 1 { n * self.unbounded } else { 0.0 };
        60.0 + cells * (1.0 + doublings / 3.0) + sorting
    }

    /// A pass over the states under a given policy.
    pub fn evaluation(&self) -> f64 {
        self.n * self.row(false) * 2.0
    }

    /// A pass that searches each state for its best action.
    pub fn search(&self, actions: &Actions) -> f64 {
        let (process, n) = (self.process, self.n);
        let (narrow, wide) = (self.row(false), self.row(true));
        let (bounded, unbounded) = match actions {
            Actions::Listed(list) => {
                let is_wide = |action: f64| process.operator.flips_of(action, process.n()) > 30.0;
                let wide_ones = list.iter().filter(|&&action| is_wide(action)).count() as f64;
                let all = wide_ones * wide + (list.len() as f64 - wide_ones) * narrow;
                // If even the narrowest action is wide, times overflow and leave nothing to bound by.
                (if is_wide(list[0]) { all } else { list.len() as f64 * narrow / 2.0 }, all)
            }
            _ if process.problem.is_monotone() => (30.0 * narrow, 0.0),
            Actions::Continuous => ((30.0 + n.sqrt() / 4.0) * narrow, (7.0 * n.sqrt() + 20.0) * wide),
            _ => ((30.0 + n / 30.0) * narrow, n * wide),
        };
        n * (bounded + self.unbounded * unbounded)
    }

    /// Finding the best policy for an objective, and its run time.
    pub fn optimum(&self, actions: &Actions, objective: Option<Objective>) -> f64 {
        let (search, evaluation) = (self.search(actions), self.evaluation());
        match objective {
            None => search,
            Some(Objective::Target(_)) => 2.0 * search + evaluation,
            Some(Objective::Discounted(_)) => search + evaluation,
            Some(Objective::Budget(budget)) => budget as f64 * (search + evaluation),
        }
    }

    /// One simulated iteration with an action.
    pub fn iteration(&self, action: f64) -> f64 {
        let flips = self.process.operator.flips_of(action, self.process.n());
        f64::from(self.process.offspring) * (15.0 + (6.0 * flips).min(20.0 + self.n / 3.0))
    }

    /// Finding the best constant among all actions.
    pub fn best_constant(&self, objective: Option<Objective>) -> f64 {
        3.0 * self.search(&self.process.all_actions()) * objective.map_or(1.0, Objective::passes)
    }
}
