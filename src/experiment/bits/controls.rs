//! The settings that apply to a link on bit strings.

use super::analyses::{self, SHOW};
use super::learning::{self, VALUE_ITERATION, lists_value_iteration};
use super::settings::{
    ACCEPT, ACTION_AXIS, ACTIONS, LAMBDA, MUTATION, N, OBJECTIVE, POLICY, RUNS, STARTS, SWEEPS, TABLE,
    TIME_AXIS, TOLERANCE, UNIT,
};
use crate::experiment::settings::{PROBLEM, SEED};
use crate::experiment::snapshot::STEP;
use crate::link::{Group, Link, Setting};

pub fn groups(link: &Link) -> Vec<Group> {
    let group =
        |title, settings: &[&'static Setting], open| Group { title, settings: settings.to_vec(), open };
    let (drawing, computing): (Vec<_>, Vec<_>) =
        analyses::settings().partition(|setting| setting.drawing_only);
    let mut groups = vec![group("Experiment", &[&PROBLEM, &N, &ACTIONS, &POLICY], true)];
    groups.extend(learning::groups(link));
    groups.extend(
        lists_value_iteration(link)
            .then(|| group(VALUE_ITERATION.label, &[&TOLERANCE, &SWEEPS, &STEP], false)),
    );
    groups.extend([
        group("Algorithm", &[&MUTATION, &LAMBDA, &ACCEPT, &UNIT], false),
        group("Simulation", &[&RUNS, &STARTS, &SEED], false),
        group("Analysis", &[&[&SHOW, &OBJECTIVE], &computing[..], &[&TABLE]].concat(), false),
        group("Figures", &[&[&ACTION_AXIS, &TIME_AXIS], &drawing[..]].concat(), false),
    ]);
    groups
}
