//! The solvers' inner workings against plain enumeration. `tests/exact` checks what users see.

mod automatic;
mod distribution;
mod properties;
mod search;
mod value_iteration;

use crate::algorithms::ea::{BitModel, Process, automatic_actions};
use crate::fitness::Problem;
use crate::mdp::{Actions, Policy};
use crate::mutation::Operator;

const PROBLEMS: [&str; 7] = [
    "onemax",
    "leadingones",
    "jump:2",
    "custom:max(s,n-s)",
    "custom:if(s==0,n+1,s)",
    "custom:if(s<=n-3,s,s-2.5)",
    "custom:mod(s*s,5)",
];
pub(crate) const OPERATORS: [&str; 4] = ["standard", "resampling", "shift", "flips"];

pub(crate) struct Setup {
    pub process: Process,
    pub actions: Actions,
}

/// Reads a case that is written like a link.
pub(crate) fn setup(case: &str) -> (Setup, BitModel) {
    let get = |key: &str| case.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let n = get("n").unwrap().parse().unwrap();
    let operator = OPERATORS.iter().position(|&name| Some(name) == get("mutation")).unwrap_or(0);
    let operator = [Operator::Standard, Operator::Resampling, Operator::Shift, Operator::Flips][operator];
    let operator = if get("mutation") == Some("heavy-tailed") { Operator::HeavyTailed } else { operator };
    let problem = Problem::parse(get("problem").unwrap_or("onemax"), n).unwrap();
    let process = Process::new(problem, operator, get("lambda").unwrap_or("1").parse().unwrap()).unwrap();
    let actions = match get("actions").unwrap_or("auto").split(':').collect::<Vec<_>>()[..] {
        ["auto"] => automatic_actions(&process),
        ["all" | "continuous"] => process.all_actions(),
        ["paper"] => process.actions((1..=100).map(|step| f64::from(step) / 100.0)).unwrap(),
        ["log", low, high, count] => {
            let [low, high, count] = [low, high, count].map(|number| number.parse::<f64>().unwrap());
            let point = |index| (low * libm::pow(high / low, f64::from(index) / (count - 1.0))).min(high);
            let action = |point: f64| if operator.takes_rate() { point } else { point.round() };
            process.actions((0..count as u32).map(point).map(action)).unwrap()
        }
        _ => panic!("{case} has no known actions"),
    };
    let model = BitModel::new(&process);
    (Setup { process, actions }, model)
}

fn policy(n: usize, action: impl Fn(usize) -> f64) -> Policy {
    Policy::stationary((0..=n).map(action).collect::<Vec<_>>())
}

#[track_caller]
pub(crate) fn assert_close(actual: f64, expected: f64, tolerance: f64, what: &str) {
    let is_close = expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs();
    assert!(actual == expected || is_close, "{what}: {actual} against {expected}");
}
