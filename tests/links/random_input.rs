//! Seeded random links, expressions and tables.

use crate::checks::anything;
use flipwise::experiment::{all_settings, presets};
use flipwise::link::{Kind, Link};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(&["n", "s", "0", "1", "2", "0.5", "1e300", "1e-300", "-1"][..]).prop_map(String::from);
    leaf.prop_recursive(4, 12, 2, |inner| {
        prop_oneof![
            (inner.clone(), select(&["+", "-", "*", "/", "^", "<"][..]), inner.clone())
                .prop_map(|(a, op, b)| format!("({a}{op}{b})")),
            (select(&["ln", "sqrt", "exp", "sin", "round"][..]), inner)
                .prop_map(|(name, a)| format!("{name}({a})")),
        ]
    })
}

/// A real key with one of its own values, an end of its range, or something else.
fn pair() -> impl Strategy<Value = (String, String)> {
    select(all_settings()).prop_flat_map(|setting| {
        let own: Vec<String> = match setting.kind {
            Kind::Integer { min, max } => [min, min + 1, 2, 7, max].map(|value| value.to_string()).to_vec(),
            Kind::Number { min, max } => [min, (min + max) / 2.0, max].map(|value| value.to_string()).to_vec(),
            Kind::Choice(options) | Kind::Text(options) | Kind::Many(options) => {
                options.choices().iter().map(|choice| choice.value).chain(["1"]).map(String::from).collect()
            }
            Kind::Table => vec!["1,0.5".into()],
        };
        let prefixed = (select(&["", "custom:", "list:", "target:", "budget:", "jump:"][..]), expression());
        let value = prop_oneof![12 => select(own), 2 => prefixed.prop_map(|(prefix, expr)| format!("{prefix}{expr}")), 1 => ".{0,8}"];
        (Just(setting.key.to_owned()), value)
    })
}

#[test]
fn presets_with_random_changes() {
    let links = (select(presets()), prop::collection::vec(pair(), 0..4));
    let (mut runner, mut accepted) = (TestRunner::new(config(1)), 0);
    for _ in 0..900 {
        let (preset, pairs) = links.new_tree(&mut runner).unwrap().current();
        let mut link = Link::parse(preset.link).unwrap();
        pairs.iter().for_each(|(key, value)| link.set(key, value));
        println!("{link}");
        accepted += usize::from(anything(link.to_string().as_bytes()));
    }
    assert!(accepted > 300, "only {accepted} links were good");
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn random_landscapes_and_policies(fitness in expression(), policy in expression(), n in 1..12, lambda in 1..4) {
        let objectives = "objective=discounted:0.5&objective=budget:3";
        anything(format!("problem=custom:{fitness}&n={n}&lambda={lambda}&actions=continuous&{objectives}").as_bytes());
        anything(format!("n={n}&policy={policy}&show=distribution&show=loss&runs=2").as_bytes());
    }

    #[test]
    fn random_tables(text in "([0-3]{0,2}[,;\t ]\"?[0-1e.,%-]{0,4}\"?[,;]?\r?\n|[a-z,;#]{0,9}\n){0,6}") {
        anything(text.as_bytes());
    }

    #[test]
    fn random_bytes(bytes in prop::collection::vec(any::<u8>(), 0..60), text in "[nv=&%#:/0-9a-f(). ]{0,30}") {
        anything(&bytes);
        anything(text.as_bytes());
    }

    #[test]
    fn any_text_survives_the_trip_and_chat_apps(value in ".{0,20}") {
        let mut link = Link::default();
        link.push("title", &value);
        let written = link.to_string();
        prop_assert_eq!(Link::parse(&written), Ok(link));
        prop_assert!(written.ends_with(|c: char| c.is_ascii_alphanumeric()) && !written.contains(['(', ')', ' ', '*', '_']));
    }
}
