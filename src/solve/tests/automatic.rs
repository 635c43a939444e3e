//! The set `auto` against the optimum over every action.

use super::*;
use crate::solve;

/// How much longer the optimum over `auto` takes, as a share.
fn excess(case: &str) -> f64 {
    let (setup, model) = setup(case);
    let [automatic, best] = [setup.actions, setup.process.all_actions()]
        .map(|actions| solve::optimise(&model, &actions).evaluation.expected_time);
    if automatic == best { 0.0 } else { automatic / best - 1.0 }
}

#[test]
fn automatic_actions_stay_within_a_thousandth_of_continuous() {
    for n in (1..=130).chain([200, 333, 500, 1000, 2500, 20_000]) {
        for mutation in ["standard", "resampling", "shift"] {
            let (setup, model) = setup(&format!("n={n}&mutation={mutation}"));
            let [automatic, continuous] = [setup.actions, Actions::Continuous]
                .map(|actions| solve::optimise(&model, &actions).evaluation.expected_time);
            assert_close(automatic, continuous, 1e-3, &format!("n = {n}, {mutation}"));
        }
    }
}

#[test]
fn it_is_within_a_hundredth_on_every_problem_and_operator() {
    let others = [
        "jump:3",
        "jump:5",
        "jump:floor(n/2)",
        "jump:floor(0.4*n)",
        "jump:floor(0.2*n)",
        "jump:n-2",
        "jump:n",
        "custom:s==n",
        "custom:s==floor(n/3)",
        "custom:-s",
        "custom:-abs(s-floor(n/2))",
        "custom:-abs(s-floor(0.8*n))",
        "custom:if(s==n,n,min(s,n-4))",
        "custom:if(s==n,n+1,max(s,n-s))",
        "custom:if(s==2,n+1,s)",
        "custom:if(s<=floor(2*n/3),s,s-n/4)",
        "custom:s+9*sin(s)",
        "custom:s*sin(s)",
        "custom:floor(s/3)",
        "custom:s+2*mod(s,2)",
        "custom:if(s<3,3-s,if(s>n-2,0,s))",
        "custom:if(s<2,0,if(s==n,2*n,max(s,n-s)))",
        "custom:abs(s-0.7*n)+n*(s==n)",
    ];
    let mut misses = Vec::new();
    for problem in PROBLEMS.iter().chain(&others) {
        for operator in OPERATORS {
            for (n, lambda) in [(6, 1), (11, 1), (20, 1), (50, 1), (121, 1), (20, 8), (61, 100)] {
                let case = format!("problem={problem}&n={n}&mutation={operator}&lambda={lambda}");
                misses
                    .extend(Some(excess(&case)).filter(|&excess| excess > 0.01).map(|excess| (case, excess)));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.iter().map(|miss| format!("{miss:?}\n")).collect::<String>());
}

#[test]
fn it_stays_small_where_few_lengths_of_jump_matter() {
    for problem in ["onemax", "leadingones", "jump:3", "custom:max(s,n-s)"] {
        for operator in OPERATORS {
            let actions = setup(&format!("problem={problem}&n=10000&mutation={operator}")).0.actions;
            assert!(actions.list(10_000).unwrap().len() < 55, "{problem}, {operator}");
        }
    }
}
