//! The run-time distribution, point by point.

use super::*;
use crate::mdp::Objective;
use crate::solve::{self, Detail, Distribution, QUANTILES, Solution};
use crate::support::task::complete;

fn distribution(model: &BitModel, policy: Policy, points: f64, coverage: f64) -> (Solution, Distribution) {
    let solution = Solution { evaluation: solve::evaluate(model, &policy), policy, iterations: None };
    let detail = Detail { points, coverage, max_work: f64::INFINITY };
    let distribution =
        complete(async |meter| solve::paced::distribution(model, &solution, detail, meter).await).unwrap();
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
fn long_steps_agree_with_single_ones_over_many_states() {
    for (case, rate) in
        [("problem=leadingones&n=150", 0.01), ("n=700", 0.002), ("problem=custom:max(s,n-s)&n=300", 0.004)]
    {
        let (setup, model) = setup(case);
        let [coarse, fine] = [300.0, f64::INFINITY]
            .map(|points| distribution(&model, policy(setup.process.n(), |_| rate), points, 0.999).1);
        assert_eq!(coarse.quantiles, fine.quantiles, "{case}");
        for (time, share) in coarse.times.iter().zip(coarse.finished.iter()).take(coarse.times.len() - 1) {
            assert!((share - fine.finished[*time as usize]).abs() < 1e-11, "{case}");
        }
    }
}
