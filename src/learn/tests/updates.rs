//! Update rules, on cases worked out by hand.

use rand::RngExt;

use super::tiny::{Bench, Law, start};
use crate::env::{PeakEnv, Protocol, Sampling, Spaces, State, observe};
use crate::experiment::learners::Family;
use crate::experiment::tests::assert_near;
use crate::peak::{Landscape, Peak};
use crate::support::random::stream;

/// 0 → 1 → goal, whatever the action, at a cost of 1 and then 2.
const CORRIDOR: Law = |cell, _, _| if cell == 0 { (-1.0, Some(1)) } else { (-2.0, None) };

/// Nothing ever moves.
const STUCK: Law = |cell, _, _| (-1.0, Some(cell));

/// From either cell, action 0 goes on with probability 1/2 and action 1 with probability 1/4.
const LADDER: Law = |cell, action, random| {
    let up = random.random_bool([0.5, 0.25][action]);
    (-1.0, if up { (cell == 0).then_some(1) } else { Some(cell) })
};

const SWEEPS: Protocol =
    Protocol { sampling: Sampling::Sweeps, cap: u64::MAX, warmup: 0, charge_model_calls: true };

#[test]
fn q_learning_follows_the_corrected_equation() {
    let mut bench =
        Bench::new("q-learning;alpha:0.5;gamma:0.9;q0:-10", 2, 1, CORRIDOR, Protocol::default(), 1);
    assert_near(bench.until(1).q(0, 0), -10.0 + 0.5 * (-1.0 + 0.9 * -10.0 + 10.0), 1e-12);
    assert_near(bench.until(2).q(1, 0), -6.0, 1e-12);
    assert_near(bench.until(3).q(0, 0), -10.0 + 0.5 * (-1.0 + 0.9 * -6.0 + 10.0), 1e-12);
}

#[test]
fn a_stay_bootstraps_from_the_best_action_or_consistently_from_its_own() {
    let uneven: Law = |cell, action, _| ([-4.0, -1.0][action], Some(cell));
    // After 0 and 1: Q = (−2, −0.5). The third target is −4 − 0.5, or consistently −4 − 2.
    for (backup, third) in [("standard", -3.25), ("consistent", -4.0)] {
        let name = format!("q-learning;alpha:0.5;q0:0;backup:{backup}");
        assert_near(Bench::new(&name, 1, 2, uneven, SWEEPS, 1).until(3).q(0, 0), third, 1e-12);
    }
}

#[test]
fn step_sizes_follow_their_count() {
    // The same entry is updated at t = 0, 1, 2 and never moves; each update lowers it by α.
    for (alpha, total) in
        [("1/(t+2)", 13.0 / 12.0), ("1/visits", 11.0 / 6.0), ("1/(moves+2)", 1.5), ("1/n", 0.3)]
    {
        let name = format!("q-learning;alpha:{alpha};q0:0");
        assert_near(Bench::new(&name, 1, 1, STUCK, Protocol::default(), 1).until(3).q(0, 0), -total, 1e-12);
    }
    let harmonic: f64 = (1..=1_000_000).map(|visits| 1.0 / f64::from(visits)).sum();
    let mut long = Bench::new("q-learning;alpha:1/visits;q0:0", 1, 1, STUCK, Protocol::default(), 1);
    assert_near(long.until(1_000_000).q(0, 0), -harmonic, 0.001 * harmonic);
}

#[test]
fn sarsa_bootstraps_from_the_action_that_it_takes_next() {
    let priced: Law =
        |cell, action, _| if cell == 0 { (-1.0, Some(1)) } else { ([-2.0, -8.0][action], None) };
    let mut bench = Bench::new(
        "sarsa;alpha:1;epsilon:1;local:0;q0:0;backup:standard",
        2,
        2,
        priced,
        Protocol::default(),
        1,
    );
    let mut followers = [0, 0];
    for episode in 20..60 {
        bench.until(2 * episode);
        let [(_, first), (_, second)] = *bench.log.lock().unwrap().last_chunk().unwrap();
        assert_eq!(bench.q(0, first), [-3.0, -9.0][second]);
        followers[second] += 1;
    }
    assert!(followers.iter().all(|&count| count > 0));
}

