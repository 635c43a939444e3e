//! The exact run-time distribution.

use crate::brute_force::*;
use crate::*;
use flipwise::solve;

#[test]
fn it_matches_the_chain_over_all_strings() {
    for problem in PROBLEMS {
        let chain = Chain { n: 6, problem, operator: "standard", offspring: 2 };
        let (matrix, found) =
            (chain.matrix(|_| 0.4), solve::distribution(&chain.model(), &policy(6, |_| 0.4)).unwrap());
        let mut finished: Vec<f64> =
            chain.strings().map(|string| f64::from(chain.fitness(string) == chain.best())).collect();
        let mut elapsed = 0.0;
        for (&time, &share) in found.times.iter().zip(found.finished.iter()) {
            while elapsed < time {
                (finished, elapsed) = (expect(&matrix, &finished), elapsed + 1.0);
            }
            assert_close(share, mean(&finished), 1e-11, problem);
        }
    }
}

const LEVELS: [f64; 7] = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

fn of_policy(link: &str) -> Value {
    run(&format!("{link}&show=distribution"))["results"][1]["distribution"].clone()
}

#[test]
fn random_search_is_geometric_even_when_it_takes_ages() {
    for n in [60, 1000] {
        for (level, time) in
            LEVELS.into_iter().zip(numbers(&of_policy(&format!("n={n}&policy=0.5"))["quantiles"]))
        {
            assert_close(time, -libm::log1p(-level) * libm::exp2(n.into()), 1e-9, "a quantile");
        }
    }
}

/// Half of the runs climb to the wrong end, and then wait for all twenty bits to flip.
#[test]
fn early_quantiles_are_exact_however_long_the_late_runs_are() {
    let quantiles =
        numbers(&of_policy("problem=custom:if(s==n,n+1,max(s,n-s))&n=20&policy=1/n")["quantiles"]);
    assert_eq!(quantiles[..3], [38.0, 58.0, 112.0]);
    // In 60-digit arithmetic the share is within 1e-12 of a half from 1,500 on, and passes it at 2,818.
    assert!((1500.0..=2818.0).contains(&quantiles[3]), "{}", quantiles[3]);
    assert_close(quantiles[4], libm::log(2.0) * libm::pow(20.0, 20.0), 1e-6, "the upper quartile");
}

#[test]
fn a_rare_slow_run_does_not_flatten_the_curve() {
    // One start in a billion is at s = 0, which takes 1e38 iterations to leave.
    let [slow, plain] =
        ["if(s==0,1e-40,1/n)", "1/n"].map(|policy| of_policy(&format!("n=30&policy={policy}")));
    assert_eq!(slow["quantiles"], plain["quantiles"]);
    assert!(numbers(&slow["times"]).len() > 50 && numbers(&slow["times"]).iter().all(|&time| time < 1000.0));
}

/// The climb takes about n ln n iterations, next to nothing beside the geometric wait for the jump.
#[test]
fn jump_has_a_distribution_at_thousands_of_bits() {
    let quantiles = numbers(&of_policy("problem=jump:3&n=3000&policy=1/n")["quantiles"]);
    let wait = libm::pow(3000.0, 3.0) / libm::pow(1.0 - 1.0 / 3000.0, 2997.0);
    assert_close(quantiles[3], libm::log(2.0) * wait, 1e-3, "the median");
}
