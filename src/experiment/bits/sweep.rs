//! The same experiment again, over a range of n, of λ or of the number of actions.

use super::contender::Contender;
use super::cost::{Cost, MAX_WORK, too_long};
use super::settings::{ACTIONS, LAMBDA, MUTATION, N, SWEEP, TABLE};
use super::setup::{Setup, offspring};
use crate::link::{Link, LinkError};
use crate::problems::{BitModel, Operator};
use crate::support::grid::grid;
use crate::support::parse::parse_integer_in;
use crate::support::task::Meter;
use crate::support::text::{same_name, suggestion};

pub const MAX_SWEEP_POINTS: u64 = 100;
const USUAL_POINTS: u64 = 13;

#[derive(Clone, Debug)]
pub struct Sweep {
    link: Link,
    /// The key that varies.
    pub key: &'static str,
    pub values: Vec<f64>,
    /// λ at each value.
    pub offspring: Vec<f64>,
    /// The names of the policies that are solved at each value.
    pub names: Vec<String>,
}

/// The policies that need no samples, at one value of the key.
struct Point {
    setup: Setup,
    contenders: Vec<Contender>,
}

impl Sweep {
    pub fn read(link: &Link) -> Result<Option<Self>, LinkError> {
        let text = SWEEP.text(link)?.to_ascii_lowercase();
        (text != "none").then(|| Self::parse(&text, link)).transpose()
    }

    fn parse(text: &str, link: &Link) -> Result<Self, LinkError> {
        let refuse = |hint: String| {
            SWEEP.error(format!(
                "it must be none, or n, lambda or actions{hint} followed by :LO:HI, and perhaps :COUNT up to {MAX_SWEEP_POINTS}"
            ))
        };
        let (mut parts, keys) = (text.split(':'), [N.key, LAMBDA.key, ACTIONS.key]);
        let name = parts.next().unwrap_or_default();
        let key = keys.into_iter().find(|key| same_name(name, key));
        let key = key.ok_or_else(|| refuse(suggestion(name, keys)))?;
        let variables = &[("n", N.integer(link)? as f64)];
        let numbers: Result<Vec<u64>, _> = parts.map(|number| parse_integer_in(number, variables)).collect();
        let (low, high, count) = match numbers.map_err(|cause| SWEEP.error(cause))?[..] {
            [low, high] => (low, high, USUAL_POINTS),
            [low, high, count] if count <= MAX_SWEEP_POINTS => (low, high, count),
            _ => return Err(refuse(String::new())),
        };
        let grid = grid(true, low as f64, high as f64, count as f64).map_err(|cause| SWEEP.error(cause))?;
        let mut values: Vec<f64> = grid.into_iter().map(f64::round).collect();
        values.dedup();

        // Only the ends are read now, which keeps a refusal quick; each job reads its own point.
        let mut sweep = Self { link: link.clone(), key, values, offspring: Vec::new(), names: Vec::new() };
        let (first, last) = (sweep.point(low as f64)?, sweep.point(high as f64)?);
        let growth = libm::log(last.work() / first.work())
            / libm::log(high as f64 / low as f64).max(f64::MIN_POSITIVE);
        let work: f64 =
            sweep.values.iter().map(|value| first.work() * libm::pow(value / low as f64, growth)).sum();
        if work > MAX_WORK {
            return Err(SWEEP.error(too_long("its points", work)));
        }
        let offspring =
            |&value: &f64| offspring(&sweep.link_at(value)?).map_err(|error| sweep.at(value, &error));
        sweep.offspring =
            sweep.values.iter().map(|value| offspring(value).map(f64::from)).collect::<Result<_, _>>()?;
        sweep.names = first.contenders.into_iter().map(|contender| contender.name).collect();
        Ok(sweep)
    }

    /// The expected time of each policy at one value.
    pub async fn solve(&self, value: f64, meter: &Meter) -> Result<Vec<f64>, LinkError> {
        let Point { setup, contenders } = self.point(value)?;
        let (model, cost) = (BitModel::new(&setup.process), Cost::of(&setup));
        meter.plan(contenders.iter().map(|contender| cost.n * cost.solution(&contender.source).0).sum());
        let mut times = Vec::new();
        for contender in &contenders {
            let solution =
                contender.solve(&model, &setup, meter).await.map_err(|error| self.at(value, &error))?;
            times.push(solution.evaluation.expected_time);
        }
        Ok(times)
    }

    fn link_at(&self, value: f64) -> Result<Link, LinkError> {
        let mut link = self.link.clone();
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
        let mut contenders = Contender::read_all(&link, &setup).map_err(|error| self.at(value, &error))?;
        contenders.retain(Contender::is_solved);
        Ok(Point { setup, contenders })
    }

    fn at(&self, value: f64, error: &LinkError) -> LinkError {
        SWEEP.error(format!("at {} = {value}, {error}", self.key))
    }
}

impl Point {
    fn work(&self) -> f64 {
        let cost = Cost::of(&self.setup);
        self.contenders.iter().map(|contender| cost.solution(&contender.source).1).sum()
    }
}

/// The link's own grid less its count, or else a log grid from one flip to all.
fn grid_ends(link: &Link) -> Result<String, LinkError> {
    let actions = ACTIONS.text(link)?.to_ascii_lowercase();
    Ok(match actions.rsplit_once(':') {
        Some((ends, _)) if !actions.starts_with("list") => ends,
        _ if MUTATION.choice(link)? == Operator::Flips.choice().value => "log:1:n",
        _ => "log:1/n:1",
    }
    .to_owned())
}
