//! Values from independent solvers, through links. Each row of the two files names its source.

use crate::*;

fn assert_rows_are_met(file: &str, count: usize) {
    let mut rows = 0;
    for row in csv::Reader::from_reader(file.as_bytes()).deserialize() {
        let (link, name, field, value, tolerance, _source): (String, String, String, f64, f64, String) =
            row.unwrap();
        let results = results(&link);
        let result = results.as_array().unwrap().iter().find(|result| result["name"] == *name);
        let found = result.and_then(|result| result[&field].as_f64());
        assert!(
            found.is_some_and(|found| (found / value - 1.0).abs() <= tolerance),
            "{link}: {found:?} for {value}"
        );
        rows += 1;
    }
    assert_eq!(rows, count);
}

#[test]
fn the_ga() {
    assert_rows_are_met(include_str!("reference-ga.csv"), 13);
}

#[test]
fn rules_mixtures_and_selection() {
    assert_rows_are_met(include_str!("reference-rules.csv"), 22);
}
