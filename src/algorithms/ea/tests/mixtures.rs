use super::*;
use crate::algorithms::ea::{BitModel, Process, best_mix};
use crate::mdp::{Model, Policy, Selection};
use crate::simulate::{Batch, Control, simulate};
use crate::solve::{self, Evaluation, Failure, evaluate};

fn constant(model: &dyn Model, action: f64) -> Evaluation {
    evaluate(model, &Policy::stationary(vec![action; model.landscape().states()]))
}

fn mixed(process: &Process, parts: &[(f64, f64)]) -> Evaluation {
    evaluate(&BitModel::new(process), &process.mixed_policy(parts).unwrap())
}

/// A dense chain, solved with SciPy.
#[test]
fn a_second_solver() {
    for (case, exponent, expected) in
        [("problem=jump:4&n=50", 1.5, 3673633.79355), ("n=40&lambda=4", 2.5, 95.8617477114)]
    {
        assert_close(
            constant(&setup(&format!("{case}&mutation=heavy-tailed")).1, exponent).expected_time,
            expected,
            1e-10,
            case,
        );
    }
    for (case, parts, expected) in [
        ("n=10&lambda=4", &[(1.0, 0.9828011749325332), (10.0, 0.01719882506746691)][..], 8.061154928),
        ("problem=leadingones&n=50", &[(1.0, 1.0), (17.0, 1.0), (33.0, 1.0)], 3208.23815155),
    ] {
        assert_close(
            mixed(&setup(&format!("{case}&mutation=flips")).0.process, parts).expected_time,
            expected,
            1e-9,
            case,
        );
    }
}

/// Standard bit mutation is a binomial mix of flip counts, whose rows come from other code.
#[test]
fn a_binomial_mix_of_counts_is_a_rate() {
    let (n, rate) = (70, 0.04);
    let chances = std::iter::successors(Some((0.0, libm::pow(1.0 - rate, 70.0))), |&(count, chance)| {
        (count < 70.0).then(|| (count + 1.0, chance * (70.0 - count) / (count + 1.0) * rate / (1.0 - rate)))
    });
    let parts: Vec<(f64, f64)> = chances.collect();
    for (problem, selection) in [
        ("onemax", Selection::Better),
        ("leadingones", Selection::Better),
        ("jump:5", Selection::Better),
        ("trap", Selection::Better),
        ("plateau:3", Selection::Equal),
        ("cliff:4", Selection::Always),
    ] {
        for lambda in [1, 9] {
            let process = |operator: &str| {
                setup(&format!("problem={problem}&n={n}&lambda={lambda}&mutation={operator}"))
                    .0
                    .process
                    .selecting(selection)
                    .unwrap()
            };
            let (found, expected) =
                (mixed(&process("flips"), &parts), constant(&BitModel::new(&process("standard")), rate));
            assert_close(found.expected_time, expected.expected_time, 1e-9, problem);
            assert_close(found.std_dev, expected.std_dev, 1e-9, problem);
        }
    }
}

#[test]
fn a_mix_sticks_only_where_all_its_actions_do() {
    let process = setup("problem=jump:3&n=12&mutation=flips").0.process;
    assert_eq!(mixed(&process, &[(1.0, 1.0), (2.0, 1.0)]).failure, Some(Failure::Stuck(9)));
    assert_eq!(mixed(&process, &[(1.0, 1.0), (3.0, 1e-9)]).failure, None);
    for parts in [&[(1.0, 0.0)][..], &[(1.0, 2.0), (2.0, -1.0)], &[(0.5, 1.0)], &[(1.0, f64::NAN)], &[]] {
        assert!(process.mixed_policy(parts).is_err(), "{parts:?}");
    }
}

#[test]
fn a_random_policy_has_a_distribution_and_losses() {
    let (setup, model) = setup("n=20&lambda=2&mutation=flips");
    let (process, parts) = (setup.process, [(1.0, 2.0), (3.0, 1.0)]);
    for policy in
        [process.mixed_policy(&parts), process.stochastic_policy(|_| parts.to_vec())].map(Result::unwrap)
    {
        let (time, best) =
            (evaluate(&model, &policy).expected_time, solve::optimise(&model, &setup.actions).evaluation);
        assert_close(
            best.expected_time + solve::losses(&model, &setup.actions, &policy).unwrap().iter().sum::<f64>(),
            time,
            1e-11,
            "the losses",
        );
        let curve = solve::distribution(&model, &policy).unwrap();
        assert_close(
            curve.finished.iter().map(|finished| 1.0 - finished).sum(),
            time,
            1e-3,
            "the distribution's mean",
        );
    }
}

