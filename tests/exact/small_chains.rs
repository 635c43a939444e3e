//! Every problem, operator, λ and objective against the chain over all bit strings.

use crate::brute_force::*;
use crate::*;
use flipwise::mdp::{Actions, Objective};
use flipwise::solve;

fn chains(sizes: &[usize]) -> Vec<Chain> {
    let mut chains = Vec::new();
    for &n in sizes {
        for problem in PROBLEMS {
            for operator in OPERATORS {
                chains.extend((1..=3).map(|offspring| Chain { n, problem, operator, offspring }));
            }
        }
    }
    chains
}

fn actions(chain: &Chain) -> [f64; 3] {
    if chain.operator == "flips" { [1.0, 2.0, 3.0] } else { [0.15, 0.6, 1.0] }
}

/// Three policies: one that uses every action, one that always finishes, and one that often cannot.
fn policies(chain: &Chain) -> [Policy; 3] {
    let (n, actions) = (chain.n, actions(chain));
    let finishing = solve::optimise(&chain.model(), &chain.model().process().all_actions()).policy;
    let finishing = policy(n, |state| {
        if chain.operator == "flips" { finishing.actions[state].max(0.0) } else { 0.9 / (state as f64 + 1.0) }
    });
    [policy(n, |state| actions[state % 3]), finishing, policy(n, |_| actions[2])]
}

#[test]
fn times_and_deviations_of_any_policy() {
    let (mut finite, mut endless) = (0, 0);
    for chain in chains(&[3, 6, 8]) {
        let model = chain.model();
        for policy in policies(&chain) {
            let [first, second] = chain.moments(&chain.matrix(|state| policy.actions[state]), chain.best());
            let evaluation = solve::evaluate(&model, &policy);
            assert_close(evaluation.expected_time, mean(&first), 1e-11, &chain.link());
            for (actual, expected) in evaluation.time_from_state.iter().zip(chain.by_state(&first)) {
                assert_close(*actual, expected, 1e-11, &chain.link());
            }
            if mean(&first).is_finite() {
                assert_close(
                    evaluation.std_dev,
                    (mean(&second) - mean(&first) * mean(&first)).sqrt(),
                    1e-9,
                    &chain.link(),
                );
                finite += 1;
            } else {
                assert!(matches!(evaluation.failure, Some(solve::Failure::Stuck(_))), "{}", chain.link());
                endless += 1;
            }
        }
    }
    assert!(finite > 250 && endless > 100, "{finite} finite and {endless} endless cases");
}

/// The score of the objective when iteration t follows `matrix(t)`.
fn score<'a>(chain: &Chain, objective: Objective, matrix: impl Fn(usize) -> &'a Matrix) -> f64 {
    let fitness: Vec<f64> = chain.strings().map(|string| chain.fitness(string)).collect();
    match objective {
        Objective::Target(goal) => {
            let later = chain.moments(matrix(usize::MAX), goal)[0].clone();
            let step = |times: Vec<f64>, elapsed: usize| {
                let next = |string: usize| {
                    matrix(elapsed)[string]
                        .iter()
                        .zip(&times)
                        .filter(|term| *term.0 > 0.0)
                        .map(|(p, t)| p * t)
                        .sum::<f64>()
                };
                chain
                    .strings()
                    .map(|string| if fitness[string] < goal { 1.0 + next(string) } else { 0.0 })
                    .collect()
            };
            mean(&(0..BUDGET).rev().fold(later, step))
        }
        Objective::Budget(budget) => {
            mean(&(0..budget).rev().fold(fitness, |values, elapsed| expect(matrix(elapsed), &values)))
        }
        Objective::Discounted(discount) => {
            let step = |values: Vec<f64>, elapsed: usize| {
                let worth: Vec<f64> =
                    values.iter().zip(&fitness).map(|(value, fitness)| fitness + discount * value).collect();
                expect(matrix(elapsed), &worth)
                    .iter()
                    .zip(&fitness)
                    .map(|(worth, fitness)| worth - fitness)
                    .collect()
            };
            mean(&(0..60).rev().fold(vec![0.0; fitness.len()], step))
        }
    }
}

const BUDGET: usize = 4;

fn objectives(chain: &Chain) -> [Objective; 5] {
    let (best, budget) = (chain.best(), Objective::Budget(BUDGET));
    [
        Objective::Target(best),
        Objective::Target(best - 1.5),
        Objective::Discounted(0.0),
        Objective::Discounted(0.5),
        budget,
    ]
}

