//! The moving peak: its optimum, the paper's experiment, and the three extensions of QBEA.

use crate::experiment::peak::PeakResult;
use crate::peak::{Landscape, Peak};
use crate::support::random::stream;

use super::{assert_near, run};

fn results(link: &str) -> Vec<PeakResult> {
    run(&format!("problem=moving-peak&{link}")).peak().unwrap().results.clone()
}

fn total(result: &PeakResult) -> f64 {
    result.total_reward.unwrap()
}

fn standard_error(result: &PeakResult) -> f64 {
    result.std_dev.unwrap() / (result.repeats.len() as f64).sqrt()
}

#[test]
fn the_optimum_and_ideal_edo_earn_their_exact_totals() {
    for (bias, best, myopic) in [(100, 125_010.0, 30_200.0), (15, 40_010.0, 30_030.0)] {
        let found = results(&format!("bias={bias}&learner=edo"));
        assert_eq!((total(&found[0]), total(&found[1])), (best, myopic));
        let continuous = results(&format!("bias={bias}&actions=continuous&learner=edo"));
        assert_near(total(&continuous[0]), best, 1e-9);
        assert_near(total(&continuous[1]), myopic, 0.01);
    }
}

/// The best total over every sequence of actions, straight from Equations 2 and 3.
fn enumerate(actions: &[f64], theta: f64, c: f64, b: f64, steps: u32) -> f64 {
    let total = |&x: &f64| {
        let next_b = if x >= 0.0 { theta } else { -theta };
        30.0 - 2.0 * (x - c).abs()
            + b
            + if steps > 1 { enumerate(actions, theta, -c, next_b, steps - 1) } else { 0.0 }
    };
    actions.iter().map(total).fold(f64::MIN, f64::max)
}

#[test]
fn the_optimum_is_that_of_enumeration() {
    for actions in [&[-10.0, -5.0, 0.0, 5.0, 10.0][..], &[-7.0, -0.5, 3.0, 9.0], &[-9.0, -2.0], &[4.0]] {
        let list = actions.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        for (bias, steps) in
            [100.0, 15.0, 5.5, 4.0, 0.0, -8.0].into_iter().flat_map(|b| (1..=6).map(move |s| (b, s)))
        {
            let best = &results(&format!("bias={bias}&steps={steps}&actions=list:{list}"))[0];
            assert_near(total(best), enumerate(actions, bias, 5.0, bias, steps), 1e-9);
        }
    }
}

#[test]
fn the_noisy_optimum_is_what_the_best_rule_earns_on_the_real_peak() {
    // With θb = 15 it always pays to stay at or above 0, but for the last step.
    let (peak, steps, runs) = (Peak { bias: 15.0, noise: 2.0 }, 30, 40_000);
    let mut random = stream(1, &[]);
    let mut sum = 0.0;
    for _ in 0..runs {
        let mut landscape = Landscape::FIRST;
        for left in (0..steps).rev() {
            let action = if left == 0 { landscape.centre } else { landscape.centre.max(0.0) };
            sum += peak.reward(landscape, action);
            landscape = peak.next(landscape, action, &mut random);
        }
    }
    // A run's total has a standard deviation of about 40.
    assert_near(
        total(&results("bias=15&noise=2&steps=30&actions=continuous")[0]),
        sum / f64::from(runs),
        0.8,
    );
}

#[test]
fn the_learners_match_an_independent_reproduction() {
    // Means and standard deviations of 100 repeats of a separate program with the paper's settings.
    let references =
        [(100, [(114_769.0, 1282.0), (97_334.0, 16_496.0)]), (15, [(37_737.0, 283.0), (26_531.0, 5215.0)])];
    for (bias, reference) in references {
        let found = results(&format!("bias={bias}&learner=qbea&learner=q-learning&repeats=400"));
        for (result, (mean, deviation)) in found[1..].iter().zip(reference) {
            assert_near(total(result), mean, 3.0 * libm::hypot(deviation / 10.0, standard_error(result)));
        }
    }
}

#[test]
fn qbea_and_each_extension_beat_edo_and_q_learning() {
    let all_three = "qbea;search:ea:20;transitions:estimated;values:tiles:32;actions:continuous";
    let variants = [
        "qbea",
        "qbea;search:ea:20;actions:linear:-10:10:2001",
        "qbea;transitions:estimated",
        "qbea;values:tiles:32",
        all_three,
    ];
    for (bias, noise) in [(100, 0), (15, 0), (100, 1), (15, 1)] {
        let listed = if noise == 0 { &variants[..] } else { &variants[3..] }.join("&learner=");
        let found = results(&format!(
            "bias={bias}&noise={noise}&repeats=100&learner=edo&learner=q-learning&learner={listed}"
        ));
        for (variant, rival) in
            found[3..].iter().flat_map(|variant| found[1..3].iter().map(move |rival| (variant, rival)))
        {
            let margin = 3.0 * libm::hypot(standard_error(variant), standard_error(rival));
            assert!(
                total(variant) > total(rival) + margin,
                "{} against {} at {bias}",
                variant.name,
                rival.name
            );
        }
    }
}

#[test]
fn model_based_learns_the_optimal_policy_and_its_values() {
    let found = results("bias=15&steps=5000&learner=model-based");
    let close_up = found[1].close_up.as_ref().unwrap();
    assert_eq!(*found[1].policy, [0.0, 0.0, 5.0, 5.0]);
    // From (5, +15) the rewards are 45, 35, 45, …
    let value = (45.0 + 0.7 * 35.0) / (1.0 - 0.7 * 0.7);
    assert_near(close_up.history.values(close_up.actions.len() - 1)[3], value, 0.05);
    assert_near(close_up.discounted.as_ref().unwrap().1[3], value, 1e-9);
}

#[test]
fn model_calls_are_counted_and_evolution_closes_in_on_the_peak() {
    let found = results(
        "actions=linear:-10:10:2001&steps=200&learner=qbea;search:ea:20&learner=qbea;search:random:20&learner=q-learning",
    );
    let calls: Vec<u64> = found[1..].iter().map(|result| result.repeats[0].model_calls).collect();
    assert_eq!(calls, [4000, 4000, 0]);
    let mean_miss = |result: &PeakResult| {
        let close_up = result.close_up.as_ref().unwrap();
        let searches = close_up.evaluated.chunks(20).zip(close_up.centres.iter());
        // The first evaluation is the greedy action, which is no find of the search.
        let miss = |(tried, centre): (&[f64], &f64)| {
            tried[1..].iter().map(|x| (x - centre).abs()).fold(20.0, f64::min)
        };
        searches.map(miss).sum::<f64>() / close_up.centres.len() as f64
    };
    assert!(mean_miss(&found[1]) < 0.7 * mean_miss(&found[2]));
}

#[test]
fn foresight_pays_once_the_bias_outweighs_the_detour() {
    // Moving from −5 to 0 costs 10 and turns −θb into +θb.
    let found = results("sweep=bias:20&learner=edo&learner=qbea&repeats=5");
    let totals =
        |index: usize| found[index].sweep.as_ref().unwrap().total_reward.iter().map(|total| total.unwrap());
    for (bias, (best, myopic)) in totals(0).zip(totals(1)).enumerate() {
        assert_eq!(best > myopic, bias > 5, "at θb = {bias}");
    }
    let qbea_wins: Vec<bool> = totals(2).zip(totals(1)).map(|(qbea, myopic)| qbea > myopic).collect();
    assert!(!qbea_wins[5] && qbea_wins[15]);
}
