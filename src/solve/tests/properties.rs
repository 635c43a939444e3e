//! Laws that hold for every problem, operator and λ.

use super::*;
use crate::mdp::{Actions, Model, Row};
use crate::solve;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A link, and shares from 0 to 1 to make actions of.
fn cases(most_bits: usize) -> impl Strategy<Value = (String, Vec<f64>)> {
    let link = (select(&PROBLEMS[..]), 2..most_bits, select(&OPERATORS[..]), select(&[1, 1, 2, 7, 4096][..]));
    let link = link.prop_map(|(problem, n, operator, lambda)| {
        format!("problem={problem}&n={n}&mutation={operator}&lambda={lambda}")
    });
    let share =
        prop_oneof![4 => 0.0..1.0, 2 => (-12.0..0.0).prop_map(libm::exp10), 1 => Just(1.0), 1 => Just(0.0)];
    (link, prop::collection::vec(share, 2..8))
}

fn actions(setup: &Setup, shares: &[f64]) -> Vec<f64> {
    let n = setup.process.n();
    shares.iter().map(|share| setup.process.operator.action_for(share * n as f64, n)).collect()
}

fn listed(actions: &[f64]) -> Actions {
    let mut actions = actions.to_vec();
    actions.sort_by(f64::total_cmp);
    Actions::Listed(actions.into())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn laws_sum_to_one_and_have_the_right_mean((link, shares) in cases(3000), place in 0.0..1.0) {
        let (setup, model) = setup(&link);
        let n = setup.process.n() as f64;
        let ones = (place * (n + 1.0)) as usize;
        assert_close(model.start().iter().sum(), 1.0, 1e-12, "the start");
        for action in actions(&setup, &shares).into_iter().filter(|&action| action == 0.0 || action > 1e-7) {
            let law = model.offspring_law(ones, action);
            assert_close(law.total(), 1.0, 1e-8, "one offspring");
            if link.contains("standard") || link.contains("flips") {
                let flips = setup.process.operator.flips_of(action, n as usize);
                let mean: f64 = law.moves().map(|(state, chance)| state as f64 * chance).sum();
                assert_close(1.0 + mean, 1.0 + ones as f64 + flips * (1.0 - 2.0 * ones as f64 / n), 1e-11, "the mean");
            }
            if !model.landscape().is_optimal(ones) {
                let mut row = Row::default();
                model.row(ones, action, 30.0, &mut row);
                prop_assert!(row.chances().iter().all(|chance| *chance >= 0.0) && row.total() <= 1.0 + 1e-10);
                prop_assert!(row.moves().all(|(state, _)| model.landscape().is_fitter(state, ones)));
            }
        }
    }

    #[test]
    fn no_policy_beats_exact_and_more_actions_never_hurt((link, shares) in cases(90)) {
        let (setup, model) = setup(&link);
        let actions = actions(&setup, &shares);
        let some_policy = solve::evaluate(&model, &policy(setup.process.n(), |state| actions[state % actions.len()]));
        let [fewer, listed, all] = [listed(&actions[1..]), listed(&actions), setup.process.all_actions()].map(|set| solve::optimise(&model, &set).evaluation);
        for (better, worse) in [(&listed, &some_policy), (&listed, &fewer), (&all, &listed)] {
            for (better, worse) in better.time_from_state.iter().zip(worse.time_from_state.iter()) {
                prop_assert!(*better <= worse * (1.0 + 1e-9), "{better} against {worse}");
            }
        }
    }

    #[test]
    fn losses_by_state_add_up_to_the_gap((link, shares) in cases(30)) {
        let (setup, model) = setup(&link.replace("flips", "shift"));
        let rates = policy(setup.process.n(), |state| 0.02 + 0.2 * shares[state % shares.len()]);
        let (best, graded) = (solve::optimise(&model, &setup.actions).evaluation, solve::evaluate(&model, &rates));
        let losses = solve::losses(&model, &setup.actions, &rates).unwrap();
        let total = best.expected_time + losses.iter().sum::<f64>();
        prop_assert!((total - graded.expected_time).abs() <= 1e-9 * graded.expected_time.max(best.expected_time));
    }
}
