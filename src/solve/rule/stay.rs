//! The iterations that a rule spends at each point of its lattice before the state is left.
//!
//! They solve x = arrivals + x Q, where Q holds the moves that keep the state. Points are eliminated in the order of
//! the lattice, which keeps Q sparse, and each pivot is a sum of chances, so that nothing cancels.

#[derive(Default)]
pub(crate) struct Stay {
    points: Vec<Eliminated>,
    row: Vec<f64>,
}

/// A point's moves once the earlier points are eliminated.
#[derive(Clone, Default)]
struct Eliminated {
    /// The chance of moving to a later point or out. It is 0 if the point was passed over.
    pivot: f64,
    /// The shares of that which lead out, and to each later point.
    out: f64,
    later: Vec<(usize, f64)>,
    /// The chance of passing each earlier point on the way.
    earlier: Vec<(usize, f64)>,
}

impl Stay {
    pub(crate) fn reset(&mut self, points: usize) {
        self.points.resize(points, Eliminated::default());
        self.row.resize(points, 0.0);
        for point in &mut self.points {
            point.pivot = 0.0;
            point.later.clear();
            point.earlier.clear();
        }
    }

    /// Adds a point, later than all so far, with its moves that keep the state and its chance of leaving it.
    /// Returns false if it cannot be left.
    pub(crate) fn add(&mut self, point: usize, moves: [(usize, f64); 2], mut out: f64) -> bool {
        let (before, own) = self.points.split_at_mut(point);
        let (own, mut targets) = (&mut own[0], Vec::new());
        let mut reach = |row: &mut [f64], to: usize, chance: f64| {
            if to > point && row[to] == 0.0 && chance > 0.0 {
                targets.push(to);
            }
            row[to] += chance;
        };
        moves.iter().for_each(|&(to, chance)| reach(&mut self.row, to, chance));
        let lowest = moves.iter().filter(|step| step.1 > 0.0).map(|step| step.0).min().unwrap_or(point);
        for (index, earlier) in before.iter().enumerate().skip(lowest) {
            let chance = std::mem::take(&mut self.row[index]);
            if chance > 0.0 {
                own.earlier.push((index, chance));
                out += chance * earlier.out;
                earlier.later.iter().for_each(|&(to, share)| reach(&mut self.row, to, chance * share));
            }
        }
        self.row[point] = 0.0;
        own.pivot = out + targets.iter().map(|&to| self.row[to]).sum::<f64>();
        own.out = out / own.pivot;
        own.later.extend(targets.iter().map(|&to| (to, std::mem::take(&mut self.row[to]) / own.pivot)));
        own.pivot > 0.0
    }

    /// Passes what has arrived at a point on to the later ones.
    pub(crate) fn pass_on(&self, point: usize, arrivals: &mut [f64]) {
        self.points[point].later.iter().for_each(|&(to, share)| arrivals[to] += arrivals[point] * share);
    }

    /// Turns arrivals that have all been passed on into the solution.
    pub(crate) fn finish(&self, arrivals: &mut [f64]) {
        for (index, point) in self.points.iter().enumerate().rev() {
            arrivals[index] = if point.pivot > 0.0 { arrivals[index] / point.pivot } else { 0.0 };
            point.earlier.iter().for_each(|&(to, chance)| arrivals[to] += arrivals[index] * chance);
        }
    }

    pub(crate) fn solve(&self, arrivals: &mut [f64]) {
        (0..self.points.len()).for_each(|point| self.pass_on(point, arrivals));
        self.finish(arrivals);
    }
}
