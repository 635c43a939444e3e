//! What the panels show.

use crate::experiment::{Experiment, Run};
use crate::figure::{Body, Figure, Panel};
use crate::link::Link;
use crate::support::task::Pace;
use crate::views;

use super::{assert_near, run};

fn panel(link: &str, id: &str) -> Option<Panel> {
    views::panels(&run(link), &Link::parse(link).unwrap()).into_iter().find(|panel| panel.id == id)
}

fn figure(link: &str, id: &str) -> Figure {
    match panel(link, id).unwrap().body {
        Body::Figure(figure) => *figure,
        _ => panic!("{id} is no figure"),
    }
}

#[test]
fn the_gap_figure_marks_the_rules_of_thumb() {
    let rules = figure("actions=paper&learner=sarsa&budget=1000", "learning").rules;
    assert_eq!([&rules[0].label, &rules[1].label], ["1/n", "1/(s+1)"]);
    assert_near(rules[0].at, 100.0 * (443.188_778_6 / 412.034_187_2 - 1.0), 1e-6);
    assert_near(rules[1].at, 100.0 * (427.383_910_5 / 412.034_187_2 - 1.0), 1e-6);
}

#[test]
fn the_scrubber_goes_back_through_the_same_run() {
    let (short, long) =
        ("n=10&learner=q-learning&budget=1000", "n=10&learner=q-learning&budget=10000&history=50");
    assert_eq!(panel(long, "visits").unwrap().title, "Visits of Q-learning after 1,000 samples");
    let visits = |link| {
        figure(link, "visits").heat.unwrap().cells.iter().map(|count| count.max(0.0)).collect::<Vec<_>>()
    };
    assert_eq!(visits(long), visits(short));
    assert_eq!(visits(long).iter().sum::<f64>(), 1000.0);
    assert!(
        Experiment::parse(long).unwrap()
            == Experiment::parse("n=10&learner=q-learning&budget=10000").unwrap()
    );
}

#[test]
fn notes_explain_a_zero_start_and_an_endless_policy() {
    assert!(panel("n=10&learner=q-learning&budget=100&q0=0", "zero-start").is_some());
    assert!(panel("n=10&learner=q-learning&budget=100", "zero-start").is_none());
    let stuck = panel("n=10&actions=list:1&learner=sarsa&budget=100", "endless-learners").unwrap();
    assert!(stuck.caption.contains("s = 5"), "{}", stuck.caption);
}

#[test]
fn the_step_through_tells_what_happened() {
    let link = "problem=moving-peak&learner=edo&steps=5&step=1";
    let caption = panel(link, "step").unwrap().caption;
    assert!(
        caption.contains("takes x = −5 and earns 130") && caption.ends_with("next bias is −100."),
        "{caption}"
    );
    assert_eq!(figure(link, "step").series[2].len(), 21);
}

#[test]
fn panels_can_be_made_at_any_moment_of_a_run() {
    for text in [
        "n=8&budget=300&learner=qbea&learner=flip-model&repeats=2",
        "problem=moving-peak&steps=4&learner=qbea&learner=edo&repeats=2&sweep=bias",
    ] {
        let (link, experiment) = (Link::parse(text).unwrap(), Experiment::parse(text).unwrap());
        let mut run = Run::new(experiment.clone());
        let figures = |run: &Run| {
            let panels = views::panels(&run.report(), &link);
            panels.iter().filter(|panel| matches!(panel.body, Body::Figure(_))).count()
        };
        let at_first = figures(&run);
        while let Some(job) = run.next_job() {
            let (mut work, mut pace) = (experiment.start(job), Pace::Working);
            while pace != Pace::Done {
                run.accept(work.update());
                assert_eq!(figures(&run), at_first, "{text}");
                pace = work.advance();
            }
            run.accept(work.update());
        }
    }
}
