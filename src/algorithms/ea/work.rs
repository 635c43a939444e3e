//! Estimates of work, in nanoseconds on one core, by which a job is refused before it starts.

use super::automatic::automatic_actions;
use super::best_set::has_intervals;
use super::process::Process;
use crate::fitness::Statistic;
use crate::mdp::{Actions, Objective, Success, SuccessRule};
use crate::mutation::Operator;
use crate::solve::{best_set, rule};
use crate::support::numbers::spread_over;

/// The work of solving a process.
#[derive(Clone, Copy)]
pub(crate) struct Work<'a> {
    process: &'a Process,
    /// The process's number of bits, or another to estimate for.
    n: f64,
    shares: Shares,
}

/// The shares of all states that are of each costly kind.
#[derive(Clone, Copy, Default)]
struct Shares {
    /// Past the end of the first rise, where a row is searched for its fitter states.
    irregular: f64,
    /// With a fitter state below. The bounds discard little there.
    two_sided: f64,
    /// With no fitter state nearby. The bounds discard nothing, and rows reach as far as floats do.
    isolated: f64,
}

/// A state is isolated if none this near is fitter.
const NEARBY: usize = 6;
/// With more flips than this, the time on a slope is too large for a float, and grading stops early.
const MOST_USEFUL_FLIPS: f64 = 300.0;

impl<'a> Work<'a> {
    pub(crate) fn of(process: &'a Process) -> Self {
        let (n, landscape, mut shares) = (process.n(), process.landscape(), Shares::default());
        for state in (0..=n).rev().take_while(|&state| !landscape.rises_to((state + 1).min(n))) {
            let share = |counts: bool| f64::from(counts && !landscape.is_optimal(state)) / n as f64;
            let mut nearby = state.saturating_sub(NEARBY)..=n.min(state + NEARBY);
            shares.irregular += share(true);
            shares.two_sided += share(landscape.fitter_span(state).start < state);
            shares.isolated += share(!nearby.any(|other| landscape.is_fitter(other, state)));
        }
        Self { process, n: n as f64, shares }
    }

    /// The same for another number of bits.
    pub(crate) fn with_bits(self, n: f64) -> Self {
        Self { n, ..self }
    }

    /// One row, for an action that flips about so many bits.
    fn row(&self, flips: f64) -> f64 {
        if self.process.operator != Operator::HeavyTailed {
            return self.plain_row(flips);
        }
        let part = if self.process.problem.statistic == Statistic::Ones {
            self.plain_row(self.n / 8.0) / 3.0
        } else {
            1500.0
        };
        self.n / 2.0 * part
    }

    fn plain_row(&self, flips: f64) -> f64 {
        let (process, n) = (self.process, self.n);
        let doublings = f64::from(process.offspring.ilog2());
        let cells = match process.problem.statistic {
            Statistic::LeadingOnes if process.offspring > 1 => {
                return n.min(50.0) * n.min(50.0) * (2.0 + doublings);
            }
            Statistic::LeadingOnes => 50.0,
            Statistic::Ones => {
                let least = if process.operator.takes_rate() { 45.0 } else { 0.0 };
                let cells = least + 16.0 * (flips * (1.0 - flips / n)).max(0.0).sqrt();
                cells.min(2.0 * n) * (1.0 + 3.0 * self.shares.irregular)
            }
        };
        50.0 + cells * (1.0 + doublings / 3.0)
    }

    /// A pass over the states under a given policy.
    pub(crate) fn evaluation(&self) -> f64 {
        self.n * self.row(1.0) * 2.0 + self.elimination()
    }

    /// The same under a mix of so many actions.
    pub(crate) fn mixed_evaluation(&self, actions: usize) -> f64 {
        self.n * self.row(self.n / 5.0) * 3.0 * actions as f64 + self.elimination()
    }

    /// The share of states that lie on cycles, and the size of their largest block.
    fn cycles(&self) -> (f64, f64) {
        let (landscape, selection) = (self.process.landscape(), self.process.selection);
        let (states, block) = (landscape.states(), selection.largest_block(landscape));
        let cyclic = spread_over(states, 200)
            .filter(|&state| block > 1 && selection.may_cycle(landscape, state))
            .count();
        let scale = self.n / self.process.n() as f64;
        (
            (cyclic as f64 / states.min(200) as f64).max((block - 1) as f64 / states as f64),
            block as f64 * scale,
        )
    }

    /// Solving the equations of the blocks once, whose rows are bands.
    fn elimination(&self) -> f64 {
        let (share, block) = self.cycles();
        let band = block.min(if self.process.operator == Operator::HeavyTailed { block } else { 200.0 });
        share * self.n * (10.0 * self.row(1.0) + band * band / 2.0)
    }

    /// The number of actions that a search may try in one state, and the work of a row for each.
    fn candidates(&self, actions: &Actions) -> (f64, f64) {
        let count = match actions {
            Actions::Listed(list) => {
                let flips =
                    list.iter().map(|&action| self.process.operator.flips_of(action, self.n as usize));
                return (list.len() as f64, flips.map(|flips| self.row(flips)).sum());
            }
            _ if self.process.operator == Operator::HeavyTailed => 45.0,
            _ if self.process.problem.is_monotone() && self.process.selection.is_elitist() => {
                4.0 * libm::log(self.n) + 20.0
            }
            Actions::Continuous => 7.0 * self.n.sqrt() + 20.0,
            _ => self.n,
        };
        (count, count * self.row(self.n / 5.0))
    }

