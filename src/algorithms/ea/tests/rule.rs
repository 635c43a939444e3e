use super::*;
use crate::Error;
use crate::algorithms::ea::{BitModel, grade_rule};
use crate::mdp::{Success, SuccessRule};
use crate::simulate::{Batch, Control, simulate};
use crate::solve::rule::RuleGrade;
use crate::solve::tests::OPERATORS;

fn grade(model: &BitModel, rule: &SuccessRule) -> Result<RuleGrade, Error> {
    complete(async |meter| grade_rule(model, rule, None, meter).await)
}

/// A dense chain, solved with SciPy.
#[test]
fn a_second_solver() {
    let (setup, model) = setup("n=50");
    let usual = setup.process.one_fifth();
    assert_close(grade(&model, &usual).unwrap().cost[0], 433.455136094, 1e-10, "the usual rule");
    assert_close(
        grade(&model, &SuccessRule { factor: 2.0, failures: 1, ..usual }).unwrap().cost[0],
        439.090177672,
        1e-10,
        "F = 2, S = 1",
    );
}

#[test]
fn a_rule_between_equal_bounds_is_a_constant() {
    for case in ["n=40&lambda=3", "problem=jump:3&n=25", "problem=leadingones&n=30&mutation=shift"] {
        let (setup, model) = setup(case);
        let constant = crate::solve::evaluate(&model, &setup.process.policy(|_| 0.07).unwrap());
        for success in [Success::Gain, Success::NoLoss] {
            let found =
                grade(&model, &SuccessRule { bounds: [0.07; 2], success, ..setup.process.one_fifth() })
                    .unwrap();
            assert_close(found.cost[0], constant.expected_time, 1e-10, case);
            assert_close(found.cost[1], constant.std_dev, 1e-9, case);
            assert_close(found.iterations[1], constant.std_dev, 1e-9, case);
            assert_eq!(found.band.map(|edge| edge[20]), [0.07; 3]);
        }
    }
}

#[test]
fn a_rule_that_can_stick_or_does_not_fit_is_refused() {
    let (setup, model) = setup("problem=jump:3&n=12&mutation=flips");
    let usual = setup.process.one_fifth();
    assert_eq!(grade(&model, &usual).err(), Some(Error::NoFiniteTime));
    for (rule, cause) in [
        (SuccessRule { factor: 1.0, ..usual }, "above 1"),
        (SuccessRule { factor: 1.0001, ..usual }, "raise F"),
        (SuccessRule { failures: 0, ..usual }, "from 1 to 100"),
        (SuccessRule { bounds: [3.0, 2.0], ..usual }, "at most its upper"),
        (SuccessRule { bounds: [1.0, 13.0], ..usual }, "from 0 to n = 12"),
    ] {
        assert!(setup.process.check_rule(rule).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn real_runs_agree() {
    let mut scores = Vec::new();
    for problem in ["onemax", "leadingones", "jump:2"] {
        for operator in OPERATORS.into_iter().filter(|&operator| (problem, operator) != ("jump:2", "flips")) {
            for (lambda, success, factor, failures) in
                [(1, Success::Gain, 1.5, 4), (3, Success::NoLoss, 1.3, 2), (1, Success::NoLoss, 2.0, 5)]
            {
                let (setup, model) =
                    setup(&format!("problem={problem}&n=13&mutation={operator}&lambda={lambda}"));
                let rule = SuccessRule { factor, failures, success, ..setup.process.one_fifth() };
                let (batch, [mean, std_dev]) =
                    (Batch::new(4000, scores.len() as u64), grade(&model, &rule).unwrap().cost);
                let runs = complete(async |meter| {
                    simulate(&setup.process, &Control::Rule(rule), &batch, meter).await
                })
                .unwrap()
                .times;
                assert_close(runs.std_dev().unwrap(), std_dev, 0.09, problem);
                scores.push((runs.mean - mean) / std_dev * 4000_f64.sqrt());
            }
        }
    }
    assert!(
        scores.iter().all(|z| z.abs() < 4.0)
            && scores.iter().sum::<f64>().abs() < 4.0 * (scores.len() as f64).sqrt(),
        "{scores:?}"
    );
}
