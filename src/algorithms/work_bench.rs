//! Compares every estimate of work with the time taken, on links drawn at random. `./dev bench estimates` runs it.

use super::ea::Work;
use crate::mdp::Objective;
use crate::simulate;
use crate::solve::tests::{OPERATORS, setup};
use crate::solve::{self, Solution, distribution_work};
use crate::support::random::{Generator, stream};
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
const TIMED: std::ops::Range<f64> = 2e7..4e8;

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
    let ((problem, most), operator) = (any(&PROBLEMS, random), any(&OPERATORS, random));
    let n = (20.0 * libm::pow(most / 20.0, random.random())) as usize;
    let actions = match operator {
        "flips" => any(&["auto", "all", "log:1:20:8"], random),
        _ => any(&["auto", "continuous", "paper", "log:1e-6:1:300"], random),
    };
    let lambda = any(&[1, 1, 1, 2, 8, 64, 4096], random);
    let link = format!("problem={problem}&n={n}&mutation={operator}&lambda={lambda}&actions={actions}");
    let (setup, model) = setup(&link);
    let (process, work) = (&setup.process, Work::of(&setup.process));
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
        "grading" => time(kind, &graded, work.evaluation(), || solve::evaluate(&model, &policy())),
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

#[test]
#[ignore = "a benchmark"]
fn estimates_of_work() {
    let setting = |name: &str, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (seed, links) = (setting("SEED", 1), setting("LINKS", 40));
    for (index, kind) in
        (0..).zip(["grading", "optimum", "objective", "best constant", "distribution", "simulation"])
    {
        if std::env::var("KIND").is_ok_and(|only| !only.contains(kind)) {
            continue;
        }
        let random = &mut stream(seed, &[index]);
        for _ in 0..links {
            while !time_ea(kind, random) {}
        }
    }
}
