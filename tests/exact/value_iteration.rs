//! Value iteration against backward induction.

use crate::*;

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
        let json = run(&link);
        assert_eq!(
            (&json["results"][1]["converged"], &json["results"][1]["sweeps"]),
            (&false.into(), &500.into())
        );
    }
}
