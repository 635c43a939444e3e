//! Searches and bounds against plain enumeration.

use super::*;
use crate::algorithms::ga::action::{combinations, rounding_to};
use crate::algorithms::ga::law::Transition;

/// Both ends of every rounding interval, and `inside` points between them.
fn dense_lambdas(n: usize, inside: impl Fn(usize) -> u32) -> Vec<f64> {
    let points = |size: usize| {
        let ([low, high], parts) = (rounding_to(size, n), inside(size) + 1);
        (0..=parts).map(move |part| (low + (high - low) * f64::from(part) / f64::from(parts)).min(high))
    };
    (1..=n).flat_map(points).collect()
}

/// Checks that none of `rivals` beats the optimum in any state, and returns the optimum.
fn check(ga: &Ga, actions: &Actions, target: Option<f64>, rivals: &[Action], stride: usize) -> Solution {
    let best = optimise(ga, actions, target);
    let (costs, mut law) =
        (evaluate(ga, &best.policy, target).evaluation.time_from_state, Transition::default());
    for state in (0..ga.goal(target)).filter(|state| state % stride == 0 || state + 12 > ga.n) {
        for &rival in rivals {
            law.compute_roughly(ga, state, rival, 1e-15);
            let price = (law.cost + law.row.expect(&costs)) / law.leave;
            let chosen = Action::of(&best.policy, state);
            assert!(
                costs[state] <= price * (1.0 + 1e-10),
                "{ga:?} to {target:?}, s = {state}: {chosen:?} costs {}, {rival:?} {price}",
                costs[state]
            );
        }
    }
    best
}

fn of_lambdas(lambdas: &[f64]) -> Vec<Action> {
    lambdas.iter().map(|&lambda| Action::of_lambda(lambda)).collect()
}

#[test]
fn no_scanned_lambda_beats_the_real_optimum() {
    for variant in VARIANTS {
        for (n, stride) in (1..=24).chain([31, 40, 57]).map(|n| (n, 1)).chain([(110, 7)]) {
            let rivals = of_lambdas(&dense_lambdas(n, |size| if size < 12 || n < 25 { 7 } else { 1 }));
            for target in [None, Some(0.8 * n as f64), Some(0.45 * n as f64)] {
                check(&ga(n, variant), &Actions::Continuous, target, &rivals, stride);
            }
        }
    }
}

#[test]
fn the_best_lambda_jumps_from_near_n_to_one_and_then_to_an_open_end() {
    let lambdas = optimise(&ga(500, Variant::Practical), &Actions::Continuous, None).policy.actions;
    assert!(lambdas[..=90].iter().all(|&lambda| lambda > 450.0), "{lambdas:?}");
    assert!(lambdas[91..=464].iter().all(|&lambda| lambda == 1.0), "{lambdas:?}");
    assert_close(lambdas[465], 4.5, 1e-10, "the first λ of the end");
}

#[test]
fn bounds_never_discard_the_best_listed_lambda() {
    for variant in VARIANTS {
        for lambdas in
            [&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 200.0][..], &[3.3, 50.0, 190.0], &[120.0, 199.0]]
        {
            for target in [None, Some(150.0)] {
                let ga = ga(200, variant);
                check(&ga, &ga.lambdas(lambdas).unwrap(), target, &of_lambdas(lambdas), 1);
            }
        }
    }
}

#[test]
fn screening_never_discards_the_best_combination() {
    let sparse: [&[f64]; 4] = [&[1.0, 5.0, 40.0], &[0.3, 1.0, 6.0], &[1.0, 4.0, 50.0], &[0.5, 2.0]];
    for variant in VARIANTS {
        for (n, sets, stride) in
            [(12, PUBLISHED_GRID, 1), (45, PUBLISHED_GRID, 4), (70, sparse, 1), (230, sparse, 1)]
        {
            let actions = Ga::product(sets).unwrap();
            let Actions::Product(sets) = &actions else { unreachable!() };
            for target in [None, Some(0.7 * n as f64)] {
                check(&ga(n, variant), &actions, target, &combinations(sets), stride);
            }
        }
    }
}

