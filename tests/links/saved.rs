//! Files that users saved with release 0.1.0. They are frozen: never write them again.
//!
//! Each must open and give its exact results again. What depends on the seed may change when a learner or the
//! simulator does, so `seeded.rs` pins that.

use crate::command_line::json;
use crate::*;
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/links/saved");

/// The fields that need only be there.
const NOT_EXACT: [&str; 6] =
    ["link", "version", "simulated", "simulated_from_state", "sweeps", "error_bound"];

#[track_caller]
fn assert_holds(again: &Value, saved: &Value, path: &str) {
    match (saved, again) {
        (Value::Object(saved), Value::Object(again)) => {
            let is_learned = saved.get("repeats").is_some_and(|_| !saved.contains_key("converged"));
            for (key, value) in saved {
                let found = again.get(key).unwrap_or_else(|| panic!("{path} has lost {key}"));
                // The release had no exact time for a rule with memory.
                let was_unknown = value.is_null() && saved["name"] == "one-fifth";
                if key == "name" || !is_learned && !was_unknown && !NOT_EXACT.contains(&key.as_str()) {
                    assert_holds(found, value, &format!("{path}/{key}"));
                }
            }
        }
        // A sweep may cover more policies than it did.
        (Value::Array(saved), Value::Array(again)) if path.ends_with("/sweep/results") => {
            for saved in saved {
                let same = again.iter().find(|again| again["name"] == saved["name"]);
                assert_holds(same.unwrap_or(&Value::Null), saved, &format!("{path}/{}", saved["name"]));
            }
        }
        (Value::Array(saved), Value::Array(again)) => {
            assert_eq!(again.len(), saved.len(), "{path}");
            for (index, (again, saved)) in again.iter().zip(saved).enumerate() {
                assert_holds(again, saved, &format!("{path}/{index}"));
            }
        }
        (Value::Number(_), Value::Number(_)) => {
            let [saved, again] = [saved, again].map(|number| number.as_f64().unwrap());
            // A continuous optimum is flat, so its rates are less sharp than its times.
            let tolerance = if path.contains("/policy/") { 1e-5 } else { 1e-8 };
            assert!(
                (again - saved).abs() <= tolerance * saved.abs() + 1e-12,
                "{path} is {again}, not {saved}"
            );
        }
        _ => assert_eq!(again, saved, "{path}"),
    }
}

#[test]
fn saved_json_gives_its_exact_results_again() {
    for name in ["leading-ones", "learners", "moving-peak", "objectives", "paper", "table"] {
        let path = format!("{FOLDER}/{name}.json");
        let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_holds(&json(&["run", &path]), &saved, name);
    }
}

#[test]
fn a_saved_policy_figure_loads_as_its_policies() {
    let report =
        json(&["run", "n=4&policy=1/(s+1)&policy=1/4", "--policy-file", &format!("{FOLDER}/policy.csv")]);
    let results = report["results"].as_array().unwrap();
    let names: Vec<&Value> = results[3..].iter().map(|result| &result["name"]).collect();
    assert_eq!(names, ["table Optimum", "table 1/(s+1)", "table 1/4"]);
    for index in 0..3 {
        assert_holds(&results[index + 3]["expected_time"], &results[index]["expected_time"], "policy.csv");
    }
}
