//! The values that a sweep takes, and the experiment at each.

use crate::experiment::bits::cost::{Cost, MAX_WORK, too_long};
use crate::experiment::bits::ga::is_ga;
use crate::experiment::bits::model::ExactModel;
use crate::experiment::bits::policy::{PolicySpec, Source};
use crate::experiment::bits::rule::{self, lists_rule};
use crate::experiment::bits::settings::{ACTIONS, LAMBDA, MUTATION, N, TABLE};
use crate::experiment::bits::setup::{Setup, offspring};
use crate::link::{Choice, Kind, Link, LinkError, Options, Setting};
use crate::support::grid::grid;
use crate::support::parse::{parse_integer_in, parse_number_in};
use crate::support::task::Meter;
use crate::support::text::{same_name, suggestion};

const MAX_SWEEP_POINTS: u64 = 100;
const USUAL_POINTS: u64 = 13;

/// The numbers of `one-fifth:F:S`, which are swept like keys.
pub(super) const FACTOR: &str = "F";
pub(super) const FAILURES: &str = "S";

const SWEEP_RANGES: &[Choice] = &[
    Choice::new("none", "None"),
    Choice::new("n:10:1000", "n from 10 to 1,000"),
    Choice::new("lambda:1:4096", "λ from 1 to 4,096"),
    Choice::new("actions:2:64", "2 to 64 actions"),
    Choice::new("F:1.1:10", "A rule’s F from 1.1 to 10"),
    Choice::new("S:1:16", "A rule’s S from 1 to 16"),
];

pub(crate) static SWEEP: Setting = Setting::new("sweep", "Sweep", Kind::Text(Options::Fixed(SWEEP_RANGES)))
    .help("Solves again at 13 values from LO to HI. Write n:LO:HI:COUNT for another number of them.")
    .default("none");

/// The range, checked.
#[derive(Debug)]
pub(super) struct Sweep {
    pub link: Link,
    /// The key that varies.
    pub key: &'static str,
    pub values: Vec<f64>,
    /// λ at each value, and the work of solving there.
    pub offspring: Vec<f64>,
    pub work: Vec<f64>,
    /// The names of the policies that are solved at each value.
    pub names: Vec<String>,
}

/// The policies that need no samples, at one value of the key.
struct Point {
    setup: Setup,
    policies: Vec<PolicySpec>,
}

impl Sweep {
    pub(super) fn parse(text: &str, link: &Link) -> Result<Self, LinkError> {
        let refuse = |hint: String| {
            SWEEP.error(format!(
                "it must be none, or n, lambda, actions, F or S{hint} followed by :LO:HI, and perhaps :COUNT up to {MAX_SWEEP_POINTS}"
            ))
        };
        let (mut parts, keys) = (text.split(':'), [N.key, LAMBDA.key, ACTIONS.key, FACTOR, FAILURES]);
        let name = parts.next().unwrap_or_default();
        let key = keys.into_iter().find(|key| same_name(name, key));
        let key = key.ok_or_else(|| refuse(suggestion(name, keys)))?;
        if key == LAMBDA.key && is_ga(link) {
            return Err(SWEEP.error("λ is the GA's action and no setting; sweep n, or the number of actions"));
        }
        if lacks_its_rule(link) {
            return Err(SWEEP.error(format!("{key} belongs to a rule; add policy=one-fifth")));
        }
        let variables = &[("n", N.integer(link)? as f64)];
        let number = |(place, text)| match place {
            0 | 1 if key == FACTOR => parse_number_in(text, variables),
            _ => parse_integer_in(text, variables).map(|whole| whole as f64),
        };
        let numbers: Result<Vec<f64>, _> = parts.enumerate().map(number).collect();
        let (low, high, count) = match numbers.map_err(|cause| SWEEP.error(cause))?[..] {
            [low, high] => (low, high, USUAL_POINTS as f64),
            [low, high, count] if count <= MAX_SWEEP_POINTS as f64 => (low, high, count),
            _ => return Err(refuse(String::new())),
        };
        let grid = grid(true, low, high, count).map_err(|cause| SWEEP.error(cause))?;
        let mut values = if key == FACTOR { grid } else { grid.into_iter().map(f64::round).collect() };
        values.dedup();

        // Only the ends are read now, which keeps a refusal quick; each job reads its own point.
        let mut sweep = Self {
            link: link.clone(),
            key,
            values,
            offspring: Vec::new(),
            work: Vec::new(),
            names: Vec::new(),
        };
        let (first, last) = (sweep.point(low)?, sweep.point(high)?);
        let growth = libm::log(sweep.work_of(&last) / sweep.work_of(&first))
            / libm::log(high / low).max(f64::MIN_POSITIVE);
        sweep.work =
            sweep.values.iter().map(|value| sweep.work_of(&first) * libm::pow(value / low, growth)).collect();
        let work: f64 = sweep.work.iter().sum();
        if work > MAX_WORK {
            return Err(SWEEP.error(too_long("its points", work)));
        }
        let offspring =
            |&value: &f64| offspring(&sweep.link_at(value)?).map_err(|error| sweep.at(value, &error));
        sweep.offspring =
            sweep.values.iter().map(|value| offspring(value).map(f64::from)).collect::<Result<_, _>>()?;
        sweep.names = first.policies.into_iter().map(|policy| policy.name).collect();
        Ok(sweep)
    }

