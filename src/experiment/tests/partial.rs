//! A run that is stopped, and a run whose messages are encoded as they are for a web worker.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::run;
use crate::experiment::{Experiment, Run, Work};
use crate::support::task::StepStatus;

fn sent<T: Serialize + DeserializeOwned>(message: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(message).unwrap()).unwrap()
}

/// Three workers of unequal speed. `watch` sees the run after every round.
fn run_unevenly(link: &str, mut watch: impl FnMut(&Run)) -> Run {
    let experiment = Experiment::parse(link).unwrap();
    let (mut run, mut workers) = (Run::new(experiment.clone()), [const { None::<Work> }; 3]);
    while !run.is_done() {
        for (worker, speed) in workers.iter_mut().zip([2, 3, 1]) {
            *worker = worker.take().or_else(|| Some(experiment.start(sent(&run.next_job()?))));
            let Some(work) = worker else { continue };
            let is_done = (0..speed).any(|_| work.advance() == StepStatus::Done);
            run.accept(sent(&work.update()));
            worker.take_if(|_| is_done);
        }
        watch(&run);
    }
    run
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_output_survives_the_way_to_and_from_a_worker() {
    for link in [
        "n=12&policy=1/n&policy=one-fifth&objective=budget:9&show=loss,choices,distribution&sweep=n:4:9:3&runs=40\
         &starts=3&learner=value-iteration&learner=sarsa&budget=900&repeats=3",
        "problem=moving-peak&steps=30&learner=qbea&repeats=3&sweep=bias:5",
    ] {
        assert_eq!(run_unevenly(link, |_| {}).report().to_json(), run(link).to_json());
    }
}

#[test]
fn a_stopped_learner_is_a_finished_one_with_fewer_samples_and_repeats() {
    let (link, mut seen) = ("n=8&learner=q-learning", Vec::new());
    run_unevenly(&format!("{link}&budget=5000&repeats=7"), |stopped| {
        let stopped = json(&stopped.report().to_json());
        let learner = &stopped["results"][1];
        let Some(samples) = learner["curve"]["samples"].as_array().unwrap().last() else { return };
        let repeats = learner["repeats"].as_array().unwrap().len();
        let mut whole = json(&run(&format!("{link}&budget={samples}&repeats={repeats}")).to_json());
        whole["results"][1]["budget"] = 5000.into();
        assert_eq!(*learner, whole["results"][1]);
        assert_eq!(stopped["partial"] == true, repeats < 7);
        seen.push((samples.as_f64().unwrap(), repeats));
    });
    assert!(
        seen.iter().any(|&(samples, _)| samples < 5000.0)
            && seen.iter().any(|&(_, repeats)| (2..7).contains(&repeats))
    );
}

#[test]
fn a_stopped_run_on_the_peak_is_a_finished_one_with_fewer_repeats() {
    let (link, mut counts) =
        ("problem=moving-peak&steps=60&actions=linear:-10:10:2001&learner=qbea", Vec::new());
    run_unevenly(&format!("{link}&repeats=12"), |stopped| {
        let result = stopped.report().peak().unwrap().results[1].clone();
        if counts.last() != Some(&result.repeats.len()) && !result.repeats.is_empty() {
            let whole = run(&format!("{link}&repeats={}", result.repeats.len()));
            assert_eq!(result.total_reward, whole.peak().unwrap().results[1].total_reward);
            counts.push(result.repeats.len());
        }
    });
    assert_eq!(counts.last(), Some(&12));
}

#[test]
fn progress_follows_the_samples_drawn() {
    let mut checked = 0;
    run_unevenly("actions=paper&learner=q-learning&budget=1e6", |run| {
        let report = run.report();
        let Some(repeat) = report.bits().unwrap().learning.results[0].details.repeats.first() else { return };
        // The report is of the last checkpoint, and the next is at most a third further on.
        let share = repeat.samples as f64 / 1e6;
        assert!(
            (share - 0.05..=1.34 * share + 0.05).contains(&run.progress()),
            "{} at {share}",
            run.progress()
        );
        checked += 1;
    });
    assert!(checked > 10);
}
