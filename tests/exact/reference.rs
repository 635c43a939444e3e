//! Expected times from independent solvers. Each row of `reference.csv` names its source.

use crate::*;

#[test]
fn every_reference_row_is_met_within_its_tolerance() {
    let mut table = csv::Reader::from_reader(include_str!("reference.csv").as_bytes());
    let mut rows = 0;
    for row in table.deserialize() {
        let (link, name, time, std_dev, tolerance, _source): (String, String, f64, Option<f64>, f64, String) =
            row.unwrap();
        let report = run(&link);
        assert_close(number(&result(&report, &name)["expected_time"]), time, tolerance, &link);
        if let Some(std_dev) = std_dev {
            assert_close(number(&result(&report, &name)["std_dev"]), std_dev, tolerance, &link);
        }
        rows += 1;
    }
    assert_eq!(rows, 41);
}

#[test]
fn the_empty_link_reproduces_the_papers_table_within_its_sampling_error() {
    let report = run("");
    for (name, published) in [("1/n", 442.0), ("1/(s+1)", 430.0), ("exact", 412.0)] {
        let result = result(&report, name);
        let standard_error = number(&result["std_dev"]) / 2000_f64.sqrt();
        assert!((number(&result["expected_time"]) - published).abs() < standard_error, "{name}");
        let states =
            result["simulated_from_state"].as_array().unwrap().iter().map(|runs| number(&runs["state"]));
        assert_eq!(states.collect::<Vec<_>>(), [5.0, 10.0, 22.0, 45.0]);
    }
    let exact = result(&report, "exact");
    assert_eq!(numbers(&exact["policy"]).iter().take_while(|&&rate| rate == 1.0).count(), 22);
    assert_close(number(&exact["time_from_state"][5]), 296.10, 2e-5, "T(5)");
    assert_close(number(&exact["time_from_state"][22]), 413.16, 2e-5, "T(22)");
    assert_close(number(&report["unrestricted_time"]), 410.689_277_521_1, 1e-8, "the continuous optimum");
}
