//! Compares every estimate of work with the time taken, on links drawn at random. `./dev bench estimates` runs it.

use super::ea::{self, BitModel, Work};
use super::ga::{self, Action, Ga, PUBLISHED_GRID, Variant};
use crate::mdp::{Actions, Objective, Selection};
use crate::simulate;
use crate::simulate::{Batch, Control};
use crate::solve::tests::{OPERATORS, setup};
use crate::solve::{self, Solution, distribution_work};
use crate::support::random::{Generator, stream};
use crate::support::task::complete;
use cpu_time::ThreadTime;
use rand::RngExt;

/// Each problem, and its largest n.
const PROBLEMS: [(&str, f64); 12] = [
    ("onemax", 2e6),
    ("onemax", 2e6),
    ("leadingones", 1e6),
    ("jump:3", 1e5),
    ("jump:floor(n/10)", 1e5),
    ("custom:max(s,n-s)", 2e4),
    ("custom:if(s==0,n+1,s)", 2e4),
    ("custom:if(s<=n-3,s,s-2.5)", 2e4),
    ("custom:s==n", 2e4),
    ("custom:-abs(s-floor(n/2))", 2e4),
    ("custom:s+9*sin(s)", 2e4),
    ("custom:floor(s/3)", 2e4),
];
/// Jobs are timed if their estimate lies between these, in nanoseconds.
const TIMED: std::ops::Range<f64> = 1e7..3e8;

fn any<T: Copy>(items: &[T], random: &mut Generator) -> T {
    items[random.random_range(0..items.len())]
}

/// Prints a line of the kind of job, the estimate, the time taken and the link, if the job is worth timing.
fn time<T>(kind: &str, link: &str, estimate: f64, job: impl FnOnce() -> T) -> bool {
    let is_timed = TIMED.contains(&estimate);
    if is_timed {
        let clock = ThreadTime::now();
        std::hint::black_box(job());
        println!("work\t{kind}\t{estimate:.0}\t{}\t{link}", clock.elapsed().as_nanos());
    }
    is_timed
}

/// Draws a link, and says whether it was timed.
fn time_ea(kind: &str, random: &mut Generator) -> bool {
    let ((problem, most), plain) = (any(&PROBLEMS, random), any(&OPERATORS, random));
    let operator = if random.random_ratio(1, 8) { "heavy-tailed" } else { plain };
    let selection = any(
        &[Selection::Better, Selection::Better, Selection::Better, Selection::Equal, Selection::Always],
        random,
    );
    let n = (20.0 * libm::pow(most / 20.0, random.random())) as usize;
    let actions = match operator {
        "heavy-tailed" => any(&["auto", "continuous"], random),
        "flips" => any(&["auto", "all", "log:1:20:8"], random),
        _ => any(&["auto", "continuous", "paper", "log:1e-6:1:300"], random),
    };
    let lambda = any(&[1, 1, 1, 2, 8, 64, 4096], random);
    let link = format!("problem={problem}&n={n}&mutation={operator}&lambda={lambda}&actions={actions}");
    let setup = setup(&link).0;
    let (Ok(process), link) = (&setup.process.selecting(selection), format!("{link}&accept={selection:?}"))
    else {
        return false;
    };
    let (model, work) = (BitModel::new(process), Work::of(process));
    let objectives = [
        ("target:0.9*n", Objective::Target(process.landscape().fitness(n / 10 * 9))),
        ("discounted:0.9", Objective::Discounted(0.9)),
        ("budget:10", Objective::Budget(10)),
    ];
    let ((name, objective), flips) = (any(&objectives, random), any(&[1.0, 1.0, 3.0], random));
    let (aimed, constant) = (format!("{link}&objective={name}"), process.operator.action_for(flips, n));
    let (graded, policy) = (format!("{link}&policy={constant}"), || process.policy(|_| constant).unwrap());
    // A policy that finishes, if it is quick to grade.
    let solution = || {
        let policy = (work.evaluation() < TIMED.start).then(policy)?;
        let evaluation = solve::evaluate(&model, &policy);
        evaluation.failure.is_none().then_some(Solution { policy, evaluation, iterations: None })
    };
    match kind {
        "grading" => {
            // A policy that may never finish costs next to nothing.
            let grade = || solve::evaluate(&model, &policy());
            TIMED.contains(&work.evaluation())
                && grade().failure.is_none()
                && time(kind, &graded, work.evaluation(), grade)
        }
        "optimum" => {
            time(kind, &link, work.optimum(&setup.actions, None), || solve::optimise(&model, &setup.actions))
        }
        "objective" => time(kind, &aimed, work.optimum(&setup.actions, Some(objective)), || {
            solve::evaluate(&model, &solve::optimise_for(&model, &setup.actions, objective))
        }),
        "best constant" => {
            let (link, objective) = any(&[(&link, None), (&link, None), (&aimed, Some(objective))], random);
            time(kind, link, work.best_constant(objective), || {
                solve::best_constant(&model, &process.all_actions(), objective)
            })
        }
        "rule" => process.check_rule(process.one_fifth()).is_ok_and(|rule| {
            !process.has_cycles()
                && time(kind, &link, work.rule(&rule), || {
                    complete(async |meter| ea::grade_rule(&model, &rule, None, meter).await)
                })
        }),
        "best set" => time(kind, &link, work.best_sets(3), || {
            complete(async |meter| ea::best_sets(&model, 3, None, meter).await)
        }),
        "best mix" => {
            process.check_best_mix().is_ok()
                && time(kind, &link, work.best_mix(), || {
                    complete(async |meter| ea::best_mix(&model, None, meter).await)
                })
        }
        "distribution" => solution().is_some_and(|solution| {
            time(kind, &graded, distribution_work(&model, &solution), || {
                solve::distribution(&model, &solution.policy)
            })
        }),
        _ => solution().is_some_and(|Solution { policy, evaluation, .. }| {
            let estimate = 20.0 * evaluation.expected_time * work.iteration(constant);
            let is_typical = evaluation.std_dev < 2.0 * evaluation.expected_time;
            is_typical && time(kind, &graded, estimate, || simulate::runs(process, &policy, 20, 1, u64::MAX))
        }),
    }
}

