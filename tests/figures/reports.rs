use std::collections::BTreeMap;

use flipwise::companion::fact;
use flipwise::experiment::{Experiment, Report};
use flipwise::export::{
    Origin, {self},
};
use flipwise::link::Link;

fn report(link: &str) -> Report {
    Experiment::parse(link).unwrap().run().unwrap()
}

#[test]
fn the_companions_facts_are_the_published_ones() {
    let report = report("actions=paper&policy=1/n&policy=1");
    for (question, answer) in [
        ("exact time", "412"),
        ("1/n loss", "31"),
        ("1/n gap", "7.56%"),
        ("1 gap", "infinite"),
        ("exact time-from 5", "296"),
        ("exact flips-all-until", "21"),
    ] {
        assert_eq!(fact(&report, question).as_deref(), Some(answer), "{question}");
    }
    assert_eq!(fact(&report, "2/n time"), None);
}

#[test]
fn an_export_names_the_link_that_draws_it_again() {
    let link = Link::parse("view=lab&n=9&unit=evaluations&title=Secret").unwrap();
    assert_eq!(Origin::of(&report("n=9"), &link).link, "v=1&n=9&unit=evaluations");
}

#[test]
fn saved_json_gives_back_its_link_and_anything_else_is_refused() {
    let report = report("n=9&policy=1/(s+1)");
    let saved = format!("\u{feff}{}", report.to_json());
    assert_eq!(export::saved_link(saved.as_bytes()), Ok(report.link));
    for (text, cause) in [("", "EOF"), ("{}", "link"), (r#"{"link": "v=2"}"#, "version")] {
        assert!(export::saved_link(text.as_bytes()).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn no_two_files_of_a_report_share_a_name() {
    for text in [
        "n=8&problem=jump:2&policy=1/n&runs=5&show=loss&show=choices&show=distribution&objective=budget:5\
         &learner=value-iteration&learner=q-learning&budget=1000&sweep=n:4:8:2",
        "problem=moving-peak&steps=20&learner=qbea&sweep=bias:20",
    ] {
        let mut counts = BTreeMap::new();
        for panel in flipwise::views::panels(&report(text), &Link::default()) {
            for format in export::formats(&panel) {
                *counts.entry(format.file_name(&panel)).or_insert(0) += 1;
            }
        }
        assert!(counts.len() > 15 && counts.values().all(|&count| count == 1), "{counts:?}");
    }
}
