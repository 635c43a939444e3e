//! Summaries of samples that take constant memory and can be merged.

use serde::{Deserialize, Serialize};

/// Count, mean and spread.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moments {
    pub count: u32,
    pub mean: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.merge(&Self { count: 1, mean: value, squares: 0.0 });
    }

    /// Chan, Golub and LeVeque's update.
    pub(crate) fn merge(&mut self, other: &Self) {
        let (gap, share) =
            (other.mean - self.mean, f64::from(other.count) / f64::from((self.count + other.count).max(1)));
        self.squares += other.squares + gap * gap * share * f64::from(self.count);
        self.mean += gap * share;
        self.count += other.count;
    }

    /// The sample standard deviation, which takes two samples.
    pub fn std_dev(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / f64::from(self.count - 1)).sqrt())
    }

    /// Half the width of the mean's 95% interval, by Student's t.
    pub fn margin(&self) -> Option<f64> {
        Some(student_95(self.count as usize) * self.std_dev()? / f64::from(self.count).sqrt())
    }
}

/// The standard errors in half a 95% interval of a mean: Student's t, to three decimals.
pub(crate) fn student_95(runs: usize) -> f64 {
    let few = [0.0, 0.0, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447];
    let x = 1.0 / (runs as f64 - 1.0);
    few.get(runs).copied().unwrap_or(1.96 + x * (2.372 + x * (2.823 + x * (2.556 + x * 1.59))))
}

/// Counts of run times. Bins double in width whenever a time does not fit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Histogram {
    doublings: u32,
    /// Bin i counts the times from i × width up to the next bin.
    pub counts: Vec<u32>,
}

impl Histogram {
    const BINS: u64 = 96;

    pub fn width(&self) -> u64 {
        1 << self.doublings
    }

    pub(crate) fn add(&mut self, time: u64, count: u32) {
        while time >> self.doublings >= Self::BINS {
            self.widen();
        }
        let bin = (time >> self.doublings) as usize;
        self.counts.resize(self.counts.len().max(bin + 1), 0);
        self.counts[bin] += count;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        while self.doublings < other.doublings {
            self.widen();
        }
        (0..).zip(&other.counts).for_each(|(bin, &count)| self.add(bin << other.doublings, count));
    }

    fn widen(&mut self) {
        self.counts = self.counts.chunks(2).map(|pair| pair.iter().sum()).collect();
        self.doublings += 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn intervals_use_the_tabulated_values_of_students_t() {
        for (runs, tabulated) in [(2, 12.706), (8, 2.365), (11, 2.228), (30, 2.045), (121, 1.980)] {
            assert!((super::student_95(runs) - tabulated).abs() < 1e-3, "{runs} runs");
        }
    }
}