#[test]
fn every_objective_grades_every_optimal_policy() {
    for chain in chains(&[4, 6]) {
        let (model, listed) = (chain.model(), Actions::Listed(actions(&chain).to_vec().into()));
        for optimised in objectives(&chain) {
            let policy = solve::optimise_for(&model, &listed, optimised);
            // Optimal states have no action; any will do, since nothing beats them.
            let matrix = |elapsed: usize| {
                chain.matrix(|state| policy.at(elapsed as u64)[state].max(actions(&chain)[0]))
            };
            let matrices: Vec<Matrix> = (0..=policy.initial_steps.len()).map(matrix).collect();
            for objective in objectives(&chain) {
                let expected = score(&chain, objective, |elapsed| &matrices[elapsed.min(matrices.len() - 1)]);
                let what = format!("{} for {optimised:?} on {objective:?}", chain.link());
                assert_close(solve::evaluate_for(&model, &policy, objective), expected, 1e-10, &what);
            }
        }
    }
}

#[test]
fn each_optimum_is_the_best_of_all_policies_by_enumeration() {
    for chain in chains(&[4]) {
        let (model, actions) = (chain.model(), actions(&chain));
        let listed = Actions::Listed(actions.to_vec().into());
        let every_policy: Vec<Matrix> = (0..243)
            .map(|code| chain.matrix(|state| actions[code / 3_usize.pow(state as u32) % 3]))
            .collect();
        for objective in objectives(&chain) {
            let scores = every_policy.iter().map(|matrix| score(&chain, objective, |_| matrix));
            let best = match objective {
                Objective::Target(_) => scores.fold(f64::INFINITY, f64::min),
                Objective::Discounted(_) => scores.fold(0.0, f64::max),
                // A schedule is one stationary policy an iteration, and the best can be chosen from the end.
                Objective::Budget(budget) => {
                    let step = |values: Vec<f64>, _| {
                        every_policy
                            .iter()
                            .map(|matrix| expect(matrix, &values))
                            .max_by(|a, b| mean(a).total_cmp(&mean(b)))
                            .unwrap()
                    };
                    mean(
                        &(0..budget)
                            .fold(chain.strings().map(|string| chain.fitness(string)).collect(), step),
                    )
                }
            };
            let found =
                solve::evaluate_for(&model, &solve::optimise_for(&model, &listed, objective), objective);
            assert_close(found, best, 1e-10, &format!("{} on {objective:?}", chain.link()));
            if objective == Objective::Target(chain.best()) {
                assert_close(
                    solve::optimise(&model, &listed).evaluation.expected_time,
                    best,
                    1e-10,
                    &chain.link(),
                );
            }
        }
    }
}

#[test]
fn a_fixed_start_counts_only_the_states_that_it_can_reach() {
    let (mut saved, mut endless) = (0, 0);
    for chain in chains(&[6]) {
        for policy in policies(&chain) {
            let moments = chain.moments(&chain.matrix(|state| policy.actions[state]), chain.best());
            let [first, second] = moments.map(|moment| chain.by_state(&moment));
            for start in 0..=6 {
                let found = solve::evaluate(&chain.model().starting_in(Some(start)).unwrap(), &policy);
                assert_close(found.expected_time, first[start], 1e-11, &chain.link());
                if let Some(solve::Failure::Stuck(state)) = found.failure {
                    assert!(first[state].is_infinite(), "{}", chain.link());
                    endless += 1;
                } else {
                    let square = found.std_dev * found.std_dev + first[start] * first[start];
                    assert_close(square, second[start], 1e-9, &chain.link());
                    saved += usize::from(mean(&first).is_infinite() && first[start] > 0.0);
                }
            }
        }
    }
    assert!(saved > 20 && endless > 100, "{saved} finite and {endless} endless cases");
}

#[test]
fn the_best_constant_is_the_best_for_its_objective() {
    for chain in chains(&[5]) {
        let (model, actions) = (chain.model(), actions(&chain));
        let matrices = actions.map(|action| chain.matrix(|_| action));
        for objective in objectives(&chain) {
            let scores = matrices.iter().map(|matrix| score(&chain, objective, |_| matrix));
            let best = scores.reduce(if let Objective::Target(_) = objective { f64::min } else { f64::max });
            let found =
                solve::best_constant(&model, &model.process().actions(actions).unwrap(), Some(objective));
            let what = format!("{} on {objective:?}", chain.link());
            assert_close(solve::evaluate_for(&model, &found.policy, objective), best.unwrap(), 1e-10, &what);
        }
    }
}
