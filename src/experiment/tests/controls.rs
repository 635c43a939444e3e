//! The values in force, what controls offer, and what a change keeps.

use crate::experiment::{Experiment, InForce, controls, edit, offers, presets};
use crate::link::{Kind, Link, Setting};

fn in_force(link: &str, key: &str) -> Option<InForce> {
    Experiment::parse(link).unwrap().in_force(key)
}

fn setting(link: &Link, key: &str) -> &'static Setting {
    controls(link).into_iter().flat_map(|group| group.settings).find(|setting| setting.key == key).unwrap()
}

#[test]
fn the_value_in_force_is_the_learners_own_default() {
    for (link, key, value) in [
        ("problem=moving-peak&learner=qbea&learner=q-learning&learner=edo", "gamma", "0.7"),
        ("problem=moving-peak&learner=qbea;actions:list:0,1", "actions", "paper"),
        ("learner=q-learning", "local", "0.7"),
        ("learner=flip-model", "sampling", "exploring-starts"),
        ("learner=policy-gradient", "warmup", "min(40*n^2,budget/2)"),
        ("learner=sarsa&objective=discounted:0.9", "gamma", "0.9"),
        ("learner=sarsa&budget=10*n^2", "budget", "25000"),
        ("learner=value-iteration", "sweeps", "1000000"),
        ("lambda=3", "n", "50"),
        ("policy=one-fifth", "rule-min", "0.02"),
        ("policy=one-fifth&rule-min=2/n", "rule-min", "2/n"),
        ("policy=one-fifth&rule-max=0.1", "rule-max", "0.1"),
    ] {
        assert_eq!(in_force(link, key), Some(InForce::Same(value.into())), "{link}");
    }
    let each = [("Q-learning", "10000000"), ("Flip model", "1000000")]
        .map(|(label, value)| (label.into(), value.into()));
    assert_eq!(
        in_force("learner=q-learning&learner=flip-model", "budget"),
        Some(InForce::Differs(each.into()))
    );
    assert_eq!(in_force("learner=q-learning", "prior"), None);
}

#[test]
fn a_label_names_the_variant_in_words() {
    for (link, label) in [
        (
            "learner=qbea&search=ea:20&transitions=estimated",
            "QBEA (evolutionary search of 20, estimated transitions)",
        ),
        ("learner=qbea&search=all&epsilon=0.3", "QBEA"),
        ("learner=sarsa;q0:0;backup:consistent", "SARSA (Q₀ = 0, consistent backup)"),
    ] {
        let report = super::run(&format!("problem=moving-peak&steps=1&{link}"));
        assert_eq!(report.peak().unwrap().results[1].label, label);
    }
}

#[test]
fn the_best_on_a_poor_grid_is_not_called_the_optimum() {
    let label = |link: &str| super::run(link).bits().unwrap().results[0].label.clone();
    assert_eq!(label("n=50&actions=paper&policy=1/n"), "Optimum");
    assert_eq!(label("n=200&actions=paper"), "Best on this grid");
}

#[test]
fn a_change_keeps_all_that_still_applies() {
    let cases: [(&str, &str, &[&str], &str); 8] = [
        (
            "policy=1/n&policy=best-constant&actions=paper&learner=policy-gradient&learner=sarsa&epsilon=0.2&stride=1",
            "mutation",
            &["flips"],
            "policy=best-constant&learner=sarsa&epsilon=0.2&mutation=flips",
        ),
        (
            "n=30&policy=1/n&learner=flip-model&learner=qbea&repeats=3&seed=4&theme=dark",
            "problem",
            &["moving-peak"],
            "learner=qbea&repeats=3&seed=4&theme=dark&problem=moving-peak",
        ),
        ("n=500000&policy=1/n", "problem", &["jump:2"], "policy=1/n&problem=jump:2"),
        ("learner=qbea&learner=sarsa&watch=2", "learner", &["sarsa"], "learner=sarsa&watch=1"),
        ("learner=qbea&learner=sarsa&watch=2&local=0.5", "learner", &["qbea"], "learner=qbea"),
        ("learner=sarsa&prior=1/n&near=2&warmup=9", "prior", &[], "learner=sarsa"),
        ("policy=1/(n&policy=drift&policy=back", "policy", &["1/(n", "back"], "policy=1/(n&policy=back"),
        ("policy=1/n", "policy", &[], "problem=onemax"),
    ];
    for (before, key, values, after) in cases {
        assert_eq!(
            edit(&Link::parse(before).unwrap(), key, values).link,
            Link::parse(after).unwrap(),
            "{before}"
        );
    }
    let dropped = edit(&Link::parse("policy=1/n&policy=drift").unwrap(), "mutation", &["flips"]).dropped;
    assert_eq!(dropped, [("policy".to_owned(), "1/n".to_owned())]);
}

#[test]
fn what_cannot_run_is_not_offered() {
    let link = Link::parse("mutation=flips").unwrap();
    let values = |key| {
        offers(&link, setting(&link, key)).choices.iter().map(|choice| choice.value).collect::<Vec<_>>()
    };
    assert_eq!(values("actions"), ["auto", "best:4", "all", "list:1,2,4,8"]);
    assert!(values("learner").contains(&"sarsa") && !values("learner").contains(&"policy-gradient"));

    let link = Link::parse("problem=jump:15&actions=paper&learner=value-iteration").unwrap();
    let (low, high) = offers(&link, setting(&link, "n")).range.unwrap();
    let runs = |n: f64| Experiment::read(&edit(&link, "n", &[n.to_string()]).link).is_ok();
    assert!(low == 15.0 && runs(high) && !runs(high + 1.0), "{low} to {high}");
}

#[test]
fn every_offer_on_every_preset_runs() {
    for preset in presets().into_iter().filter(|preset| !preset.link.contains("1000000")) {
        let link = Link::parse(preset.link).unwrap();
        for setting in controls(&link).into_iter().flat_map(|group| group.settings) {
            let offers = offers(&link, setting);
            let ends =
                offers.range.into_iter().flat_map(|(low, high)| [low, high]).map(|end| match setting.kind {
                    Kind::Integer { .. } => (end as u64).to_string(),
                    _ => end.to_string(),
                });
            for value in offers.choices.iter().map(|choice| choice.value.to_owned()).chain(ends) {
                let changed = edit(&link, setting.key, &[&value]).link;
                assert_eq!(
                    Experiment::read(&changed).err(),
                    None,
                    "{}={value} on {}",
                    setting.key,
                    preset.title
                );
            }
        }
    }
}
