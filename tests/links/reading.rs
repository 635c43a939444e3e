//! Links as people type, paste and forward them.

use crate::*;

const PAPER: &str = "n=50&actions=paper&policy=1/n&policy=1/(s+1)&runs=2000&starts=paper";

#[test]
fn values_read_the_same_however_they_are_typed() {
    let times = |link: &str| {
        results(link)
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result["expected_time"].clone())
            .collect::<Vec<_>>()
    };
    for (typed, clean) in [
        ("n=1e3", "n=1000"),
        ("n=1,000", "n=1000"),
        ("n=1 000", "n=1000"),
        ("n=50.0&policy=1/N", "policy=1/n"),
        ("policy=0,02", "policy=0.02"),
        ("problem=OneMax&actions=PAPER&mutation=Shift", "actions=paper&mutation=shift"),
        ("problem=Jump: 2&n=9&policy=Bäck", "problem=jump:2&n=9&policy=back"),
        ("actions=list: 1, 1/N, min(0.1, 2), 1", "actions=list:0.02,0.1,1"),
        ("objective=Discounted:0,5", "objective=discounted:0.5"),
        ("n=10&objective=target:0.7*n", "n=10&objective=target:7"),
        ("policy=if(10<s<40,0.1,1/n)", "policy=if((s>10)*(s<40),0.1,1/n)"),
        (
            "policy=1/(2n)&policy=1/n²&policy=1/√n&policy=2%",
            "policy=0.01&policy=4e-4&policy=1/sqrt(n)&policy=0.02",
        ),
        ("policy=Best constant,drift", "policy=best-constant&policy=drift"),
        ("λ=8", "lambda=8"),
        ("n=9&lambda=n", "n=9&lambda=9"),
        ("lambda=ln n", "lambda=4"),
        ("objective=budget:n*ln(n)", "objective=budget:196"),
        ("n=9&objective=budget:1,000", "n=9&objective=budget:1000"),
        ("actions=list:0,01;0,1", "actions=list:0.01,0.1"),
        ("actions=0.005, 0.01", "actions=list:0.005,0.01"),
        ("actions=[1%, 2/n]", "actions=list:0.01,0.04"),
        ("mutation=flips&actions={1,3,n}", "mutation=flips&actions=list:1,3,50"),
        ("https://example.org/flipwise/?n=20&policy=1/n", "n=20&policy=1/n"),
        ("example.org/?utm_source=x&n=20#policy=1/n", "n=20&policy=1/n"),
        ("?n=20", "n=20"),
        (
            "n=5&learner=Q learning,sarsa&ε=0.5&budget=99",
            "n=5&learner=q-learning&learner=sarsa&epsilon=0.5&budget=99",
        ),
    ] {
        assert_eq!(times(typed), times(clean), "{typed}");
    }
    assert_eq!(
        results("n=9&show=distribution,loss&policy=1/n"),
        results("n=9&show=distribution&show=loss&policy=1/n")
    );
    assert_eq!(results("n=9&runs=5&starts=n/3;1"), results("n=9&runs=5&starts=1,3"));
    assert_eq!(results("problem=moving-peak&bias=2,5"), results("problem=moving-peak&bias=2.5"));
}

#[test]
fn an_empty_link_is_the_paper_and_any_other_runs_what_it_lists() {
    for empty in
        ["", "#", "v=1", "https://example.org/flipwise/", "view=lab", "https://example.org/?ref=news"]
    {
        assert!(Experiment::parse(empty).unwrap() == Experiment::parse(PAPER).unwrap(), "{empty}");
    }
    for listed in ["n=50", "action-axis=linear", "bias=100"] {
        let report = command_line::json(&["run", listed]);
        assert_eq!(results(report["link"].as_str().unwrap()).as_array().unwrap().len(), 1, "{listed}");
    }
}

#[test]
fn keys_that_only_change_the_drawing_leave_the_experiment_alone() {
    assert!(
        Experiment::parse("n=9&time-axis=log&unit=evaluations&title=x").unwrap()
            == Experiment::parse("n=9").unwrap()
    );
    assert!(Experiment::parse("n=9&seed=2").unwrap() != Experiment::parse("n=9").unwrap());
}

#[test]
fn every_bit_of_the_seed_counts() {
    let mean = |seed: u64| results(&format!("runs=50&seed={seed}"))[0]["simulated"]["mean"].clone();
    assert_ne!(mean(u64::MAX), mean(u64::MAX - 1));
    assert_eq!(mean(u64::MAX), mean(u64::MAX));
}

#[test]
fn the_numbers_do_not_depend_on_the_number_of_workers() {
    for link in [
        "n=30&policy=one-fifth&policy=1/n&runs=9000&starts=3&show=distribution&show=loss&objective=budget:9",
        "n=10&learner=q-learning&learner=value-iteration&learner=flip-model&budget=20000&repeats=3&runs=50",
        "problem=moving-peak&learner=qbea&repeats=40",
    ] {
        let json = |threads| command_line::flipwise(&["run", link, "--threads", threads]).stdout;
        assert!(!json("1").is_empty() && json("1") == json("5"), "{link}");
    }
}