#[test]
fn no_scanned_exponent_beats_the_best() {
    for case in ["n=24&lambda=5", "problem=jump:4&n=24", "problem=leadingones&n=12"] {
        let (setup, model) = setup(&format!("{case}&mutation=heavy-tailed"));
        let scanned = setup.process.actions((0..=400).map(|step| f64::from(step) / 20.0)).unwrap();
        let [all, scanned, automatic] =
            [setup.process.all_actions(), scanned, setup.actions].map(|actions| {
                [solve::optimise(&model, &actions), solve::best_constant(&model, &actions, None)]
                    .map(|best| best.evaluation.expected_time)
            });
        assert!(
            (0..2).all(|kind| (0.999 * scanned[kind]..=scanned[kind] * (1.0 + 1e-9)).contains(&all[kind])),
            "{case}: {all:?}, {scanned:?}"
        );
        assert_close(automatic[0], all[0], 0.01, case);
    }
}

#[test]
fn no_shift_of_weight_improves_the_best_mix() {
    for case in ["n=16&lambda=20", "problem=twomax&n=15&lambda=3", "problem=jump:3&n=12&lambda=2"] {
        let (setup, model) = setup(&format!("{case}&mutation=flips"));
        let best = complete(async |meter| best_mix(&model, None, meter).await).unwrap();
        let parts: Vec<(f64, f64)> =
            best.counts.iter().map(|&(count, chance)| (count as f64, chance)).collect();
        let least = mixed(&setup.process, &parts).expected_time;
        for count in 1..=setup.process.n() {
            let shifted = [&parts[..], &[(count as f64, 1e-3)]].concat();
            assert!(mixed(&setup.process, &shifted).expected_time >= least * (1.0 - 1e-9), "{case}, {count}");
        }
    }
}

#[test]
fn real_runs_agree() {
    let mut scores = Vec::new();
    let mut compare = |process: &Process, control: Control, exact: Evaluation| {
        let batch = Batch::new(3000, scores.len() as u64);
        let runs = complete(async |meter| simulate(process, &control, &batch, meter).await).unwrap().times;
        assert_close(runs.std_dev().unwrap(), exact.std_dev, 0.1, &process.problem.name);
        scores.push((runs.mean - exact.expected_time) / exact.std_dev * 3000_f64.sqrt());
    };
    for (problem, selection) in
        [("onemax", Selection::Better), ("leadingones", Selection::Better), ("plateau:2", Selection::Equal)]
    {
        let process = |operator: &str| {
            setup(&format!("problem={problem}&n=11&lambda=4&mutation={operator}"))
                .0
                .process
                .selecting(selection)
                .unwrap()
        };
        for exponent in [0.0, 1.0, 2.2] {
            let heavy = process("heavy-tailed");
            compare(
                &heavy,
                Control::Policy(heavy.policy(|_| exponent).unwrap()),
                constant(&BitModel::new(&heavy), exponent),
            );
        }
        for (process, parts) in
            [(process("flips"), [(1.0, 1.0), (4.0, 3.0)]), (process("shift"), [(0.02, 1.0), (0.6, 3.0)])]
        {
            let by_state = |state: usize| vec![parts[0], (parts[1].0, state as f64 / 4.0)];
            for policy in
                [process.mixed_policy(&parts), process.stochastic_policy(by_state)].map(Result::unwrap)
            {
                compare(
                    &process,
                    Control::Policy(policy.clone()),
                    evaluate(&BitModel::new(&process), &policy),
                );
            }
        }
    }
    assert!(
        scores.iter().all(|z| z.abs() < 4.0)
            && scores.iter().sum::<f64>().abs() < 4.0 * (scores.len() as f64).sqrt(),
        "{scores:?}"
    );
}
