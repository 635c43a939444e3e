use flipwise::companion::fact;
use flipwise::experiment::{Experiment, Report};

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
