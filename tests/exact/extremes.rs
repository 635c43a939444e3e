//! Policies that never finish, and numbers at the edge of floating point.

use crate::*;

#[test]
fn an_endless_policy_names_the_state_where_it_sticks() {
    let report = run("policy=1&policy=if(s==40,0,1/n)&runs=10");
    for (name, state) in [("1", 25), ("if(s==40,0,1/n)", 40)] {
        let result = result(&report, name);
        assert_eq!((&result["expected_time"], &result["stuck_in_state"]), (&Value::Null, &state.into()));
        assert_eq!(result["skipped"]["simulation"], "it may never finish");
    }
    let times = &report["results"][2]["time_from_state"];
    assert!(times[0].is_null() && times[40].is_null() && times[41].is_number());
}

#[test]
fn a_time_too_large_for_a_float_is_not_called_endless() {
    let report = run("n=1000&policy=0.5");
    assert_close(number(&report["results"][1]["expected_time"]), libm::exp2(1000.0), 1e-9, "the mean");
    assert_close(number(&report["results"][1]["std_dev"]), libm::exp2(1000.0), 1e-9, "the deviation");
    let result = &run("n=1100&policy=0.5")["results"][1];
    assert_eq!((&result["too_large_from_state"], &result["stuck_in_state"]), (&1099.into(), &Value::Null));
}

#[test]
fn a_very_slow_state_counts_however_unlikely_it_is() {
    // Two jumps lead from s = 0 to the optimum, unless the first lands on s = 50, some 50 deviations short.
    let report = run("n=100&policy=if(s==50,1e-75,if(s==0,0.99,1/n))");
    let ways = (1..=50).map(|chosen| f64::from(50 + chosen) / f64::from(chosen)).product::<f64>();
    let chance = ways * libm::pow(0.99, 50.0) * libm::pow(0.01, 50.0);
    let times = numbers(&report["results"][1]["time_from_state"]);
    assert_close(times[50], 1e75 / 50.0, 1e-9, "the slow state");
    let without = numbers(&run("n=100&policy=if(s==0,0.99,1/n)")["results"][1]["time_from_state"]);
    assert_close(times[0] - without[0], chance * times[50], 0.1, "its share");
}

#[test]
fn tiny_rates_tend_to_single_flips() {
    let report = run("n=200&mutation=resampling&lambda=5&policy=0&policy=1e-90&policy=1e-14");
    for index in [2, 3] {
        assert_close(
            number(&report["results"][index]["expected_time"]),
            number(&report["results"][1]["expected_time"]),
            1e-10,
            "the limit",
        );
    }
}

#[test]
fn a_portfolio_that_cannot_finish_is_reported() {
    let report = run("n=10&mutation=flips&actions=list:2,4");
    assert_eq!(result(&report, "exact")["stuck_in_state"], 9);
    // A flat landscape is solved at once.
    assert_eq!(run("problem=custom:1&runs=3")["results"][0]["expected_time"], 0.0);
}
