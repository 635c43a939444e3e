//! Simulated runs in IOHprofiler's format: a folder for each policy, with a JSON index and its data.

use serde::Serialize;

use super::{Origin, file_stem};
use crate::experiment::bits::{BitsReport, PolicyResult};

const DATA_FILE: &str = "data/IOHprofiler.dat";

#[derive(Serialize)]
struct Index<'a> {
    version: &'a str,
    suite: &'a str,
    function_id: u8,
    function_name: &'a str,
    maximization: bool,
    algorithm: Algorithm<'a>,
    attributes: [&'a str; 2],
    scenarios: [Scenario<'a>; 1],
}

#[derive(Serialize)]
struct Algorithm<'a> {
    name: &'a str,
    info: String,
}

#[derive(Serialize)]
struct Scenario<'a> {
    dimension: usize,
    path: &'a str,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct Run {
    instance: u8,
    evals: u64,
    best: Best,
}

#[derive(Serialize)]
struct Best {
    evals: u64,
    y: f64,
    /// The bit string, which is not kept.
    x: [u8; 0],
}

/// The path and text of each file.
pub fn files(report: &BitsReport, origin: &Origin) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (place, result) in report.results.iter().enumerate() {
        if let Some((index, data)) = describe(report, result, origin) {
            let folder = format!("{place}-{}", file_stem(&result.name));
            files.extend([
                (format!("{folder}/IOHprofiler.json"), index),
                (format!("{folder}/{DATA_FILE}"), data),
            ]);
        }
    }
    files
}

fn describe(report: &BitsReport, result: &PolicyResult, origin: &Origin) -> Option<(String, String)> {
    let (process, simulation) = (&report.setup.process, result.simulated()?);
    // IOHprofiler counts from 1. A whole iteration is charged for an improvement made in it.
    let evaluations = |iteration: f64| 1 + u64::from(process.offspring) * iteration as u64;
    let (mut data, mut runs) = (String::new(), Vec::new());
    for points in simulation.traced_runs() {
        data += "evaluations raw_y\n";
        data.extend(
            points.iter().map(|&[iteration, fitness]| format!("{} {fitness}\n", evaluations(iteration))),
        );
        let &[iteration, y] = points.last()?;
        let evals = evaluations(iteration);
        runs.push(Run { instance: 1, evals, best: Best { evals, y, x: [] } });
    }
    let kept = format!("{} of {} runs", runs.len(), simulation.times.count);
    let index = Index {
        version: env!("CARGO_PKG_VERSION"),
        suite: "Flipwise",
        function_id: 1,
        function_name: &process.problem.name,
        maximization: true,
        algorithm: Algorithm { name: &result.name, info: format!("{kept}; {}", origin.lines().join("; ")) },
        attributes: ["evaluations", "raw_y"],
        scenarios: [Scenario { dimension: process.n(), path: DATA_FILE, runs }],
    };
    Some((serde_json::to_string(&index).ok()?, data))
}
