//! Expected evaluations, the first included, from independent solvers.

use super::*;
use crate::solve::Failure;

fn evaluations(solution: Solution) -> f64 {
    1.0 + solution.evaluation.expected_time
}

/// Chen, Buzdalov, Doerr and Dang (2023), from their repository DE0CH/OLL, plus the first evaluation.
#[test]
fn published_optima_and_rules() {
    let optima = [
        (50, 243.996632156),
        (100, 527.676979277),
        (500, 2917.93939352),
        (1000, 5976.8077815),
        (2000, 12158.6168394),
    ];
    for (n, expected) in optima {
        assert_close(
            evaluations(optimise(&ga(n, Variant::Practical), &Actions::Continuous, None)),
            expected,
            1e-9,
            "an optimum",
        );
    }
    for (n, expected) in [(500, 3225.89468628), (2000, 13387.44297)] {
        let ga = ga(n, Variant::Practical);
        assert_close(evaluations(evaluate(&ga, &published_rule(&ga), None)), expected, 1e-9, "the rule");
    }
}

/// A dense chain, solved with SciPy.
#[test]
fn a_second_solver() {
    for (variant, expected) in [(Variant::Practical, 584.427984298), (Variant::Textbook, 885.642257721)] {
        let ga = ga(100, variant);
        assert_close(evaluations(evaluate(&ga, &published_rule(&ga), None)), expected, 1e-10, "the rule");
    }
    let half = |n: usize| Ga::new(n, Variant::Practical, Some(n / 2)).unwrap();
    let listed = half(50).lambdas(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]).unwrap();
    assert_close(evaluations(optimise(&half(50), &listed, None)), 248.45645307, 1e-10, "a list");
    let grid = Ga::product(PUBLISHED_GRID).unwrap();
    assert_close(evaluations(optimise(&half(100), &grid, None)), 398.941806222, 1e-10, "the grid");
    let forty = ga(40, Variant::Practical);
    let constant = forty.parameter_policy(|_| [4.0, 1.0, 8.0, 1.0]).unwrap();
    assert_close(evaluations(evaluate(&forty, &constant, None)), 209.562494581, 1e-10, "four parameters");
    let twenty = ga(20, Variant::Practical);
    let rule =
        complete(async |meter| solve::grade_rule(&twenty, &twenty.one_fifth(), None, meter).await).unwrap();
    assert_close(1.0 + rule.cost[0], 93.099982971, 1e-10, "the one-fifth rule");
}

#[test]
fn a_half_rounds_up_however_it_was_reached() {
    for (lambda, size) in
        [(1.5, 2), (1.5_f64.next_down(), 2), (2.5_f64.next_down().next_down(), 3), (2.4999999, 2), (1.0, 1)]
    {
        assert_eq!((Action::of_lambda(lambda).mutants, Action::of_lambda(lambda).children), (size, size));
    }
}

#[test]
fn rare_successes_keep_their_digits() {
    // One mutant at the rate ½ that its child copies is random search.
    let random_search = |n: usize| {
        let ga = Ga::new(n, Variant::Textbook, Some(n - 1)).unwrap();
        let policy =
            ga.parameter_policy(
                |state| if state + 1 == n { [1.0, n as f64 / 2.0, 1.0, 1.0] } else { [1.0; 4] },
            );
        evaluate(&ga, &policy.unwrap(), None).evaluation
    };
    assert_close(random_search(700).expected_time, libm::exp2(701.0), 1e-9, "the mean");
    assert_close(random_search(700).std_dev, libm::exp2(701.0), 1e-9, "the deviation");
    assert_eq!(random_search(1100).failure, Some(Failure::Overflow(1099)));
}

#[test]
fn bad_settings_are_refused_by_name() {
    let ga = ga(10, Variant::Practical);
    let refusals = [
        (Ga::new(0, Variant::Practical, None).err(), "n from 1"),
        (Ga::new(5, Variant::Practical, Some(6)).err(), "from 0 to 5"),
        (ga.lambdas(&[0.5]).err(), "0.5, but λ must be from 1 to n = 10"),
        (ga.lambdas(&[]).err(), "0 values"),
        (ga.lambda_policy(|state| state as f64 + 2.0).err(), "at s = 9"),
        (ga.lambda_policy(|_| f64::NAN).err(), "no finite number"),
        (ga.parameter_policy(|_| [1.5, 1.0, 1.0, 1.0]).err(), "mutants must be a whole number"),
        (Ga::product([&[1.0], &[1.0], &[1.0], &[0.0]]).err(), "beta must be from"),
    ];
    for (error, cause) in refusals {
        assert!(error.as_ref().unwrap().to_string().contains(cause), "{error:?}");
    }
}
