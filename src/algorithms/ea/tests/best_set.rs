use super::*;
use crate::algorithms::ea::{BitModel, best_sets};
use crate::mdp::{Actions, Objective};
use crate::solve::best_set::BestSet;
use crate::solve::{evaluate_for, optimise_for};

fn best(model: &BitModel, size: usize, target: Option<f64>) -> Vec<BestSet> {
    complete(async |meter| best_sets(model, size, target, meter).await)
}

fn time(model: &BitModel, set: &[f64], goal: f64) -> f64 {
    let goal = Objective::Target(goal);
    evaluate_for(
        model,
        &optimise_for(model, &model.process().actions(set.iter().copied()).unwrap(), goal),
        goal,
    )
}

/// Table 1 of Biedenkapp et al. (2022), with the digits of its formula; and every set tried with SciPy.
#[test]
fn published_sets() {
    for (n, size, expected) in [(50, 3, 989.199761683), (50, 8, 970.513472833), (100, 5, 3898.91896848)] {
        let found =
            best(&setup(&format!("problem=leadingones&n={n}&mutation=flips")).1, size, None).pop().unwrap();
        assert_close(found.cost, expected, 1e-10, "LeadingOnes");
        assert!(found.is_exact && found.actions.len() == size);
    }
    let found = best(&setup("n=20&mutation=flips").1, 3, None).pop().unwrap();
    assert_close(found.cost, 53.9785310909, 1e-10, "OneMax");
    assert_eq!((&found.actions[..], found.is_exact), (&[1.0, 5.0, 20.0][..], true));
}

#[test]
fn no_set_of_flip_counts_is_better() {
    for problem in ["onemax", "leadingones", "jump:2", "jump:3", "custom:max(s,n-s)", "custom:if(s==0,n+1,s)"]
    {
        for (n, lambda, start, short) in [(7, 1, None, 0.0), (12, 1, Some(3), 2.0), (12, 6, None, 0.0)] {
            let (setup, model) = setup(&format!("problem={problem}&n={n}&lambda={lambda}&mutation=flips"));
            let (model, goal) =
                (model.starting_in(start).unwrap(), setup.process.landscape().best_fitness() - short);
            for (size, found) in (1..).zip(best(&model, 3, Some(goal))) {
                let set = |code: u32| {
                    (1..=n).filter(|count| code >> (count - 1) & 1 == 1).map(f64::from).collect::<Vec<_>>()
                };
                let times = (1..1_u32 << n)
                    .filter(|code| code.count_ones() == size)
                    .map(|code| time(&model, &set(code), goal));
                let what = format!("{problem}, n = {n}, λ = {lambda}, {found:?}");
                assert_close(found.cost, times.fold(f64::INFINITY, f64::min), 1e-8, &what);
                assert_close(time(&model, &found.actions, goal), found.cost, 1e-10, &what);
            }
        }
    }
}

#[test]
fn the_local_search_comes_within_a_hundredth_of_every_set() {
    for case in ["n=18", "n=18&lambda=6", "problem=jump:4&n=18"] {
        let (setup, model) = setup(&format!("{case}&mutation=flips"));
        let set = |code: u32| {
            (1..=18).filter(|count| code >> (count - 1) & 1 == 1).map(f64::from).collect::<Vec<_>>()
        };
        let goal = setup.process.landscape().best_fitness();
        let least = (1..1_u32 << 18)
            .filter(|code| code.count_ones() == 4)
            .map(|code| time(&model, &set(code), goal))
            .fold(f64::INFINITY, f64::min);
        let found = best(&model, 4, None).pop().unwrap();
        assert!(
            !found.is_exact && (least * (1.0 - 1e-9)..least * 1.01).contains(&found.cost),
            "{case}: {found:?} against {least}"
        );
    }
}

#[test]
fn no_pair_of_scanned_rates_is_better() {
    let rates: Vec<f64> = (0..=70).map(|step| libm::pow(0.94, step.into())).chain([0.0]).collect();
    for case in [
        "problem=leadingones",
        "problem=leadingones&mutation=shift",
        "problem=leadingones&mutation=resampling",
        "problem=onemax",
        "problem=jump:3",
    ] {
        let (setup, model) = setup(&format!("{case}&n=20"));
        let goal = setup.process.landscape().best_fitness();
        let pairs = rates.iter().flat_map(|&a| rates.iter().filter(move |&&b| b < a).map(move |&b| [a, b]));
        let scanned = pairs.map(|pair| time(&model, &pair, goal)).fold(f64::INFINITY, f64::min);
        let found = best(&model, 2, None).pop().unwrap();
        assert!(
            (0.998 * scanned..=scanned * (1.0 + 1e-6)).contains(&found.cost),
            "{case}: {found:?} against {scanned}"
        );
        assert_close(time(&model, &found.actions, goal), found.cost, 1e-10, case);
        assert!(
            found.cost
                >= crate::solve::optimise(&model, &Actions::Continuous).evaluation.expected_time
                    * (1.0 - 1e-9)
        );
    }
}
