//! The transition matrix of a policy, and its powers.

use super::search::Precision;
use crate::mdp::{Model, Row, sum};
use crate::support::lanes::add_scaled;
use crate::support::task::Meter;

/// Mass below this is not moved, and a move with less than this share of the chance of leaving is dropped.
/// All of it together stays below what a row leaves out.
pub(crate) const NEGLIGIBLE: f64 = 1e-20;
/// Zeros between two stretches of a row are stored if they are fewer than this.
const LONGEST_GAP: usize = 32;
/// What a stretch costs beside its cells, in cells.
const STRETCH_WORK: usize = 12;

/// The moves of some number of iterations. The diagonal is kept as the chance of leaving, which may be tiny.
pub(crate) struct Kernel {
    pub iterations: f64,
    rows: Vec<Vec<Stretch>>,
    leave: Vec<f64>,
    /// The number of chances stored.
    pub cells: usize,
    /// Below this, mass is not moved and a share of the chance of leaving is dropped.
    negligible: f64,
    /// Whether mass can come back to a state.
    has_cycles: bool,
}

/// The chances of moving to neighbouring states. A row has several where it leads to both ends, as on TwoMax.
#[derive(Clone)]
struct Stretch {
    first: usize,
    chances: Box<[f64]>,
}

impl Kernel {
    fn empty(iterations: f64, states: usize, negligible: f64, has_cycles: bool) -> Self {
        Self {
            iterations,
            rows: vec![Vec::new(); states],
            leave: vec![0.0; states],
            cells: 0,
            negligible,
            has_cycles,
        }
    }

    /// One iteration, from the `open` states. A run is expected to be in one state at most `visits` times.
    pub(crate) async fn new(
        model: &dyn Model,
        actions: &[f64],
        open: &[usize],
        visits: f64,
        meter: &Meter,
    ) -> Self {
        let (mut kernel, mut row) =
            (Self::empty(1.0, actions.len(), NEGLIGIBLE / visits, visits > 1.0), Row::default());
        for &state in open {
            model.row(state, actions[state], Precision::Full.log_tolerance() + libm::log(visits), &mut row);
            kernel.store(state, row.total().min(1.0), row.states().start, row.chances());
            meter.tick(0.0, row.take_work()).await;
        }
        kernel
    }

    /// Twice as many iterations, from the `open` states.
    pub(crate) async fn squared(&self, open: &[usize], meter: &Meter) -> Self {
        let states = self.leave.len();
        let (mut squared, mut sums) =
            (Self::empty(2.0 * self.iterations, states, self.negligible, self.has_cycles), vec![0.0; states]);
        for &state in open {
            let (leave, mut low, mut end, mut work) = (self.leave[state], states, 0, 0);
            for (middle, chance) in self.moves(state) {
                sums[middle] += chance * (2.0 - leave - self.leave[middle]);
                work += self.spread(middle, chance, &mut sums);
                let onward = &self.rows[middle];
                low = onward.first().map_or(middle, |stretch| stretch.first.min(middle)).min(low);
                end = onward
                    .last()
                    .map_or(0, |stretch| stretch.first + stretch.chances.len())
                    .max(middle + 1)
                    .max(end);
            }
            // What has come back has not left.
            sums[state] = 0.0;
            let sums = &mut sums[low.min(end)..end];
            squared.store(
                state,
                if self.has_cycles { sum(sums).min(1.0) } else { leave * (2.0 - leave) },
                low,
                sums,
            );
            sums.fill(0.0);
            meter.tick(0.0, work / 2 + sums.len()).await;
        }
        squared
    }

    /// About what [`Kernel::squared`] would cost, in the unit of [`Kernel::apply`].
    pub(crate) fn squaring_work(&self, open: &[usize]) -> f64 {
        let width =
            |state: usize| self.rows[state].iter().map(|stretch| stretch.chances.len()).sum::<usize>() as f64;
        open.iter().map(|&state| (width(state) + 4.0) * (width(state) + STRETCH_WORK as f64)).sum()
    }

    /// Moves the mass of the `open` states, and returns the cells read.
    pub(crate) fn apply(&self, open: &[usize], mass: &mut [f64]) -> usize {
        let mut work = 2 * open.len();
        if self.has_cycles {
            let before = mass.to_vec();
            open.iter().for_each(|&state| mass[state] *= 1.0 - self.leave[state]);
            let moving = open.iter().filter(|&&state| before[state] > self.negligible);
            return work + moving.map(|&state| self.spread(state, before[state], mass)).sum::<usize>();
        }
        // The fittest states come first, so no mass moves twice.
        for &state in open {
            let amount = mass[state];
            if amount > NEGLIGIBLE {
                work += self.spread(state, amount, mass);
                mass[state] = amount * (1.0 - self.leave[state]);
            }
        }
        work
    }

    /// Frees the row of a state that no mass can reach any more.
    pub(crate) fn forget(&mut self, state: usize) {
        self.cells -=
            std::mem::take(&mut self.rows[state]).iter().map(|stretch| stretch.chances.len()).sum::<usize>();
    }

    fn moves(&self, state: usize) -> impl Iterator<Item = (usize, f64)> {
        let cells = self.rows[state]
            .iter()
            .flat_map(|stretch| (stretch.first..).zip(stretch.chances.iter().copied()));
        cells.filter(|&(_, chance)| chance > 0.0)
    }

    /// Adds what `amount` in `state` sends to other states, and returns the work.
    #[inline(always)]
    fn spread(&self, state: usize, amount: f64, mass: &mut [f64]) -> usize {
        let mut work = 0;
        for stretch in &self.rows[state] {
            add_scaled(&mut mass[stretch.first..], amount, &stretch.chances);
            work += STRETCH_WORK + stretch.chances.len();
        }
        work
    }

    /// Keeps the chances that count, of moving to `first`, `first + 1`, …
    fn store(&mut self, state: usize, leave: f64, first: usize, chances: &[f64]) {
        self.leave[state] = leave;
        let mut kept =
            (0..chances.len()).filter(|&index| chances[index] > self.negligible * leave).peekable();
        while let Some(from) = kept.next() {
            let mut to = from;
            while let Some(next) = kept.next_if(|&next| next - to <= LONGEST_GAP) {
                to = next;
            }
            self.rows[state].push(Stretch { first: first + from, chances: chances[from..=to].into() });
            self.cells += to + 1 - from;
        }
    }
}
