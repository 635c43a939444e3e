//! Value iteration against Equation 1 as it is printed.

use crate::*;
use flipwise::mdp::{Model, Row};
use flipwise::solve::ValueIteration;

#[test]
fn every_sweep_is_equation_one() {
    for link in [
        "n=30&actions=paper",
        "n=110&actions=log:1/n:1:25",
        "problem=jump:2&n=12&lambda=2",
        "problem=custom:max(s,n-s)&n=15&mutation=flips",
        "problem=leadingones&n=20",
    ] {
        let (setup, model) = setup(link);
        let (n, mut row) = (setup.process.n(), Row::default());
        let actions = setup.actions.list(n).unwrap();
        let (mut iteration, mut values) = (ValueIteration::new(n + 1, &actions), vec![0.0; n + 1]);
        while iteration.prepare(&model) {}
        for _ in 0..600 {
            let sweep = |state: usize| {
                let backup = |&action: &f64| {
                    model.row(state, action, 40.0, &mut row);
                    -1.0 + row.expect(&values) + (1.0 - row.total()) * values[state]
                };
                if model.landscape().is_optimal(state) {
                    0.0
                } else {
                    actions.iter().map(backup).fold(f64::MIN, f64::max)
                }
            };
            values = (0..=n).map(sweep).collect();
            iteration.sweep();
            iteration
                .times()
                .iter()
                .zip(&values)
                .for_each(|(time, value)| assert_close(*time, -value, 1e-11, link));
        }
    }
}

#[test]
fn it_converges_to_the_exact_optimum_within_its_tolerance() {
    for (rest, tolerance) in
        [("", 1e-9), ("&tolerance=0.01", 0.01), ("&n=200", 1e-9), ("&n=77&lambda=9", 1e-9)]
    {
        let report = run(&format!("actions=paper&learner=value-iteration{rest}"));
        let (exact, iterated) = (result(&report, "exact"), result(&report, "value-iteration"));
        assert_eq!(iterated["converged"], true);
        for (estimate, time) in
            numbers(&iterated["estimate_from_state"]).into_iter().zip(numbers(&exact["time_from_state"]))
        {
            assert_close(estimate, time, tolerance, "a value");
        }
        assert!(tolerance > 1e-9 || iterated["policy"] == exact["policy"]);
    }
}

#[test]
fn it_says_so_when_it_stops_short() {
    for link in ["actions=paper&sweeps=500", "n=10&mutation=flips&actions=list:2&sweeps=500"] {
        let link = format!("{link}&learner=value-iteration");
        let report = Experiment::parse(&link).unwrap().run().unwrap();
        assert!(
            flipwise::views::panels(&report, &Link::default())
                .iter()
                .any(|panel| panel.id == "not-converged")
        );
        let json = run(&link);
        assert_eq!(
            (&json["results"][1]["converged"], &json["results"][1]["sweeps"]),
            (&false.into(), &500.into())
        );
    }
}
