//! A Markov chain over all 2ⁿ strings, written from the definitions alone.

use flipwise::problems::{BitModel, Operator, Problem, Process};

pub const PROBLEMS: [&str; 7] = [
    "onemax",
    "leadingones",
    "jump:2",
    "custom:max(s,n-s)",
    "custom:if(s==0,n+1,s)",
    "custom:if(s<=n-3,s,s-2.5)",
    "custom:mod(s*s,5)",
];
pub const OPERATORS: [&str; 4] = ["standard", "resampling", "shift", "flips"];

pub struct Chain {
    pub n: usize,
    pub problem: &'static str,
    pub operator: &'static str,
    pub offspring: u32,
}

/// For each string, the chance of each next string.
pub type Matrix = Vec<Vec<f64>>;

impl Chain {
    pub fn link(&self) -> String {
        format!(
            "problem={}&n={}&mutation={}&lambda={}&accept=better",
            self.problem, self.n, self.operator, self.offspring
        )
    }

    /// The model that is to be checked.
    pub fn model(&self) -> BitModel {
        let operators = [Operator::Standard, Operator::Resampling, Operator::Shift, Operator::Flips];
        let operator = operators[OPERATORS.iter().position(|&name| name == self.operator).unwrap()];
        BitModel::new(
            &Process::new(Problem::parse(self.problem, self.n).unwrap(), operator, self.offspring).unwrap(),
        )
    }

    pub fn strings(&self) -> std::ops::Range<usize> {
        0..1 << self.n
    }

    pub fn state(&self, string: usize) -> usize {
        (if self.problem == "leadingones" { string.trailing_ones() } else { string.count_ones() }) as usize
    }

    pub fn fitness(&self, string: usize) -> f64 {
        let (n, s) = (self.n as f64, self.state(string) as f64);
        match PROBLEMS.iter().position(|problem| *problem == self.problem).unwrap() {
            2 if s <= n - 2.0 || s == n => 2.0 + s,
            2 => n - s,
            3 => s.max(n - s),
            4 if s == 0.0 => n + 1.0,
            5 if s > n - 3.0 => s - 2.5,
            6 => s * s % 5.0,
            _ => s,
        }
    }

    pub fn best(&self) -> f64 {
        self.strings().map(|string| self.fitness(string)).fold(f64::MIN, f64::max)
    }

    pub fn mask_chance(&self, mask: usize, action: f64) -> f64 {
        let (n, flips) = (self.n as f64, f64::from(mask.count_ones()));
        let plain = |flips: f64| libm::pow(action, flips) * libm::pow(1.0 - action, n - flips);
        match self.operator {
            "standard" => plain(flips),
            "flips" if flips == action => {
                1.0 / self.strings().filter(|other| other.count_ones() == mask.count_ones()).count() as f64
            }
            "flips" => 0.0,
            _ if mask == 0 => 0.0,
            "resampling" => plain(flips) / (1.0 - plain(0.0)),
            _ => plain(flips) + if flips == 1.0 { plain(0.0) / n } else { 0.0 },
        }
    }

    /// Offspring are made one after another, and each replaces the best so far only if it is fitter.
    pub fn matrix(&self, action: impl Fn(usize) -> f64) -> Matrix {
        let fitness: Vec<f64> = self.strings().map(|string| self.fitness(string)).collect();
        let masks: Matrix = (0..=self.n)
            .map(|state| self.strings().map(|mask| self.mask_chance(mask, action(state))).collect())
            .collect();
        let row = |parent: usize| {
            let mut best: Vec<f64> = self.strings().map(|string| f64::from(string == parent)).collect();
            for _ in 0..self.offspring {
                let mut next = vec![0.0; best.len()];
                for (held, &chance) in best.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                    for (mask, mask_chance) in masks[self.state(parent)].iter().enumerate() {
                        let child = parent ^ mask;
                        next[if fitness[child] > fitness[held] { child } else { held }] +=
                            chance * mask_chance;
                    }
                }
                best = next;
            }
            best
        };
        self.strings().map(row).collect()
    }

    pub fn fittest_first(&self) -> Vec<usize> {
        let mut strings: Vec<usize> = self.strings().collect();
        strings.sort_by(|&a, &b| self.fitness(b).total_cmp(&self.fitness(a)));
        strings
    }

    /// The first two moments of the time to `goal` from each string.
    pub fn moments(&self, matrix: &Matrix, goal: f64) -> [Vec<f64>; 2] {
        let (mut first, mut second) = (vec![0.0; matrix.len()], vec![0.0; matrix.len()]);
        for string in self.fittest_first().into_iter().filter(|&string| self.fitness(string) < goal) {
            let away = |values: &[f64]| {
                let moves = matrix[string]
                    .iter()
                    .zip(values)
                    .enumerate()
                    .filter(|(next, (chance, _))| *next != string && **chance > 0.0);
                moves.map(|(_, (chance, value))| chance * value).fold(0.0, |sum, term| sum + term)
            };
            let leave = away(&vec![1.0; matrix.len()]);
            first[string] = (1.0 + away(&first)) / leave;
            second[string] = (2.0 * first[string] - 1.0 + away(&second)) / leave;
        }
        [first, second]
    }

    /// The mean over the strings in each state.
    pub fn by_state(&self, values: &[f64]) -> Vec<f64> {
        let of_state = |state| {
            self.strings()
                .filter(|&string| self.state(string) == state)
                .map(|string| values[string])
                .collect::<Vec<_>>()
        };
        (0..=self.n).map(|state| mean(&of_state(state))).collect()
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The expected next value from each string.
pub fn expect(matrix: &Matrix, values: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| row.iter().zip(values).map(|(chance, value)| chance * value).sum()).collect()
}
