//! A report on bit strings as users' JSON. A number that is not finite becomes `null`.

use super::{BitsReport, PolicyResult, Source};
use crate::simulate::{Moments, Simulation};
use crate::solve::{Failure, QUANTILES};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

impl Serialize for BitsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let results: Vec<Entry> = self.results.iter().map(|result| Entry(result, self)).collect();
        map.serialize_entry("results", &results)?;
        if let Some(time) = self.unrestricted_time {
            map.serialize_entry("unrestricted_time", &time)?;
        }
        if let Some(choices) = &self.choices {
            let losses: Vec<&[f64]> = choices.losses.chunks(choices.actions.len()).collect();
            map.serialize_entry(
                "choices",
                &json!({ "states": *choices.states, "actions": *choices.actions, "losses": losses }),
            )?;
        }
        if let Some(sweep) = &self.sweep {
            let curve = |(index, times): &(usize, Vec<f64>)| json!({ "name": self.results[*index].name, "expected_time": times });
            let results: Value = sweep.times.iter().map(curve).collect();
            map.serialize_entry(
                "sweep",
                &json!({ "key": sweep.key, "values": sweep.values, "results": results }),
            )?;
        }
        map.end()
    }
}

struct Entry<'a>(&'a PolicyResult, &'a BitsReport);

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (result, setup) = (self.0, &self.1.setup);
        let evaluation = result.solution.as_ref().map(|solution| &solution.evaluation);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &result.name)?;
        map.serialize_entry("expected_time", &result.expected_time())?;
        map.serialize_entry("std_dev", &evaluation.map(|evaluation| evaluation.std_dev))?;
        let evaluations = result.expected_time().map(|time| 1.0 + f64::from(setup.process.offspring) * time);
        map.serialize_entry("expected_evaluations", &evaluations)?;
        for (key, value) in self.details() {
            map.serialize_entry(key, &value)?;
        }
        if let Source::Learner(index) = result.source
            && let Value::Object(details) = json!(self.1.learning.results[index].details)
        {
            details.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        }
        // The long arrays come last, and go straight to the output.
        if let Some(solution) = &result.solution {
            map.serialize_entry("policy", decided(solution.policy.at(0)))?;
            map.serialize_entry("time_from_state", &*solution.evaluation.time_from_state)?;
            if !solution.policy.initial_steps.is_empty() {
                let rows = (0..=solution.policy.initial_steps.len() as u64)
                    .map(|elapsed| decided(solution.policy.at(elapsed)));
                map.serialize_entry("policy_by_iteration", &rows.collect::<Vec<_>>())?;
            }
        }
        if let Some(losses) = &result.loss_by_state {
            map.serialize_entry("loss_by_state", &**losses)?;
        }
        map.end()
    }
}

impl Entry<'_> {
    /// The entries that only some results have.
    fn details(&self) -> Vec<(&'static str, Value)> {
        let (result, mut entries) = (self.0, Vec::new());
        entries.extend(result.solution.as_ref().and_then(|solution| solution.evaluation.failure).map(
            |failure| match failure {
                Failure::Stuck(state) => ("stuck_in_state", json!(state)),
                Failure::Overflow(state) => ("too_large_from_state", json!(state)),
            },
        ));
        entries.extend(
            result
                .grades
                .as_ref()
                .map(|grades| ("objectives", self.by_objective(grades.iter().map(|&grade| json!(grade))))),
        );
        let objective =
            self.1.setup.objectives.first().filter(|_| matches!(result.source, Source::BestConstant));
        entries.extend(objective.map(|objective| ("best_for", json!(objective.0))));
        entries.extend(result.simulated().map(|simulation| ("simulated", self.simulated(simulation))));
        let from_state = |(start, simulation): &(Option<usize>, Simulation)| {
            let mut runs = moments(&simulation.times);
            runs["state"] = json!((*start)?);
            Some(runs)
        };
        let from_states: Vec<Value> = result.simulations.iter().filter_map(from_state).collect();
        entries.extend((!from_states.is_empty()).then(|| ("simulated_from_state", from_states.into())));
        let reasons = result.skipped.iter().map(|(what, reason)| (*what, json!(reason)));
        entries.extend((!result.skipped.is_empty()).then(|| ("skipped", reasons.collect())));
        if let Some(sweeps) = &result.sweeps {
            entries.extend([
                ("converged", json!(sweeps.converged)),
                ("sweeps", json!(sweeps.sweeps)),
                ("error_bound", json!(sweeps.error_bound)),
                ("estimate", json!(sweeps.estimate)),
                ("estimate_from_state", json!(*sweeps.estimate_from_state)),
                ("repeats", json!([{ "samples": 0, "expected_time": result.expected_time() }])),
            ]);
        }
        if let Some(distribution) = &result.distribution {
            let (times, finished, quantiles) =
                (&*distribution.times, &*distribution.finished, &distribution.quantiles);
            entries.push((
                "distribution",
                json!({ "times": times, "finished": finished, "levels": QUANTILES, "quantiles": quantiles }),
            ));
        }
        entries
    }

    fn simulated(&self, simulation: &Simulation) -> Value {
        let mut runs = moments(&simulation.times);
        runs["histogram"] =
            json!({ "width": simulation.histogram.width(), "counts": simulation.histogram.counts });
        if !simulation.objectives.is_empty() {
            runs["objectives"] = self.by_objective(simulation.objectives.iter().map(moments));
        }
        runs
    }

    fn by_objective(&self, values: impl Iterator<Item = Value>) -> Value {
        self.1.setup.objectives.iter().map(|objective| objective.0.as_str()).zip(values).collect()
    }
}

fn moments(moments: &Moments) -> Value {
    json!({ "runs": moments.count, "mean": moments.mean, "std_dev": moments.std_dev() })
}

/// The actions, less those of the optimal states at the end.
fn decided(actions: &[f64]) -> &[f64] {
    &actions[..actions.iter().rposition(|action| !action.is_nan()).map_or(0, |last| last + 1)]
}
