//! The exact run-time distribution.

use crate::brute_force::*;
use crate::*;
use flipwise::mdp::Objective;
use flipwise::solve::{
    Detail, Distribution, QUANTILES, Solution, {self},
};
use flipwise::support::task::complete;

fn distribution(model: &BitModel, policy: Policy, points: f64, coverage: f64) -> (Solution, Distribution) {
    let solution = Solution { evaluation: solve::evaluate(model, &policy), policy };
    let detail = Detail { points, coverage, max_work: f64::INFINITY };
    let distribution =
        complete(async |meter| solve::distribution(model, &solution, detail, meter).await).unwrap();
    (solution, distribution)
}

#[test]
fn its_mean_and_deviation_are_the_expected_times() {
    for problem in PROBLEMS {
        for rest in ["mutation=standard", "mutation=shift&lambda=3", "mutation=flips&actions=all"] {
            let (setup, model) = setup(&format!("problem={problem}&n=12&{rest}"));
            for objective in [Objective::Discounted(0.9), Objective::Budget(9)] {
                let (solution, found) = distribution(
                    &model,
                    solve::optimise_for(&model, &setup.actions, objective),
                    f64::INFINITY,
                    1.0 - 1e-12,
                );
                let survival = || {
                    found
                        .times
                        .iter()
                        .zip(found.finished.iter())
                        .map(|(time, finished)| (time, 1.0 - finished))
                };
                let mean: f64 = survival().map(|(_, left)| left).sum();
                let square: f64 = survival().map(|(time, left)| (2.0 * time + 1.0) * left).sum();
                assert_close(mean, solution.evaluation.expected_time, 1e-9, problem);
                assert_close((square - mean * mean).sqrt(), solution.evaluation.std_dev, 1e-7, problem);
            }
        }
    }
}

#[test]
fn it_matches_the_chain_over_all_strings() {
    for problem in PROBLEMS {
        let chain = Chain { n: 6, problem, operator: "standard", offspring: 2 };
        let (matrix, (_, found)) = (
            chain.matrix(|_| 0.4),
            distribution(&setup(&chain.link()).1, policy(6, |_| 0.4), f64::INFINITY, 0.999),
        );
        let mut finished: Vec<f64> =
            chain.strings().map(|string| f64::from(chain.fitness(string) == chain.best())).collect();
        for &share in found.finished.iter() {
            assert_close(share, mean(&finished), 1e-11, problem);
            finished = expect(&matrix, &finished);
        }
    }
}

#[test]
fn matrix_powers_give_the_points_and_quantiles_of_single_steps() {
    let model = setup("problem=jump:3&n=20").1;
    let [(_, coarse), (_, fine)] =
        [100.0, f64::INFINITY].map(|points| distribution(&model, policy(20, |_| 0.05), points, 0.9999));
    assert!(coarse.times[1] >= 512.0);
    for (time, share) in coarse.times.iter().zip(coarse.finished.iter()).take(100) {
        assert_close(*share, fine.finished[*time as usize], 1e-10, "a point");
    }
    assert_eq!(
        coarse.quantiles,
        QUANTILES.map(|level| fine.finished.iter().position(|&share| share >= level).unwrap() as f64)
    );
}

#[test]
fn random_search_is_geometric_even_when_it_takes_ages() {
    let (_, found) = distribution(&setup("n=60").1, policy(60, |_| 0.5), 300.0, 0.999);
    for (level, time) in QUANTILES.into_iter().zip(found.quantiles) {
        assert_close(time, -libm::log1p(-level) * libm::exp2(60.0), 1e-9, "a quantile");
    }
}