    pub(super) fn is_of_rules(&self) -> bool {
        [FACTOR, FAILURES].contains(&self.key)
    }

    /// Whether a policy must be solved again at each value.
    fn changes(&self, policy: &PolicySpec) -> bool {
        !self.is_of_rules() || policy.rule().is_some()
    }

    fn work_of(&self, Point { setup, policies }: &Point) -> f64 {
        let (cost, changing) = (Cost::of(setup), policies.iter().filter(|policy| self.changes(policy)));
        cost.best_sets() + changing.map(|policy| cost.solution(&policy.source).1).sum::<f64>()
    }

    /// The expected time at one value of each policy that changes with it.
    pub(super) async fn solve(&self, value: f64, meter: &Meter) -> Result<Vec<f64>, LinkError> {
        let Point { mut setup, policies } = self.point(value)?;
        let (model, cost) = (ExactModel::new(&setup), Cost::of(&setup));
        let changing = policies.iter().filter(|policy| self.changes(policy));
        meter.plan(
            cost.states_in_best_sets()
                + changing.map(|policy| cost.n * cost.solution(&policy.source).0).sum::<f64>(),
        );
        if let Some(size) = setup.best_set_size {
            setup = setup.with_best_set(&model.best_sets(size, meter).await);
        }
        let mut times = Vec::new();
        for policy in &policies {
            times.push(match policy.rule() {
                Some(rule) => {
                    model.grade_rule(&rule, None, meter).await.map_or(f64::INFINITY, |grade| grade.cost[0])
                }
                None if self.is_of_rules() => f64::NAN,
                None => {
                    let solution = policy.solve(&model, &setup, meter).await;
                    solution.map_err(|error| self.at(value, &error))?.evaluation.expected_time
                }
            });
        }
        Ok(times)
    }

    fn link_at(&self, value: f64) -> Result<Link, LinkError> {
        let mut link = self.link.clone();
        if self.is_of_rules() {
            link.remove(ACTIONS.key);
            return Ok(link);
        }
        let ends = if self.key == ACTIONS.key { grid_ends(&link)? + ":" } else { String::new() };
        link.set(self.key, &format!("{ends}{value}"));
        if self.key == N.key {
            // A table fits one n only.
            link.remove(TABLE.key);
        }
        Ok(link)
    }

    fn point(&self, value: f64) -> Result<Point, LinkError> {
        let link = self.link_at(value)?;
        let setup = Setup::read(&link).map_err(|error| self.at(value, &error))?;
        let mut policies = PolicySpec::read_all(&link, &setup).map_err(|error| self.at(value, &error))?;
        for policy in policies.iter_mut().filter(|_| self.is_of_rules()) {
            if let Source::Rule(rule) = &mut policy.source {
                if self.key == FACTOR {
                    rule.factor = value
                } else {
                    rule.failures = value as usize
                }
                *rule = rule::check(*rule, &setup).map_err(|error| self.at(value, &error))?;
            }
        }
        Ok(Point { setup, policies })
    }

    fn at(&self, value: f64, error: &LinkError) -> LinkError {
        SWEEP.error(format!("at {} = {value}, {error}", self.key))
    }
}

/// Whether a link sweeps a number of a rule, and lists no rule.
pub(crate) fn lacks_its_rule(link: &Link) -> bool {
    let swept = link.get(SWEEP.key).and_then(|sweep| sweep.split(':').next()).unwrap_or_default();
    [FACTOR, FAILURES].iter().any(|number| same_name(swept, number)) && !lists_rule(link)
}

/// The link's own grid less its count, or else a log grid from one flip to all.
pub(super) fn grid_ends(link: &Link) -> Result<String, LinkError> {
    let actions = ACTIONS.text(link)?.to_ascii_lowercase();
    Ok(match actions.rsplit_once(':') {
        Some((ends, _)) if ["log", "linear", "best"].iter().any(|form| actions.starts_with(form)) => ends,
        _ if is_ga(link) || MUTATION.choice(link)? == "flips" => "log:1:n",
        _ => "log:1/n:1",
    }
    .to_owned())
}
