//! Bad links get a message that names the key and the cause.

use crate::*;

#[track_caller]
pub fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (link, key, words) in cases {
        let error = refusal(link);
        assert!(error.key == *key && error.message.contains(words), "{link:.60}: {error}");
    }
}

#[test]
fn bad_keys_and_values() {
    assert_refused(&[
        ("colour=red", "colour", "not a known key"),
        ("n=5&n=6", "n", "more than once"),
        ("policy=1/n&policy=1/n", "policy", "more than once"),
        ("n", "n", "no value"),
        ("n=", "n", "from 1 to 2000000"),
        ("v=3&n=5", "v", "up to version 2"),
        ("n=0", "n", "from 1 to 2000000"),
        ("n=2.5", "n", "whole number"),
        ("n=-3", "n", "whole number"),
        ("n=fifty", "n", "not a number"),
        ("n=2.000", "n", "ambiguous"),
        ("problem=moving-peak&bias=1,500", "bias", "ambiguous"),
        ("seed=18446744073709551616", "seed", "18446744073709551615"),
        ("bias=15", "bias", "does not apply"),
        ("problem=sphere", "problem", "moving-peak"),
        ("problem=jump", "problem", "jump:2"),
        ("problem=jump:60", "problem", "from 1 to n = 50"),
        ("problem=custom:ln(s)", "problem", "s = 0"),
        ("mutation=gaussian", "mutation", "standard, resampling, shift, flips"),
        ("policy=1/s", "policy", "s = 0"),
        ("policy=s/40", "policy", "s = 41"),
        ("policy=1/(m+1)", "policy", "“m”"),
        ("policy=1e-200", "policy", "1e-90"),
        ("mutation=flips&policy=1.5", "policy", "whole number"),
        ("mutation=flips&policy=back", "policy", "gives rates"),
        ("actions=list:", "actions", "empty"),
        ("actions=list:0.5,2", "actions", "from 0 to 1"),
        ("actions=linear:0:1:0", "actions", "COUNT"),
        ("actions=log:0:1:5", "actions", "above 0"),
        ("actions=all", "actions", "mutation=flips"),
        ("actions=paper&mutation=flips", "actions", "flip counts"),
        ("actions=continuous&learner=value-iteration", "actions", "finite set"),
        ("learner=ppo", "learner", "q-learning"),
        ("objective=target:51", "objective", "at most 50"),
        ("objective=discounted:1", "objective", "below 1"),
        ("starts=51", "starts", "from 0 to 50"),
        ("show=all", "show", "distribution"),
        ("unit=seconds", "unit", "iterations"),
        ("sweep=n:5", "sweep", "LO:HI"),
        ("problem=jump:8&sweep=n:5:50", "sweep", "at n = 5"),
    ]);
}

#[test]
fn what_could_be_read_two_ways() {
    assert_refused(&[
        ("policy=1/2n", "policy", "ambiguous"),
        ("policy=1/1,000", "policy", "thousands as 1000"),
        ("policy=1/10,1/20", "policy", "comma"),
        ("objective=budget:1.000", "objective", "write 1000 or 1"),
        ("n=2000&objective=target:1.500", "objective", "write 1500 or 1.5"),
        ("n=2000&starts=1.000", "starts", "ambiguous"),
        ("n=2000&starts=1,000", "starts", "ambiguous"),
        ("actions=list:0,01, 0,1", "actions", "ambiguous"),
        ("actions=0,1", "actions", "ambiguous"),
        ("actions=linear:0:1:2.000", "actions", "ambiguous"),
        ("n=2000&mutation=flips&actions=list:3,1.000", "actions", "ambiguous"),
        ("mutation=flips&actions=log:1/n:1:8", "actions", "holds rates"),
        ("mutation=flips&actions=linear:0:1:11", "actions", "holds rates"),
    ]);
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    assert_refused(&[
        ("lamda=8", "lamda", "mean “lambda”"),
        ("mutation=flip", "mutation", "mean “flips”"),
        ("actions=continous", "actions", "mean “continuous”"),
        ("policy=best-constnat", "policy", "mean “best-constant”"),
        ("objective=discount:0.9", "objective", "mean “discounted”"),
        ("show=loss,dist", "show", "mean “distribution”"),
        ("sweep=lamda:1:8", "sweep", "mean “lambda”"),
        ("problem=moving-peek", "problem", "mean “moving-peak”"),
        ("learner=sarsaa", "learner", "mean “sarsa”"),
        ("learner=sarsa;epsilom:0.1", "learner", "mean “epsilon”"),
    ]);
}

#[test]
fn a_bad_rate_in_one_of_many_states_is_found_by_its_job() {
    let error = Experiment::parse("n=30000&policy=if(s==12347,2,1/n)").unwrap().run().unwrap_err();
    assert!(error.key == "policy" && error.message.contains("s = 12347"), "{error}");
}

#[test]
fn limits() {
    let many =
        |key: &str, count: usize| (0..count).map(|index| format!("{key}{index}/1000&")).collect::<String>();
    assert_refused(&[
        ("n=1e9", "n", "2000000"),
        ("problem=custom:s&n=20001", "n", "20000"),
        ("lambda=65537", "lambda", "65536"),
        ("runs=1e8", "runs", "10000000"),
        ("actions=linear:0:1:1e9", "actions", "20001"),
        ("n=1e6&actions=log:1/n:1:20000&lambda=4096", "n", "limit is 10 minutes"),
        ("n=1000&objective=budget:1e5", "objective", "from 1 to 9990"),
        ("n=1e5&learner=value-iteration", "learner", "would store"),
        ("n=500&actions=paper&learner=value-iteration&sweeps=1e9", "sweeps", "at this size"),
        ("n=2e6&actions=continuous&lambda=99&sweep=lambda:100:4000:100", "sweep", "limit is 10 minutes"),
        (&many("policy=", 17), "policy", "at most 16"),
        (&many("objective=discounted:", 7), "objective", "at most 6"),
        (&many("a.b=", 201), "link", "200 settings"),
        (&format!("policy={}1{}", "(".repeat(60), ")".repeat(60)), "policy", "50 deep"),
        (&format!("policy={}1", "-".repeat(900)), "policy", "50 deep"),
        (&format!("policy={}0", "0+".repeat(600)), "policy", "1000 characters"),
        (&"x".repeat(4_000_001), "link", "4000000 bytes"),
    ]);
}

#[test]
fn a_costly_combination_names_the_largest_n_that_is_accepted() {
    for combination in [
        "problem=custom:max(s,n-s)&mutation=flips&actions=all",
        "problem=trap&mutation=flips&actions=all&lambda=8",
    ] {
        let message = refusal(&format!("{combination}&n=20000")).message;
        let largest: usize = message.rsplit(' ').next().unwrap().parse().unwrap();
        assert!(
            largest >= 2000 && Experiment::parse(&format!("{combination}&n={largest}")).is_ok(),
            "{message}"
        );
        assert_eq!(refusal(&format!("{combination}&n={}", largest + largest / 10)).key, "n");
    }
}
