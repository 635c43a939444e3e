//! Value iteration against Equation 1 as it is printed.

use super::*;
use crate::mdp::{Model, Row};
use crate::solve::ValueIteration;

#[test]
fn every_sweep_is_equation_one() {
    for link in [
        "n=30&actions=paper",
        "n=110&actions=log:0.009:1:25",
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
