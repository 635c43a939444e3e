//! An evolutionary algorithm on real bit strings, as a world to learn in.

use std::sync::Arc;

use super::spaces::below;
use super::{Action, Evolution, Offspring, Outcome, State, World};
use crate::mdp::{Objective, Policy};
use crate::problems::Process;
use crate::simulate::{Algorithm, Mutation};
use crate::support::random::Generator;

/// After this many random strings that are all at the goal, an episode starts in a state drawn uniformly.
const MOST_DRAWS: usize = 100;

/// What a learner sees of each state.
#[derive(Clone, Debug)]
pub struct Sight {
    /// The cell of each state. States at the goal have the number of cells.
    pub cell_of: Vec<usize>,
    /// The states short of the goal, least fit first.
    pub starts: Vec<usize>,
    pub cells: usize,
}

impl Sight {
    /// Each state is a cell, or with `bins` the fitness values are cut into that many runs of equal length.
    ///
    /// Returns `None` where every state is at the goal.
    pub fn new(process: &Process, objective: Option<Objective>, bins: Option<usize>) -> Option<Self> {
        let landscape = process.landscape();
        let goal = if let Some(Objective::Target(target)) = objective { target } else { f64::INFINITY };
        let is_short = |&state: &usize| landscape.fitness(state) < goal && !landscape.is_optimal(state);
        let starts: Vec<usize> = landscape.fittest_first().rev().filter(is_short).collect();
        let groups: Vec<&[usize]> =
            starts.chunk_by(|&a, &b| bins.is_some() && !landscape.is_fitter(b, a)).collect();
        let cells = bins.map_or(groups.len(), |bins| bins.min(groups.len()));
        let mut cell_of = vec![cells; landscape.states()];
        for (rank, group) in groups.iter().enumerate() {
            group.iter().for_each(|&state| cell_of[state] = rank * cells / groups.len());
        }
        (cells > 0).then_some(Self { cell_of, starts, cells })
    }

    /// The states of each cell.
    pub fn members(&self) -> impl Iterator<Item = &[usize]> {
        self.starts.chunk_by(|&a, &b| self.cell_of[a] == self.cell_of[b])
    }

    /// What the algorithm knows of itself and, if gains are rewarded, of the fitness that it sees.
    pub fn evolution(&self, process: &Process, objective: Option<Objective>) -> Evolution {
        let landscape = process.landscape();
        let middle = |states: &[usize]| landscape.fitness(states[states.len() / 2]);
        let fitness = || self.members().map(middle).chain([landscape.best_fitness()]).collect();
        Evolution {
            n: process.n(),
            operator: process.operator,
            offspring: process.offspring,
            fitness: matches!(objective, Some(Objective::Discounted(_))).then(fitness),
        }
    }

    /// The policy on the true states. Past a target, where nothing was learned, the last action goes on.
    pub fn policy(&self, process: &Process, by_cell: &[f64]) -> Policy {
        let action = |(state, &cell): (usize, &usize)| match process.landscape().is_optimal(state) {
            true => f64::NAN,
            false => by_cell[cell.min(self.cells - 1)],
        };
        Policy::stationary(self.cell_of.iter().enumerate().map(action).collect::<Vec<_>>())
    }
}

pub struct BitsWorld {
    algorithm: Algorithm,
    sight: Arc<Sight>,
    rewards_gains: bool,
    /// For each listed action, the value last asked for at it and its mutation.
    mutations: Vec<(f64, Mutation)>,
    /// Kept only for the learners that read it.
    offspring: Option<Vec<Offspring>>,
}

impl BitsWorld {
    pub fn new(
        process: &Process,
        sight: Arc<Sight>,
        actions: &[f64],
        rewards_gains: bool,
        lists_offspring: bool,
    ) -> Self {
        let prepare = |&action: &f64| (action, Mutation::new(process.operator, process.n(), action));
        Self {
            algorithm: Algorithm::new(process),
            sight,
            rewards_gains,
            mutations: actions.iter().map(prepare).collect(),
            offspring: lists_offspring.then(Vec::new),
        }
    }

    #[inline(always)]
    fn see(&self, state: usize) -> Option<State> {
        Some(self.sight.cell_of[state]).filter(|&cell| cell < self.sight.cells).map(State::of)
    }
}

impl World for BitsWorld {
    fn starts(&self) -> usize {
        self.sight.starts.len()
    }

    fn restart(&mut self, start: Option<usize>, random: &mut Generator) -> State {
        for _ in 0..if start.is_none() { MOST_DRAWS } else { 0 } {
            let state = self.algorithm.restart(random);
            if let Some(seen) = self.see(state) {
                return seen;
            }
        }
        let state = self.sight.starts[start.unwrap_or_else(|| below(self.starts(), random))];
        self.algorithm.restart_in(state, random);
        State::of(self.sight.cell_of[state])
    }

    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let outcome = self.trial(action, random);
        self.algorithm.accept();
        outcome
    }

    #[inline(always)]
    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let Self { algorithm, sight, mutations, offspring, .. } = self;
        let (value, mutation) = &mut mutations[action.index];
        if *value != action.value {
            let process = algorithm.process();
            (*value, *mutation) = (action.value, Mutation::new(process.operator, process.n(), action.value));
        }
        let from = algorithm.state();
        let to = match offspring {
            None => algorithm.propose(mutation, random, |_, _| {}),
            Some(offspring) => {
                offspring.clear();
                algorithm.propose(mutation, random, |flips, fitter| {
                    offspring.push(Offspring { flips, cell: sight.cell_of[fitter.unwrap_or(from)] });
                })
            }
        };
        let landscape = algorithm.process().landscape();
        let reward = if self.rewards_gains { landscape.fitness(to) - landscape.fitness(from) } else { -1.0 };
        Outcome { reward, to: self.see(to) }
    }

    fn offspring(&self) -> &[Offspring] {
        self.offspring.as_deref().unwrap_or_default()
    }
}