/// The same for the GA.
fn time_ga(kind: &str, random: &mut Generator) -> bool {
    let n = (30.0 * libm::pow(3000.0, random.random())) as usize;
    let (ga, bits) =
        (Ga::new(n, any(&[Variant::Practical, Variant::Textbook], random), None).unwrap(), n as f64);
    let doubling: Vec<f64> = (0..=n.ilog2()).map(|power| f64::from(1 << power)).collect();
    let sets = [
        ("continuous", Actions::Continuous),
        ("list:1,2,4,…", ga.lambdas(&doubling).unwrap()),
        ("list:20,n/2", ga.lambdas(&[20.0, bits / 2.0]).unwrap()),
        (
            "linear:1:30:59",
            ga.lambdas(&(2..=60).map(|halves| f64::from(halves) / 2.0).collect::<Vec<_>>()).unwrap(),
        ),
        ("the published grid", Ga::product(PUBLISHED_GRID).unwrap()),
        (
            "mutants:2,200;alpha:1,2;children:3,100;beta:1",
            Ga::product([&[2.0, 200.0], &[1.0, 2.0], &[3.0, 100.0], &[1.0]]).unwrap(),
        ),
    ];
    let ((name, actions), target) =
        (&sets[random.random_range(0..sets.len())], any(&[None, Some(0.9 * bits)], random));
    let constant = any(&[None, Some(1.0), Some(8.0), Some(bits.sqrt()), Some(bits / 3.0)], random);
    let lambda = |state: usize| constant.unwrap_or((bits / (n - state) as f64).sqrt());
    let link = format!("algorithm=ga&variant={:?}&n={n}", ga.variant);
    let (solved, graded) =
        (format!("{link}&actions={name}&target={target:?}"), format!("{link}&policy={constant:?}"));
    let grading = ga::work::grading(&ga, |state| Action::of_lambda(lambda(state)));
    let grade = || {
        complete(async |meter| {
            ga::solve::evaluate(&ga, &ga.lambda_policy(lambda).unwrap(), None, meter).await
        })
    };
    match kind {
        "GA grading" => time(kind, &graded, grading, grade),
        "GA optimum" => time(kind, &solved, ga::work::optimum(&ga, actions, target), || {
            complete(async |meter| ga::solve::optimise(&ga, actions, target, meter).await)
        }),
        "GA best constant" => time(kind, &solved, ga::work::best_constant(&ga, actions), || {
            complete(async |meter| ga::solve::best_constant(&ga, actions, target, meter).await)
        }),
        _ => (grading < TIMED.start).then(grade).is_some_and(|solution| {
            let (estimate, control) =
                (50.0 * ga::work::run(&ga, &solution, None), Control::Policy(solution.policy));
            time(kind, &graded, estimate, || {
                complete(async |meter| simulate::ga::simulate(&ga, &control, &Batch::new(50, 1), meter).await)
            })
        }),
    }
}

const KINDS: [&str; 13] = [
    "grading",
    "optimum",
    "objective",
    "best constant",
    "rule",
    "best set",
    "best mix",
    "distribution",
    "simulation",
    "GA grading",
    "GA optimum",
    "GA best constant",
    "GA simulation",
];

#[test]
#[ignore = "a benchmark"]
fn estimates_of_work() {
    let setting = |name: &str, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (seed, links) = (setting("SEED", 1), setting("LINKS", 30));
    for (index, kind) in (0..).zip(KINDS) {
        if std::env::var("KIND").is_ok_and(|only| only != kind) {
            continue;
        }
        let random = &mut stream(seed, &[index]);
        for _ in 0..links {
            while !(if kind.starts_with("GA") { time_ga } else { time_ea })(kind, random) {}
        }
    }
}
