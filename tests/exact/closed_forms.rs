//! Results that are known as formulas.

use crate::*;

/// Böttcher, Doerr and Neumann (2010): each level is visited with chance ½ and left with chance p (1 − p)^s.
#[test]
fn leading_ones_with_a_constant_rate() {
    for (n, rate) in [(10.0, 0.3), (100.0, 0.01), (5000.0, 0.0003)] {
        let report = run(&format!("problem=leadingones&n={n}&policy={rate}"));
        let formula = (libm::pow(1.0 - rate, 1.0 - n) - (1.0 - rate)) / (2.0 * rate * rate);
        assert_close(number(&report["results"][1]["expected_time"]), formula, 1e-10, "the time");
    }
}

#[test]
fn the_optimal_rate_on_leading_ones_is_one_over_s_plus_one() {
    for n in [30, 1000] {
        let report = run(&format!("problem=leadingones&n={n}&actions=continuous"));
        let exact = result(&report, "exact");
        for (state, rate) in numbers(&exact["policy"]).into_iter().enumerate() {
            assert_close(rate, 1.0 / (state as f64 + 1.0), 2e-5, "the rate");
        }
        let wait = |s: f64| (s + 1.0) * libm::pow((s + 1.0) / s.max(1.0), s);
        assert_close(
            number(&exact["expected_time"]),
            (0..n).map(|s| wait(f64::from(s)) / 2.0).sum(),
            1e-9,
            "the time",
        );
    }
}

/// The same authors: about 1.59/n, for 0.77 n² iterations.
#[test]
fn the_best_constant_rate_on_leading_ones() {
    let report = run("problem=leadingones&n=2000&policy=best-constant");
    let best = result(&report, "best-constant");
    assert_close(2000.0 * number(&best["policy"][0]), 1.5936, 1e-3, "n times the rate");
    assert_close(number(&best["expected_time"]) / 4e6, 0.7721, 1e-3, "the time over n²");
}

#[test]
fn local_search_on_onemax_is_a_coupon_collector() {
    for link in ["mutation=flips&policy=1", "mutation=shift&policy=0", "mutation=resampling&policy=0"] {
        let times = numbers(&run(&format!("n=300&{link}"))["results"][1]["time_from_state"]);
        for (state, time) in times.into_iter().enumerate() {
            assert_close(time, (1..=300 - state).map(|zeros| 300.0 / zeros as f64).sum(), 1e-12, link);
        }
    }
}

#[test]
fn the_last_step_of_jump_needs_exactly_its_gap() {
    for (n, gap) in [(50, 5), (400, 20), (1000, 100)] {
        let report = run(&format!("problem=jump:{gap}&n={n}&actions=continuous"));
        let (exact, rate) = (result(&report, "exact"), gap as f64 / n as f64);
        let wait = libm::pow(rate, -(gap as f64)) * libm::pow(1.0 - rate, -((n - gap) as f64));
        assert_close(number(&exact["policy"][n - gap]), rate, 1e-5, "the rate");
        assert_close(number(&exact["time_from_state"][n - gap]), wait, 1e-9, "the time");
    }
}

#[test]
fn named_rules_follow_their_definitions() {
    let report = run("n=20&policy=back&policy=drift&actions=continuous&lambda=1");
    let back = numbers(&result(&report, "back")["policy"]);
    assert_eq!((back[3], back[10], back[15], back[19]), (0.5, 0.5, 1.0 / 12.0, 1.0 / 20.0));
    // With one zero left, the drift is p (1 − p)^(n − 1); with no ones, every flip gains.
    let drift = numbers(&result(&report, "drift")["policy"]);
    assert_close(drift[19], 1.0 / 20.0, 1e-5, "the last rate");
    assert_eq!(drift[0], 1.0);
    let report = run("n=30&lambda=4&policy=1/n");
    let rule = result(&report, "1/n");
    assert_eq!(number(&rule["expected_evaluations"]), 1.0 + 4.0 * number(&rule["expected_time"]));
}
