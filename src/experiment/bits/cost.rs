//! Estimates of work, in nanoseconds on one core, by which a link is refused before it starts.

use super::Setup;
use super::contender::{Contender, Source};
use super::settings::N;
use crate::link::LinkError;
use crate::mdp::{Actions, Objective};
use crate::problems::Statistic;

/// The most work for a link's exact results, and again for each simulation or distribution: ten minutes.
pub const MAX_WORK: f64 = 600e9;

/// The costs of a setup as if it had `n` bits.
pub struct Cost<'a> {
    setup: &'a Setup,
    pub n: f64,
    /// The share of states with a fitter one below them. The bounds discard little there.
    unbounded: f64,
}

impl<'a> Cost<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        let (n, landscape) = (setup.process.n(), setup.process.landscape());
        let (mut record, mut unbounded) = (0, 0);
        for state in (0..=n).take_while(|_| !landscape.rises_to(n)) {
            unbounded += usize::from(landscape.is_fitter(record, state));
            record = if landscape.is_fitter(state, record) { state } else { record };
        }
        Self { setup, n: n as f64, unbounded: unbounded as f64 / n as f64 }
    }

    /// One row, for an action that flips few bits or (`is_wide`) any number of them.
    fn row(&self, is_wide: bool) -> f64 {
        let (process, n) = (&self.setup.process, self.n);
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
        let (process, n) = (&self.setup.process, self.n);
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
            Actions::AllFlips => ((30.0 + n / 30.0) * narrow, n * wide),
        };
        n * (bounded + self.unbounded * unbounded)
    }

    /// How many passes over the states it takes to find and to evaluate a policy, and their work.
    pub fn solution(&self, source: &Source) -> (f64, f64) {
        let (search, evaluation) = (self.search(&self.setup.actions), self.evaluation());
        match source {
            Source::Optimum => (1.0, search),
            Source::Objective(Objective::Target(_)) => (3.0, 2.0 * search + evaluation),
            Source::Objective(Objective::Discounted(_)) => (2.0, search + evaluation),
            Source::Objective(Objective::Budget(budget)) => {
                (2.0 * *budget as f64, *budget as f64 * (search + evaluation))
            }
            Source::BestConstant => {
                let work = 3.0 * self.search(&self.setup.all_actions());
                (work / evaluation, work)
            }
            _ => (1.0, evaluation),
        }
    }

    /// How many passes it takes to grade a stationary policy on the other objectives.
    pub fn grading_passes(&self) -> f64 {
        let passes = |objective: &(String, Objective)| {
            if let Objective::Budget(budget) = objective.1 { budget as f64 } else { 1.0 }
        };
        self.setup.objectives.iter().map(passes).sum()
    }

    pub fn total(&self, contenders: &[Contender]) -> f64 {
        let grading = self.grading_passes() * self.evaluation();
        contenders.iter().map(|contender| self.solution(&contender.source).1 + grading).sum()
    }

    /// Refuses work past the limit, and names the largest n that is within it.
    pub fn check(&self, contenders: &[Contender]) -> Result<(), LinkError> {
        let work = self.total(contenders);
        if work <= MAX_WORK {
            return Ok(());
        }
        let mut n = self.n;
        while n > 1.0 && (Self { n, ..*self }).total(contenders) > MAX_WORK {
            // Down through the numbers with two significant digits.
            let unit = libm::exp10((libm::log10(n - 1.0).floor() - 1.0).max(0.0)).round();
            n = ((n - 1.0) / unit).floor() * unit;
        }
        Err(N.error(format!(
            "{}; with these settings n may be at most {n}",
            too_long("the exact results", work)
        )))
    }
}

/// Says that something is past [`MAX_WORK`].
pub fn too_long(what: &str, work: f64) -> String {
    let minutes = work / 60e9;
    let time =
        if minutes < 1e5 { format!("about {} minutes", minutes.ceil()) } else { "months or more".to_owned() };
    format!("{what} would take {time}, and the limit is {} minutes", MAX_WORK / 60e9)
}
