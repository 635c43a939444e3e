//! The further results that a link can ask for.

use crate::*;

#[test]
fn the_heat_map_is_zero_on_the_optimal_policy_and_positive_off_it() {
    let report = run("actions=paper&show=choices");
    let (choices, exact) = (&report["choices"], result(&report, "exact"));
    for (state, best) in numbers(&exact["policy"]).into_iter().enumerate() {
        for (action, loss) in
            numbers(&choices["actions"]).into_iter().zip(choices["losses"][state].as_array().unwrap())
        {
            assert_eq!(
                action == best,
                loss.as_f64().is_some_and(|loss| loss < 1e-9),
                "s = {state}, rate {action}"
            );
        }
    }
    // With one zero left, a rate p takes 1 / (p (1 − p)^49) iterations.
    let wait = |rate: f64| 1.0 / (rate * libm::pow(1.0 - rate, 49.0));
    assert_close(number(&choices["losses"][49][9]), wait(0.1) - wait(0.02), 1e-11, "the loss");
}

#[test]
fn a_sweep_gives_what_each_of_its_links_does() {
    for (sweep, key, last) in [
        ("n:10:40:3", "n", "40"),
        ("lambda:1:16:3", "lambda", "16"),
        ("actions:2:8:3", "actions", "log:1/n:1:8"),
    ] {
        let (swept, single) =
            (run(&format!("policy=1/n&sweep={sweep}")), run(&format!("policy=1/n&{key}={last}")));
        for name in ["exact", "1/n"] {
            assert_eq!(
                result(&swept["sweep"], name)["expected_time"][2],
                result(&single, name)["expected_time"]
            );
        }
    }
}

#[test]
fn the_best_constant_follows_the_first_objective_and_says_so() {
    let target = "target:0.8*n";
    let constants = "policy=2/n&policy=2.5/n&policy=3/n&policy=4/n";
    let report =
        run(&format!("n=100&objective={target}&objective=budget:5&policy=best-constant&{constants}"));
    let score = |name: &str| number(&result(&report, name)["objectives"][target]);
    let tried = ["2/n", "2.5/n", "3/n", "4/n"].map(score).into_iter().fold(f64::INFINITY, f64::min);
    assert!((0.99 * tried..=tried).contains(&score("best-constant")));
    assert_eq!(result(&report, "best-constant")["best_for"], target);
}

#[test]
fn automatic_actions_can_jump_a_wide_gap() {
    let time = |link: &str, name: &str| number(&result(&run(link), name)["expected_time"]);
    assert_close(time("problem=jump:10&n=20&mutation=flips", "exact"), 179_995.0, 1e-5, "ten flips");
    let link = "problem=jump:20&n=50&policy=20/n";
    assert!(time(link, "exact") < 1.01 * time(link, "20/n"));
}

#[test]
fn only_its_own_gap_is_a_constant_number_of_flips_that_finishes_jump() {
    let report = run("problem=jump:3&n=20000&mutation=flips&policy=best-constant");
    assert_eq!(result(&report, "best-constant")["policy"][0], 3.0);
}