#[test]
fn double_q_values_one_tables_choice_by_the_other() {
    // Steps 1 and 2 leave one table's Q(1) at −2 and all else at −10 or −11. Step 3 then sets
    // one table's Q(0) to −1 plus the *other* table's Q(1): −3 or −11.
    let mut seen = Vec::new();
    for seed in 0..40 {
        let mut bench = Bench::new("double-q;alpha:1;q0:-10", 2, 1, CORRIDOR, Protocol::default(), seed);
        assert_eq!((bench.until(2).q(0, 0), bench.q(1, 0)), (-10.5, -6.0));
        seen.push(bench.until(3).q(0, 0));
    }
    seen.sort_by(f64::total_cmp);
    seen.dedup();
    assert_eq!(seen, [-11.0, -10.5, -7.0, -6.5]);

    // A table that bootstrapped from itself would reach the goal's value with no help from the other.
    let once: Law = |_, _, _| (1.0, Some(0));
    let totals = (0..40).map(|seed| {
        Bench::new("double-q;alpha:1;q0:0;backup:standard", 1, 1, once, Protocol::default(), seed)
            .until(2)
            .q(0, 0)
    });
    let mut totals: Vec<f64> = totals.collect();
    totals.sort_by(f64::total_cmp);
    totals.dedup();
    assert_eq!(totals, [0.5, 1.5], "the same table twice gives (1, 0); one each gives (1, 2)");
}

#[test]
fn one_qbea_step_on_the_moving_peak() {
    let peak = Peak { bias: 100.0, noise: 0.0 };
    let spaces = Spaces::new(4, vec![-5.0, 0.0, 5.0]);
    let protocol = Protocol { charge_model_calls: false, ..Protocol::default() };
    let mut run =
        start("qbea;epsilon:0", Family::Peak, Box::new(PeakEnv::new(peak)), spaces.clone(), protocol, 1);
    let q = |run: &crate::learn::training::TrainingRun, centre, action| {
        run.learner.q(observe(peak, Landscape { centre, raised: true }), spaces.action(action)).unwrap()
    };
    // t = 0, α = 2/3. The rewards are 110, 120 and 130 and every next state is worth 0. Then x = 5
    // is taken, and updated once more.
    assert!(run.train_towards(1));
    let best = (1.0 / 3.0) * (2.0 / 3.0 * 130.0) + 2.0 / 3.0 * 130.0;
    for (action, expected) in [2.0 / 3.0 * 110.0, 80.0, best].into_iter().enumerate() {
        assert_near(q(&run, 5.0, action), expected, 1e-9);
    }
    assert_eq!((run.environment.model_calls(), run.environment.total_reward()), (3, 130.0));
    // t = 1, α = 200/301. Only actions at or above 0 lead back to the state that has a value.
    assert!(run.train_towards(2));
    assert_near(q(&run, -5.0, 0), 200.0 / 301.0 * 130.0, 1e-9);
    assert_near(q(&run, -5.0, 2), 200.0 / 301.0 * (110.0 + 0.7 * best), 1e-9);
    assert_eq!(run.environment.total_reward(), 250.0);
}

#[test]
fn a_time_cap_bootstraps_and_the_goal_does_not() {
    let capped = Protocol { cap: 1, ..Protocol::default() };
    for learner in ["q-learning", "sarsa"] {
        let name = format!("{learner};alpha:1;q0:-10");
        let mut cut_short = Bench::new(&name, 2, 1, CORRIDOR, capped, 1);
        assert_eq!(cut_short.until(2).q(0, 0), -11.0);
        assert_eq!(*cut_short.log.lock().unwrap(), [(0, 0), (0, 0)], "the cap starts a new episode");
        assert_eq!(Bench::new(&name, 1, 1, |_, _, _| (-1.0, None), capped, 1).until(1).q(0, 0), -1.0);
    }
}

