//! The same experiment again, over a range of n, of λ or of the number of actions.

use super::{
    Setup,
    contender::Contender,
    cost::{Cost, MAX_WORK, too_long},
    settings::{ACTIONS, LAMBDA, N, SWEEP, TABLE},
};
use crate::{
    link::{Link, LinkError, parse_integer},
    problems::{BitModel, grid},
    task::Meter,
};

pub const MAX_SWEEP_POINTS: u64 = 100;
const USUAL_POINTS: u64 = 13;

#[derive(Clone, Debug)]
pub struct Sweep {
    /// The key that varies.
    pub key: &'static str,
    pub points: Vec<Point>,
}

/// The policies that need no samples, at one value of the key.
#[derive(Clone, Debug)]
pub struct Point {
    pub value: f64,
    pub setup: Setup,
    pub contenders: Vec<Contender>,
}

impl Sweep {
    pub fn read(link: &Link, setup: &Setup) -> Result<Option<Self>, LinkError> {
        let text = SWEEP.text(link)?.to_lowercase();
        if text == "none" {
            return Ok(None);
        }
        let refuse = || {
            SWEEP.error(format!(
                "it must be none, or n, lambda or actions followed by :LO:HI, and perhaps :COUNT up to {MAX_SWEEP_POINTS}"
            ))
        };
        let mut parts = text.split(':').map(str::trim);
        let key = parts
            .next()
            .and_then(|key| [N.key, LAMBDA.key, ACTIONS.key].into_iter().find(|known| *known == key));
        let (key, numbers) =
            (key.ok_or_else(refuse)?, parts.map(parse_integer).collect::<Result<Vec<_>, _>>());
        let (low, high, count) = match numbers.map_err(|_| refuse())?[..] {
            [low, high] => (low, high, USUAL_POINTS),
            [low, high, count] if count <= MAX_SWEEP_POINTS => (low, high, count),
            _ => return Err(refuse()),
        };
        let grid = grid(true, low as f64, high as f64, count as f64).map_err(|cause| SWEEP.error(cause))?;
        let mut values: Vec<f64> = grid.into_iter().map(f64::round).collect();
        values.dedup();

        let (mut points, mut work) = (Vec::new(), 0.0);
        for value in values {
            let point = Point::read(link, setup, key, value);
            let point = point.map_err(|error| SWEEP.error(format!("at {key} = {value}, {error}")))?;
            work += point.work();
            if work > MAX_WORK {
                return Err(SWEEP.error(too_long(&format!("the points up to {key} = {value}"), work)));
            }
            points.push(point);
        }
        Ok(Some(Self { key, points }))
    }
}

impl Point {
    fn read(link: &Link, setup: &Setup, key: &str, value: f64) -> Result<Self, LinkError> {
        let mut link = link.clone();
        if key == ACTIONS.key {
            link.set(key, &format!("{}:{value}", grid_ends(&ACTIONS.text(&link)?.to_lowercase(), setup)));
        } else {
            link.set(key, &value.to_string());
        }
        if key == N.key {
            // A table fits one n only.
            link.remove(TABLE.key);
        }
        let setup = Setup::read(&link)?;
        let mut contenders = Contender::read_all(&link, &setup)?;
        contenders.retain(Contender::is_solved);
        Ok(Self { value, setup, contenders })
    }

    fn work(&self) -> f64 {
        self.contenders.iter().map(|contender| Cost::of(&self.setup).solution(&contender.source).1).sum()
    }

    /// The expected time of each contender.
    pub async fn solve(&self, meter: &Meter) -> Result<Vec<f64>, LinkError> {
        let (model, cost) = (BitModel::new(&self.setup.process), Cost::of(&self.setup));
        meter.plan(self.contenders.iter().map(|contender| cost.n * cost.solution(&contender.source).0).sum());
        let mut times = Vec::new();
        for contender in &self.contenders {
            times.push(contender.solve(&model, &self.setup, meter).await?.evaluation.expected_time);
        }
        Ok(times)
    }
}

/// The link's own grid less its count, or else a log grid from one flip to all.
fn grid_ends<'a>(actions: &'a str, setup: &Setup) -> &'a str {
    match actions.rsplit_once(':') {
        Some((ends, _)) if !actions.starts_with("list") => ends,
        _ if setup.process.operator.takes_rate() => "log:1/n:1",
        _ => "log:1:n",
    }
}
