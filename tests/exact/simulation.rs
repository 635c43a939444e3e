//! Runs on real bit strings against the exact values.

use crate::brute_force::*;
use crate::*;

/// How many standard errors the runs' mean lies from the exact one.
fn z_score(runs: &Value, exact: f64) -> f64 {
    let error = number(&runs["std_dev"]) / number(&runs["runs"]).sqrt();
    if (number(&runs["mean"]) - exact).abs() < 1e-9 { 0.0 } else { (number(&runs["mean"]) - exact) / error }
}

#[track_caller]
fn assert_standard_normal(scores: &[f64]) {
    let (count, worst) = (scores.len() as f64, scores.iter().fold(0.0_f64, |worst, z| worst.max(z.abs())));
    let square = scores.iter().map(|z| z * z).sum::<f64>() / count;
    assert!(worst < 4.3 && mean(scores).abs() < 3.5 / count.sqrt(), "worst {worst}, mean {}", mean(scores));
    assert!(square < 1.0 + 5.0 / count.sqrt(), "mean square {square}");
}

fn time_scores(report: &Value) -> Vec<f64> {
    let mut scores = Vec::new();
    for result in report["results"].as_array().unwrap() {
        scores.push(z_score(&result["simulated"], number(&result["expected_time"])));
        for runs in result["simulated_from_state"].as_array().unwrap() {
            scores.push(z_score(runs, number(&result["time_from_state"][number(&runs["state"]) as usize])));
        }
    }
    scores
}

#[test]
fn the_papers_runs_agree_with_the_exact_values() {
    let report = run("");
    assert_standard_normal(&time_scores(&report));
    for result in report["results"].as_array().unwrap() {
        assert_close(
            number(&result["simulated"]["std_dev"]),
            number(&result["std_dev"]),
            0.08,
            "the deviation",
        );
        assert_eq!(numbers(&result["simulated"]["histogram"]["counts"]).iter().sum::<f64>(), 2000.0);
    }
}

#[test]
fn every_problem_operator_and_lambda_agrees() {
    let mut scores = Vec::new();
    for (seed, problem) in PROBLEMS.into_iter().enumerate() {
        for operator in OPERATORS {
            let actions = if operator == "flips" { "all" } else { "auto" };
            for (n, lambda) in [(9, 1), (14, 3)] {
                let seed = format!("{seed}{n}{}", operator.len());
                let link = format!(
                    "problem={problem}&n={n}&mutation={operator}&actions={actions}&lambda={lambda}&runs=500&starts=2&seed={seed}"
                );
                scores.extend(time_scores(&run(&link)));
            }
        }
    }
    assert_standard_normal(&scores);
}

#[test]
fn strings_of_several_words_agree() {
    let links = [
        "n=64&starts=0,63",
        "n=129&mutation=shift&lambda=9&starts=64",
        "n=200&mutation=resampling&policy=1/(s+2)&starts=90",
        "n=131&mutation=flips&actions=all&starts=30,66",
        "problem=leadingones&n=130&mutation=flips&starts=63,64,128",
        "problem=leadingones&n=128&lambda=20&starts=64,128",
    ];
    let scores = links
        .into_iter()
        .enumerate()
        .flat_map(|(seed, link)| time_scores(&run(&format!("{link}&runs=400&seed={seed}"))));
    assert_standard_normal(&scores.collect::<Vec<_>>());
}

#[test]
fn the_other_objectives_agree() {
    let names = ["target:24", "discounted:0.8", "budget:15"];
    let report = run(&format!("n=30&runs=4000&objective={}", names.join("&objective=")));
    for result in report["results"].as_array().unwrap() {
        assert!(z_score(&result["simulated"], number(&result["expected_time"])).abs() < 4.0);
        for name in names {
            assert!(
                z_score(&result["simulated"]["objectives"][name], number(&result["objectives"][name])).abs()
                    < 4.0,
                "{name}"
            );
        }
    }
}

#[test]
fn the_one_fifth_rule_matches_its_own_markov_chain() {
    // At n = 4 its rates are 1.5^(i/4) / 4 and 1.5^(−i/4) / 2 for i = 0..=6, so a string and a rate make a small chain.
    let factor = |steps: i32| libm::pow(1.5, f64::from(steps) / 4.0);
    let rates: Vec<f64> = (0..7).flat_map(|steps| [factor(steps) / 4.0, factor(-steps) / 2.0]).collect();
    let moved = |rate: f64, steps: i32| {
        rates
            .iter()
            .position(|other| (other - (rate * factor(steps)).clamp(0.25, 0.5)).abs() < 1e-12)
            .unwrap()
    };
    let chain = Chain { n: 4, problem: "onemax", operator: "standard", offspring: 1 };
    let steps: Vec<_> =
        rates.iter().map(|&rate| (chain.matrix(|_| rate), moved(rate, -1), moved(rate, 4))).collect();
    let mut times = vec![[0.0; 14]; 16];
    for _ in 0..2000 {
        for string in 0..15 {
            for (index, (matrix, failure, success)) in steps.iter().enumerate() {
                let after = |next: usize| times[next][*(if next == string { failure } else { success })];
                times[string][index] =
                    1.0 + (0..16).map(|next| matrix[string][next] * after(next)).sum::<f64>();
            }
        }
    }
    let (report, expected) =
        (run("n=4&policy=one-fifth&runs=200000"), times.iter().map(|times| times[0] / 16.0).sum());
    assert_close(number(&result(&report, "one-fifth")["expected_time"]), expected, 1e-11, "the time");
    assert!(z_score(&result(&report, "one-fifth")["simulated"], expected).abs() < 4.0);
}

#[test]
fn the_one_fifth_rule_runs_however_poor_the_listed_actions_are() {
    let report = run("n=200&actions=list:0.5&policy=one-fifth&runs=200");
    assert_eq!(result(&report, "one-fifth")["simulated"]["runs"], 200);
}

#[test]
fn runs_that_would_take_ages_are_left_out_with_the_reason() {
    let report = run("policy=0.5&runs=10");
    assert!(
        result(&report, "0.5")["skipped"]["simulation"].as_str().unwrap().contains("limit is 10 minutes")
    );
    assert_eq!(result(&report, "exact")["simulated"]["runs"], 10);
    let report = run("problem=jump:3&n=6&mutation=flips&actions=all&policy=one-fifth&runs=20");
    assert!(
        result(&report, "one-fifth")["skipped"]["simulation"].as_str().unwrap().contains("had not finished")
    );
}