    /// A pass that searches each state for its best action.
    pub(crate) fn search(&self, actions: &Actions) -> f64 {
        let (Shares { irregular, two_sided, isolated }, narrow) = (self.shares, self.row(1.0));
        let (count, all) = self.candidates(actions);
        let bounded = match actions {
            // If even the narrowest action is wide, times overflow and leave nothing to bound by.
            Actions::Listed(list) if self.process.operator.flips_of(list[0], self.n as usize) > 30.0 => {
                all / 2.0
            }
            Actions::Listed(_) => (6.0 + count * 0.7) * narrow,
            _ if self.process.problem.is_monotone() => 35.0 * narrow,
            Actions::AllFlips => 35.0 * narrow + 20.0 * self.n,
            _ => (35.0 + self.n.sqrt() / 4.0) * narrow,
        };
        // Few rows of an isolated state come near a fitter one. The others cost next to nothing.
        let near = if self.process.operator.takes_rate() { (60.0 / self.n.sqrt()).min(1.5) } else { 0.0 };
        // Policy iteration searches a block about ten times, with no bounds, and a wide action fills its matrix.
        let (share, block) = self.cycles();
        let rounds = if block > 2.5 { 10.0 } else { 3.0 };
        let iteration = rounds * share * self.n * (2.0 * all + block * block / 20.0);
        let bounded = if self.process.operator == Operator::HeavyTailed { all } else { bounded };
        iteration + self.n * (bounded + irregular * 50.0 * count + (two_sided * 0.7 + isolated * near) * all)
    }

    /// Finding the best policy for an objective, and its run time.
    pub(crate) fn optimum(&self, actions: &Actions, objective: Option<Objective>) -> f64 {
        let (search, evaluation) = (self.search(actions), self.evaluation());
        match objective {
            None => search,
            Some(Objective::Target(_) | Objective::Discounted(_)) => 2.0 * search + evaluation,
            Some(Objective::Budget(budget)) => budget as f64 * (search + evaluation),
        }
    }

    /// Grading a rule with memory. On a slope, runs come to few of its values.
    pub(crate) fn rule(&self, rule: &SuccessRule) -> f64 {
        let points = rule::points(rule) as f64;
        match (self.process.problem.is_monotone(), rule.success) {
            (true, Success::Gain) => {
                self.n * points.min(40.0 + 5.0 * rule.failures as f64) * 5.0 * self.row(4.0)
            }
            _ => self.n * points * 40.0 * self.row(self.n / 30.0),
        }
    }

    /// Finding the best sets of up to `size` actions.
    pub(crate) fn best_sets(&self, size: usize) -> f64 {
        let (process, count) = (self.process, size as f64);
        if has_intervals(process) {
            return self.n
                * (4.0 + 2.0 * count)
                * if process.operator.takes_rate() { 1200.0 + 80.0 * count * count } else { self.n };
        }
        let candidates = automatic_actions(process).list(process.n()).unwrap_or_default();
        let typical = Actions::Listed(
            spread_over(candidates.len(), size.div_ceil(2) + 1).map(|index| candidates[index]).collect(),
        );
        best_set::solutions(size, candidates.len() as f64) * self.search(&typical)
    }

    /// Finding the best mix of flip counts. It holds a row for every state and count.
    pub(crate) fn best_mix(&self) -> f64 {
        self.n * self.n * self.row(self.n / 5.0) * 60.0
    }

    /// One simulated iteration with an action.
    pub(crate) fn iteration(&self, action: f64) -> f64 {
        let flips = self.process.operator.flips_of(action, self.process.n());
        let drawing = if self.process.operator == Operator::HeavyTailed { 300.0 } else { 15.0 };
        f64::from(self.process.offspring) * (drawing + (6.0 * flips).min(20.0 + self.n / 3.0))
    }

    /// Finding the best constant among all actions.
    pub(crate) fn best_constant(&self, objective: Option<Objective>) -> f64 {
        let (landscape, (count, all)) =
            (self.process.landscape(), self.candidates(&self.process.all_actions()));
        let goal = match objective {
            None => landscape.best_fitness(),
            Some(Objective::Target(goal)) => goal,
            Some(gain) => return self.n * 1.5 * all * gain.passes() + count * self.elimination(),
        };
        let each = if self.process.has_cycles() || self.process.operator == Operator::HeavyTailed {
            3.0 * all + count * self.elimination() / self.n
        } else if self.process.problem.is_monotone() {
            100.0 * self.row(1.0)
        } else if self.process.operator.takes_rate() {
            count.min(250.0)
                * self.row(MOST_USEFUL_FLIPS.min(self.n / 5.0))
                * (1.0 - 0.5 * self.shares.isolated)
        } else {
            // Few counts lead to the goal from the fittest state short of it, unless that is far from both ends.
            let last = landscape.fittest_first().find(|&state| landscape.fitness(state) < goal).unwrap_or(0);
            let inward = last.min(self.process.n() - last) as f64;
            let finishing = if inward > 0.4 * self.process.n() as f64 {
                self.n / 2.0
            } else {
                inward.min(MOST_USEFUL_FLIPS) / 2.0
            };
            (3.0 + finishing) * self.row(finishing)
        };
        self.n * each
    }
}
