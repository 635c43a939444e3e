//! Searches and bounds against plain enumeration.

use super::*;
use crate::mdp::{Actions, Landscape, Model, Objective, Reach, Row};
use crate::solve;

/// The same laws with no bound and no promise of smoothness, so that every listed action is computed.
struct Unaided<'a>(&'a BitModel);

impl Model for Unaided<'_> {
    fn landscape(&self) -> &Landscape {
        self.0.landscape()
    }

    fn start(&self) -> &[f64] {
        self.0.start()
    }

    fn row(&self, state: usize, action: f64, log_tolerance: f64, row: &mut Row) {
        self.0.row(state, action, log_tolerance, row);
    }

    fn reach(&self, state: usize, action: f64) -> Option<Reach> {
        self.0.reach(state, action)
    }
}

/// 1,501 rates, evenly spaced in the angle whose squared sine they are.
fn dense_rates() -> Vec<f64> {
    (0..=1500).map(|step| (1.0 - libm::cos(std::f64::consts::PI * f64::from(step) / 1500.0)) / 2.0).collect()
}

/// Checks that no scanned rate beats the optimum in any state. Returns the most local minima in one state.
fn check_against_dense_scan(link: &str) -> usize {
    let model = setup(link).1;
    let times = solve::optimise(&model, &Actions::Continuous).evaluation.time_from_state;
    let (mut row, mut most_minima, rates) = (Row::default(), 0, dense_rates());
    for state in (0..times.len()).filter(|&state| !model.landscape().is_optimal(state)) {
        let cost = |&rate: &f64| {
            model.row(state, rate, 40.0, &mut row);
            (1.0 + row.expect(&times)) / row.total()
        };
        let costs: Vec<f64> =
            [f64::INFINITY].into_iter().chain(rates.iter().map(cost)).chain([f64::INFINITY]).collect();
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        assert!(
            times[state] <= least * (1.0 + 1e-10),
            "{link}, s = {state}: {} against {least}",
            times[state]
        );
        most_minima = most_minima
            .max(costs.windows(3).filter(|three| three[1] * (1.0 + 1e-12) < three[0].min(three[2])).count());
    }
    most_minima
}

#[test]
fn the_continuous_optimum_is_global_where_there_are_several_local_ones() {
    for link in [
        "n=100&mutation=shift&lambda=8",
        "n=150&mutation=shift&lambda=64",
        "n=40&mutation=shift&lambda=4096",
        "problem=jump:3&n=20",
        "problem=jump:8&n=90&mutation=shift&lambda=3",
        "problem=custom:max(s,n-s)&n=71",
        "problem=custom:if(s==0,n+1,s)&n=80",
        "problem=custom:sin(s)*s&n=70&lambda=2",
    ] {
        assert!(check_against_dense_scan(link) >= 2, "{link} has only one local minimum");
    }
}

#[test]
fn the_geometric_scan_misses_nothing_on_smooth_landscapes() {
    for mutation in ["standard", "resampling", "shift"] {
        for (n, lambda) in [
            (65, 1),
            (66, 2),
            (67, 5),
            (101, 30),
            (120, 300),
            (90, 4096),
            (77, 65_536),
            (301, 1),
            (250, 1000),
        ] {
            check_against_dense_scan(&format!("n={n}&mutation={mutation}&lambda={lambda}"));
        }
        check_against_dense_scan(&format!("problem=leadingones&n=70&mutation={mutation}&lambda=50"));
        check_against_dense_scan(&format!("problem=custom:2^s&n=70&mutation={mutation}&lambda=3"));
    }
}

fn check_against_enumeration(link: &str) {
    let (setup, model) = setup(link);
    let [found, enumerated] = [&model as &dyn Model, &Unaided(&model)]
        .map(|model| solve::optimise(model, &setup.actions).evaluation);
    for (found, enumerated) in found.time_from_state.iter().zip(enumerated.time_from_state.iter()) {
        assert_close(*found, *enumerated, 1e-12, link);
    }
}

