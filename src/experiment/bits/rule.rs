//! The keys of a rule with memory, and how a link writes one.

use super::settings::{ONE_FIFTH, POLICY};
use super::setup::{Setup, describe_selection};
use crate::figure::format;
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::mdp::{Success, SuccessRule};
use crate::support::parse::{parse_integer_in, parse_number_in};
use crate::support::text::same_name;

const SUCCESSES: &[Choice] = &[Choice::new("gain", "A gain"), Choice::new("no-loss", "No loss")];

pub(crate) static SUCCESS: Setting =
    Setting::new("success", "A success is", Kind::Choice(Options::Fixed(SUCCESSES)))
        .help("What the best offspring must do for the rule to count a success.")
        .default("gain");

pub(crate) static RULE_MIN: Setting =
    Setting::new("rule-min", "Lower bound", Kind::Text(Options::Fixed(&[])))
        .help("The rule starts here, and goes no lower. It may be an expression in n.");

pub(crate) static RULE_MAX: Setting =
    Setting::new("rule-max", "Upper bound", Kind::Text(Options::Fixed(&[])))
        .help("The rule goes no higher. It may be an expression in n.");

pub(crate) fn is_rule(policy: &str) -> bool {
    same_name(policy.split(':').next().unwrap_or_default(), ONE_FIFTH.value)
}

pub(crate) fn lists_rule(link: &Link) -> bool {
    link.values(POLICY.key).any(is_rule)
}

/// The rule that a link gets if it changes nothing.
pub(crate) fn usual(setup: &Setup) -> SuccessRule {
    setup.ga.map_or_else(|| setup.process.one_fifth(), |ga| ga.one_fifth())
}

/// Reads `one-fifth`, `one-fifth:F` or `one-fifth:F:S`, with the link's bounds and notion of success.
pub(crate) fn read(text: &str, link: &Link, setup: &Setup) -> Result<SuccessRule, LinkError> {
    if setup.process.has_cycles() {
        let selection = describe_selection(&setup.process).unwrap_or_default();
        return Err(
            POLICY.error(format!("one-fifth has no exact model with {selection}; it needs accept=better"))
        );
    }
    let (mut rule, variables) = (usual(setup), &[("n", setup.process.n() as f64)]);
    let refuse = |cause: String| POLICY.error(format!("in one-fifth:F:S, {cause}"));
    let mut numbers = text.splitn(3, ':').skip(1);
    if let Some(factor) = numbers.next() {
        rule.factor = parse_number_in(factor, variables).map_err(refuse)?;
    }
    if let Some(failures) = numbers.next() {
        rule.failures =
            parse_integer_in(failures, variables).map_err(refuse)?.try_into().unwrap_or(usize::MAX);
    }
    for (bound, setting) in rule.bounds.iter_mut().zip([&RULE_MIN, &RULE_MAX]) {
        if let Some(text) = setting.optional_text(link)? {
            *bound = parse_number_in(text, variables).map_err(|cause| setting.error(cause))?;
            setup
                .check_action(std::slice::from_mut(bound))
                .map_err(|fault| setting.error(format!("it is {fault}")))?;
        }
    }
    if SUCCESS.choice(link)? == "no-loss" {
        rule.success = Success::NoLoss;
    }
    check(rule, setup)
}

pub(crate) fn check(rule: SuccessRule, setup: &Setup) -> Result<SuccessRule, LinkError> {
    let checked = setup.ga.map_or_else(|| setup.process.check_rule(rule), |ga| ga.check_rule(rule));
    checked.map_err(|fault| POLICY.error(format!("one-fifth cannot run: {fault}")))
}

pub(crate) fn label(text: &str, rule: &SuccessRule) -> String {
    if text.contains(':') {
        format!("Success rule, F = {}, S = {}", format::number(rule.factor), rule.failures)
    } else {
        ONE_FIFTH.label.to_owned()
    }
}
