use crate::algorithms::ea::{BitModel, Process};
use crate::classroom::backup::Backup;
use crate::classroom::race::{Contest, Runner};
use crate::classroom::sketch::{BITS, Sketch};
use crate::figure::Style;
use crate::fitness::Problem;
use crate::mdp::Actions;
use crate::solve::{Solution, optimise};

fn solved(n: usize) -> (Process, Solution) {
    let process = Process::standard(Problem::parse("onemax", n).unwrap());
    let solution = optimise(&BitModel::new(&process), &Actions::Continuous);
    (process, solution)
}

#[test]
fn a_backup_by_convolution_gives_the_solvers_time_and_no_rate_gives_less() {
    let (_, Solution { policy, evaluation, .. }) = solved(50);
    let times = &evaluation.time_from_state;
    for state in 0..50 {
        let time = |rate| Backup::new(times, state, rate).time() / times[state];
        assert!((time(policy.actions[state]) - 1.0).abs() < 1e-10, "state {state}");
        assert!([0.001, 0.02, 0.3, 1.0].map(time).iter().all(|&ratio| ratio > 1.0 - 1e-10));
    }
}

#[test]
fn races_start_level_and_average_to_the_expected_time() {
    const RACES: usize = 4000;
    let (process, Solution { policy, evaluation, .. }) = solved(16);
    let expected_time = evaluation.expected_time;
    let runner = Runner { name: String::new(), style: Style::Optimum, rates: policy.actions, expected_time };
    let mut contest = Contest::new(process, [runner.clone(), runner], 1);
    let [first, second] = contest.race(3, 0);
    assert!(first.bits().eq(second.bits()));
    let mean = contest.times(RACES).iter().map(|pair| pair[0]).sum::<usize>() as f64 / RACES as f64;
    assert!((mean - expected_time).abs() < 4.0 * evaluation.std_dev / (RACES as f64).sqrt());
}

#[test]
fn a_stroke_fills_the_states_that_it_passes_and_survives_a_link() {
    let mut sketch = Sketch::flat(0.5);
    sketch.stroke((4.2, 0.01), (1.9, 1.0));
    assert_eq!(sketch.rates()[1..6], [0.5, 1.0, 0.1, 0.01, 0.5]);
    assert_eq!(Sketch::parse(&sketch.written()), Ok(sketch));
    assert!(Sketch::parse("0.1,0.2").is_err() && Sketch::parse(&["2"; BITS].join(",")).is_err());
}
