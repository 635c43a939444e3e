//! The positions of a slider, and the round value at each.

use crate::link::{Kind, Setting};

/// A range whose ends differ by at least this factor is dragged through logarithmically.
const WIDE: f64 = 50.0;

pub(crate) struct Stops {
    values: Vec<f64>,
    most_digits: usize,
}

impl Stops {
    /// The stops of a setting's slider that lie within `range`.
    pub(crate) fn within(setting: &Setting, range: (f64, f64)) -> Self {
        let (low, high) = setting.slider.unwrap_or(range);
        let integer = matches!(setting.kind, Kind::Integer { .. });
        let mut values: Vec<f64> = if low > 0.0 && high >= WIDE * low {
            let mantissas = (10..20).chain((20..50).step_by(2)).chain((50..100).step_by(5));
            (-12..12).flat_map(|power| mantissas.clone().map(move |m| decimal(m, power))).collect()
        } else {
            let power = if integer { 0 } else { libm::log10((high - low) / 40.0).floor() as i32 };
            let index = |value: f64| (value / decimal(1, power)).round() as i32;
            (index(low)..=index(high)).map(|count| decimal(count, power)).collect()
        };
        let range = low.max(range.0)..=high.min(range.1);
        values.retain(|value| range.contains(value) && (!integer || value.fract() == 0.0));
        let most_digits = values.iter().map(|value| value.to_string().len()).max().unwrap_or(0);
        Self { values, most_digits }
    }

    /// The length of the longest value, as text.
    pub(crate) fn most_digits(&self) -> usize {
        self.most_digits
    }

    pub(crate) fn last(&self) -> usize {
        self.values.len().saturating_sub(1)
    }

    pub(crate) fn value(&self, position: usize) -> Option<f64> {
        self.values.get(position).copied()
    }

    /// The first position at or above a value.
    pub(crate) fn position(&self, value: f64) -> usize {
        self.values.partition_point(|&stop| stop < value).min(self.last())
    }
}

/// The float nearest to `count` × 10^`power`, which prints with no stray digits.
fn decimal(count: i32, power: i32) -> f64 {
    let scale = (0..power.abs()).fold(1.0, |scale, _| scale * 10.0);
    if power < 0 { f64::from(count) / scale } else { f64::from(count) * scale }
}
