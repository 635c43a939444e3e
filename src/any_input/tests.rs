//! Seeded random links, expressions and tables.

use super::check;
use crate::experiment::{all_settings, presets};
use crate::link::{Kind, Link, table};
use crate::support::expr::Expr;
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

/// The n at which expressions are tried.
const N: usize = 5;

/// The text of an expression, and its value at each s from 0 to [`N`], worked out apart from the parser.
fn expression() -> impl Strategy<Value = (String, Vec<f64>)> {
    type Operator = (&'static str, fn(f64, f64) -> f64);
    type Function = (&'static str, fn(f64) -> f64);
    let operators: Vec<Operator> = vec![
        ("+", |a, b| a + b),
        ("-", |a, b| a - b),
        ("*", |a, b| a * b),
        ("/", |a, b| a / b),
        ("^", libm::pow),
        ("<", |a, b| f64::from(a < b)),
    ];
    let functions: Vec<Function> = vec![
        ("ln", libm::log),
        ("sqrt", f64::sqrt),
        ("exp", libm::exp),
        ("sin", libm::sin),
        ("round", f64::round),
    ];
    let leaf = select(&["n", "s", "0", "1", "2", "0.5", "1e300", "1e-300", "-1"][..]).prop_map(|text| {
        let value = |s: usize| text.parse().unwrap_or(if text == "n" { N } else { s } as f64);
        (format!("({text})"), (0..=N).map(value).collect::<Vec<f64>>())
    });
    leaf.prop_recursive(4, 12, 2, move |inner| {
        prop_oneof![
            (inner.clone(), select(operators.clone()), inner.clone()).prop_map(
                |(left, (sign, apply), right)| {
                    let value = |(&a, &b): (&f64, &f64)| {
                        if a.is_nan() || b.is_nan() { f64::NAN } else { apply(a, b) }
                    };
                    (
                        format!("({}{sign}{})", left.0, right.0),
                        left.1.iter().zip(&right.1).map(value).collect(),
                    )
                }
            ),
            (select(functions.clone()), inner).prop_map(|((name, apply), (text, values))| {
                (format!("{name}({text})"), values.into_iter().map(apply).collect())
            }),
        ]
    })
}

/// Rates, and a file that holds them in some program's manner.
fn policy_file() -> impl Strategy<Value = (Vec<f64>, String)> {
    let rates = prop::collection::vec((1..=1000).prop_map(|permille| f64::from(permille) / 1000.0), 3..9);
    let manner = (select(&[",", ";", "\t", " "][..]), select(&["\n", "\r\n", "\r"][..]), any::<[bool; 6]>());
    (rates, manner).prop_map(|(rates, (separator, end, flags))| {
        let [has_header, has_states, has_decimal_commas, is_quoted, is_scientific, has_title] = flags;
        let row = |state: String, rate: String| {
            let cells = [state, rate].map(|cell| if is_quoted { format!("\"{cell}\"") } else { cell });
            cells[usize::from(!has_states)..].join(separator) + end
        };
        let mut text = if has_title { format!("# A policy of mine{end}{end}") } else { String::new() };
        text.extend(has_header.then(|| row("state".into(), "rate".into())));
        for (state, rate) in rates.iter().enumerate() {
            let rate = if is_scientific { format!("{rate:E}") } else { rate.to_string() };
            let is_free = has_decimal_commas && (is_quoted || separator != ",");
            text += &row(state.to_string(), if is_free { rate.replace('.', ",") } else { rate });
        }
        (rates, text)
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
        let prefixed = (select(&["", "custom:", "list:", "target:", "budget:", "jump:"][..]), expression().prop_map(|it| it.0));
        let value = prop_oneof![12 => select(own), 2 => prefixed.prop_map(|(prefix, expr)| format!("{prefix}{expr}")), 1 => ".{0,8}"];
        (Just(setting.key.to_owned()), value)
    })
}

#[test]
fn every_preset_is_a_good_link() {
    for preset in presets() {
        assert_eq!(crate::experiment::Experiment::parse(preset.link).err(), None, "{}", preset.title);
    }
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
        accepted += usize::from(check(link.to_string().as_bytes()));
    }
    assert!(accepted > 300, "only {accepted} links were good");
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn an_expression_has_its_value((text, values) in expression()) {
        let expr = Expr::parse(&text, &["n", "s"]).unwrap();
        for (s, value) in values.into_iter().enumerate() {
            let found = expr.value(&[N as f64, s as f64]);
            prop_assert!(found == value || found.is_nan() && value.is_nan(), "{found} at s = {s}");
        }
    }

    #[test]
    fn a_landscape_runs_if_its_fitness_is_in_range((text, fitness) in expression(), lambda in 1..4) {
        let objectives = "objective=discounted:0.5&objective=budget:3";
        let link = format!("problem=custom:{text}&n={N}&lambda={lambda}&actions=continuous&{objectives}");
        prop_assert_eq!(check(link.as_bytes()), fitness.iter().all(|value| value.abs() <= 1e150));
    }

    #[test]
    fn a_policy_runs_if_its_rates_are_in_range((text, rates) in expression()) {
        let link = format!("n={N}&policy={text}&show=distribution&show=loss&runs=2");
        let is_rate = |rate: &f64| *rate == 0.0 || (1e-90..=1.0).contains(rate);
        prop_assert_eq!(check(link.as_bytes()), rates[..N].iter().all(is_rate));
    }

    #[test]
    fn a_policy_file_gives_its_rates((rates, text) in policy_file()) {
        let listed: Vec<String> = rates.iter().map(f64::to_string).collect();
        prop_assert_eq!(table::compact(&text), Ok(listed.join(",")));
        prop_assert!(check(text.as_bytes()));
    }

    #[test]
    fn noise_breaks_no_check(
        bytes in prop::collection::vec(any::<u8>(), 0..60),
        link in "[nv=&%#?:/0-9a-f(). ]{0,30}",
        table in "([0-3]{0,2}[,;\t ]\"?[0-1e.,%-]{0,4}\"?[,;]?\r?\n|[a-z,;#]{0,9}\n){0,6}",
    ) {
        for input in [&bytes[..], link.as_bytes(), table.as_bytes()] {
            // A link that lists nothing is the paper's experiment, which takes long and is a preset.
            if !Link::parse(&String::from_utf8_lossy(input)).is_ok_and(|link| link.is_empty()) {
                check(input);
            }
        }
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