#[test]
fn no_scanned_constant_beats_the_best_constant() {
    for variant in VARIANTS {
        for (n, start, target) in [
            (1, None, None),
            (9, None, None),
            (40, None, None),
            (40, Some(1), None),
            (40, Some(3), Some(30.0)),
            (40, Some(0), Some(22.0)),
        ] {
            let ga = Ga::new(n, variant, start).unwrap();
            let cost = |policy: &Policy| evaluate(&ga, policy, target).evaluation.expected_time;
            let found = |actions: &Actions| {
                cost(&complete(async |meter| solve::best_constant(&ga, actions, target, meter).await).policy)
            };
            let lambdas = dense_lambdas(n, |size| if size < 12 { 5 } else { 0 });
            let scanned = lambdas
                .iter()
                .map(|&lambda| cost(&ga.lambda_policy(|_| lambda).unwrap()))
                .fold(f64::INFINITY, f64::min);
            assert!(
                (0.995 * scanned..=scanned * (1.0 + 1e-10)).contains(&found(&Actions::Continuous)),
                "{ga:?}"
            );
            assert_close(found(&ga.lambdas(&lambdas).unwrap()), scanned, 1e-12, "a list");
            let sets: [&[f64]; 4] = [&[1.0, 4.0], &[0.5, 40.0], &[1.0, 8.0], &[1.0]];
            let costs = combinations(&sets.map(Into::into))
                .into_iter()
                .map(|action| cost(&ga.parameter_policy(|_| action.parameters()).unwrap()));
            assert_close(
                found(&Ga::product(sets).unwrap()),
                costs.fold(f64::INFINITY, f64::min),
                1e-12,
                "a product",
            );
        }
    }
}

#[test]
fn losses_add_up_to_the_gap_and_vanish_on_the_optimum() {
    for (variant, start) in [(Variant::Practical, None), (Variant::Textbook, Some(7))] {
        let ga = Ga::new(60, variant, start).unwrap();
        let sets: [&[f64]; 4] = [&[1.0, 3.0, 9.0], &[1.0], &[1.0, 3.0, 9.0], &[1.0]];
        for (actions, parameter) in [(ga.lambdas(sets[0]).unwrap(), 0), (Ga::product(sets).unwrap(), 2)] {
            let (best, rule) = (optimise(&ga, &actions, None), evaluate(&ga, &published_rule(&ga), None));
            let losses =
                complete(async |meter| solve::loss_by_state(&ga, &best, &rule, meter).await).unwrap();
            let total = best.evaluation.expected_time + losses.iter().sum::<f64>();
            assert_close(total, rule.evaluation.expected_time, 1e-11, "the gap");
            let states = [20, 50, 59];
            let losses = complete(async |meter| {
                solve::loss_of_choices(&ga, &best, &states, parameter, sets[0], meter).await
            });
            for (state, losses) in states.into_iter().zip(losses.chunks(3)) {
                let chosen = Action::of(&best.policy, state).parameters()[parameter];
                assert!(losses[sets[0].iter().position(|&choice| choice == chosen).unwrap()] < 1e-9);
                assert!(losses.iter().any(|&loss| loss > 1e-3));
            }
        }
    }
}

#[test]
fn no_scanned_pair_of_lambdas_beats_the_best_pair() {
    for ga in VARIANTS.map(|variant| ga(18, variant)) {
        let (lambdas, cost) = (dense_lambdas(18, |_| 0), |set: &[f64]| {
            optimise(&ga, &ga.lambdas(set).unwrap(), None).evaluation.expected_time
        });
        let pairs =
            lambdas.iter().flat_map(|&a| lambdas.iter().filter(move |&&b| b < a).map(move |&b| [a, b]));
        let scanned = pairs.map(|pair| cost(&pair)).fold(f64::INFINITY, f64::min);
        let found = complete(async |meter| solve::best_sets(&ga, 2, None, meter).await).pop().unwrap();
        assert!(found.cost <= scanned * (1.0 + 1e-8), "{found:?} against {scanned}");
        assert_close(cost(&found.actions), found.cost, 1e-10, "its cost");
    }
}