#[test]
fn learners_converge_to_the_exact_values_of_a_tiny_mdp() {
    // T(1) = 2 and T(0) = 4. The slow action costs 1 + 3/4 T(s) + 1/4 T(s + 1) once, or 4 + T(s + 1) if kept to.
    let (once, kept_to) = ([[-4.0, -4.5], [-2.0, -2.5]], [[-4.0, -6.0], [-2.0, -4.0]]);
    // SARSA at ε = 0.4 takes the slow action one time in five, and so moves with probability 0.45.
    let t = 1.0 / 0.45;
    let exploring = [[-1.0 - 1.5 * t, -1.0 - 1.75 * t], [-1.0 - 0.5 * t, -1.0 - 0.75 * t]];
    for (learner, exact) in [
        ("q-learning;backup:standard", once),
        ("double-q;backup:standard", once),
        ("qbea;backup:standard", once),
        ("qbea;backup:standard;transitions:estimated", once),
        ("sarsa;backup:standard;local:0", exploring),
        ("q-learning", kept_to),
        ("double-q", kept_to),
        ("model-based", kept_to),
    ] {
        let mut bench = Bench::new(&format!("{learner};epsilon:0.4"), 2, 2, LADDER, Protocol::default(), 1);
        bench.until(1_000_000);
        for (cell, action) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            assert_near(bench.q(cell, action), exact[cell][action], 0.12);
        }
    }
}

#[test]
fn ties_are_broken_uniformly() {
    // With α = 1, the seven odd actions of fifteen tie for the best.
    let odd_pays: Law = |_, action, _| ((action % 2) as f64, None);
    let mut bench = Bench::new("q-learning;alpha:1;q0:-1", 1, 15, odd_pays, SWEEPS, 1);
    let (mut random, mut counts) = (stream(1, &[]), [0.0; 15]);
    let run = &bench.until(15).run;
    for _ in 0..70_000 {
        counts[run.learner.greedy(run.environment.spaces(), State::of(0), &mut random).index] += 1.0;
    }
    for (action, &count) in counts.iter().enumerate() {
        let share = (action % 2) as f64;
        assert_near(count, 10_000.0 * share, 400.0 * share);
    }
}

#[test]
fn the_tables_best_is_what_a_scan_finds() {
    let noisy: Law = |_, _, random| (f64::from(random.random_range(0..4)), None);
    for actions in [1, 2, 3, 7, 16, 21] {
        let mut bench = Bench::new("q-learning;alpha:1;q0:1", 1, actions, noisy, Protocol::default(), 1);
        let mut random = stream(2, &[]);
        for samples in 1..500 {
            bench.until(samples);
            let best = (0..actions).map(|action| bench.q(0, action)).fold(f64::MIN, f64::max);
            let run = &bench.run;
            assert_eq!(run.learner.value(State::of(0)), Some(best));
            assert_eq!(
                bench.q(0, run.learner.greedy(run.environment.spaces(), State::of(0), &mut random).index),
                best
            );
        }
    }
}

#[test]
fn the_samples_reported_are_the_samples_drawn() {
    for learner in
        ["q-learning", "sarsa", "double-q", "model-based", "qbea", "qbea;search:ea:7", "qbea;search:random:7"]
    {
        let mut bench = Bench::new(learner, 2, 2, LADDER, Protocol::default(), 1);
        for budget in [1, 2, 100, 1001] {
            assert_eq!(bench.until(budget).run.environment.samples(), budget, "{learner}");
            assert_eq!(bench.log.lock().unwrap().len() as u64, budget, "{learner}");
        }
    }
}

#[test]
fn sweeps_take_every_state_and_action_in_turn() {
    let mut bench = Bench::new("q-learning", 2, 2, LADDER, SWEEPS, 1);
    assert_eq!(*bench.until(5).log.lock().unwrap(), [(1, 0), (1, 1), (0, 0), (0, 1), (1, 0)]);
}

#[test]
fn exploring_starts_begin_everywhere_alike() {
    let protocol = Protocol { sampling: Sampling::ExploringStarts, ..Protocol::default() };
    let mut bench = Bench::new("q-learning", 4, 1, |_, _, _| (-1.0, None), protocol, 1);
    bench.until(40_000);
    for cell in 0..4 {
        assert_near(
            bench.log.lock().unwrap().iter().filter(|entry| entry.0 == cell).count() as f64,
            10_000.0,
            400.0,
        );
    }
}