#[test]
fn the_search_over_flip_counts_finds_what_enumeration_does() {
    for lambda in [1, 2, 3, 8, 50, 400, 4096, 65_536] {
        for n in [65, 66, 131, 200, 333] {
            check_against_enumeration(&format!("n={n}&mutation=flips&actions=all&lambda={lambda}"));
        }
        check_against_enumeration(&format!(
            "problem=leadingones&n=80&mutation=flips&actions=all&lambda={lambda}"
        ));
    }
    check_against_enumeration("n=1001&mutation=flips&actions=all");
}

#[test]
fn bounds_never_discard_the_best_listed_action() {
    for problem in [
        "onemax",
        "leadingones",
        "jump:4",
        "custom:max(s,n-s)",
        "custom:if(s<=n-3,s,s-2.5)",
        "custom:s+9*sin(s)",
        "custom:if(s==0,n+1,s)",
        "custom:-s",
    ] {
        for rest in [
            "actions=paper",
            "mutation=shift&lambda=6",
            "mutation=resampling&actions=log:1e-9:1:70",
            "mutation=flips&lambda=200",
        ] {
            check_against_enumeration(&format!("problem={problem}&n=140&{rest}"));
        }
    }
}

#[test]
fn the_other_objectives_are_searched_as_well() {
    for link in
        ["n=90", "n=80&mutation=shift&lambda=16", "problem=leadingones&n=70", "n=120&mutation=flips&lambda=3"]
    {
        let (setup, model) = setup(link);
        let dense = if setup.process.operator.takes_rate() {
            Actions::Listed(dense_rates().into())
        } else {
            Actions::AllFlips
        };
        for (objective, sign) in [
            (Objective::Target(60.0), -1.0),
            (Objective::Discounted(0.0), 1.0),
            (Objective::Discounted(0.95), 1.0),
            (Objective::Budget(6), 1.0),
        ] {
            let score = |solved: &dyn Model, actions: &Actions| {
                sign * solve::evaluate_for(
                    &model,
                    &solve::optimise_for(solved, actions, objective),
                    objective,
                )
            };
            let (found, scanned) =
                (score(&model, &setup.process.all_actions()), score(&Unaided(&model), &dense));
            assert!(
                found >= scanned - 1e-10 * scanned.abs(),
                "{link} on {objective:?}: {found} against {scanned}"
            );
            assert_close(score(&model, &setup.actions), score(&Unaided(&model), &setup.actions), 1e-12, link);
        }
    }
}

#[test]
fn no_scanned_constant_beats_the_best_constant() {
    for link in ["n=100", "problem=jump:3&n=20", "n=70&mutation=shift&lambda=20"] {
        let (setup, model) = setup(link);
        let time = |rate: f64| solve::evaluate(&model, &policy(setup.process.n(), |_| rate)).expected_time;
        let scanned = dense_rates().into_iter().map(time).fold(f64::INFINITY, f64::min);
        let found = solve::best_constant(&model, &Actions::Continuous, None).evaluation.expected_time;
        assert!(
            found <= scanned * (1.0 + 1e-10) && found > scanned * 0.999,
            "{link}: {found} against {scanned}"
        );
    }
}

#[test]
fn the_bound_on_a_gain_is_never_below_the_gain() {
    let (mut row, mut tightest) = (Row::default(), 0.0_f64);
    for rest in ["actions=log:0.0008:1:40", "mutation=flips&actions=all", "mutation=shift&lambda=3"] {
        let (setup, model) = setup(&format!("n=120&{rest}"));
        for (state, &action) in
            setup.actions.list(120).unwrap().iter().flat_map(|a| [(9, a), (58, a), (110, a)])
        {
            model.row(state, action, 60.0, &mut row);
            let tail = model.tail(state, action).unwrap();
            for first in (state + 1..=120).filter(|&first| (1e-9..30.0).contains(&tail.exponent(first))) {
                let gain: f64 =
                    row.moves().map(|(next, chance)| chance * (next + 1).saturating_sub(first) as f64).sum();
                let bound = libm::exp(tail.log_weight - tail.exponent(first)) * tail.mean_excess(first);
                assert!(gain <= bound, "{rest}: {gain} > {bound} from {state} to {first} at {action}");
                tightest = tightest.max(gain / bound);
            }
        }
    }
    assert!(tightest > 0.6, "the bound should prune: {tightest}");
}
