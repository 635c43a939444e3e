//! An axis with its range settled: values to pixels and back, and where the ticks go.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::extent::{Extent, can_show};
use crate::figure::{Axis, Scale, format};

/// How far off the picture a value may be placed, in lengths of the axis.
const FAR: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AxisMap {
    scale: Scale,
    /// The ends, after [`to_linear`].
    ends: (f64, f64),
    /// The pixels of the low and the high end.
    pub pixels: (f64, f64),
}

/// The coordinate that is proportional to pixels. Dividing by 4 keeps differences of huge values finite.
fn to_linear(scale: Scale, value: f64) -> f64 {
    if scale == Scale::Log { libm::log10(value) } else { value / 4.0 }
}

fn from_linear(scale: Scale, place: f64) -> f64 {
    let value = if scale == Scale::Log { libm::pow(10.0, place) } else { place * 4.0 };
    value.clamp(f64::MIN, f64::MAX)
}

impl AxisMap {
    /// Spans the axis' own ends, else the data with `padding` times its span on either side.
    pub(super) fn spanning(axis: &Axis, data: Extent, padding: f64) -> Self {
        let scale = axis.scale;
        let given = |end: Option<f64>| end.filter(|&end| can_show(scale, end));
        let (min, max) = (given(axis.min), given(axis.max));
        let data = if data.is_empty() {
            let anchor = min.or(max).unwrap_or(if scale == Scale::Log { 1.0 } else { 0.0 });
            Extent { low: anchor, high: anchor }
        } else {
            data
        };
        let low = min.unwrap_or(data.low.min(max.unwrap_or(f64::INFINITY)));
        let high = max.unwrap_or(data.high).max(low);
        let (low, high) = (to_linear(scale, low), to_linear(scale, high));
        let flat = high - low <= 1e-9 * low.abs().max(1e-280);
        let room = match scale {
            _ if !flat => padding * (high - low),
            Scale::Log => 1.0,
            Scale::Linear if low.abs() < 1e-280 => 0.25,
            Scale::Linear if axis.integer => (0.1 * low.abs()).max(0.25),
            Scale::Linear => 0.1 * low.abs(),
        };
        let below = if min.is_none() { room } else { 0.0 };
        let above = if max.is_none() || (flat && min.is_some()) { room } else { 0.0 };
        Self { scale, ends: (low - below, high + above), pixels: (0.0, 1.0) }
    }

    pub(super) fn between(self, low: f64, high: f64) -> Self {
        Self { pixels: (low, high), ..self }
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    /// Where a value falls, perhaps off the picture; `None` if this scale cannot show it.
    pub(crate) fn pixel(&self, value: f64) -> Option<f64> {
        let fraction = (to_linear(self.scale, value) - self.ends.0) / (self.ends.1 - self.ends.0);
        let pixel = self.pixels.0 + fraction.clamp(-FAR, FAR) * (self.pixels.1 - self.pixels.0);
        can_show(self.scale, value).then_some(pixel)
    }

    /// Where a value falls, if that is on the picture.
    pub(crate) fn visible(&self, value: f64) -> Option<f64> {
        self.pixel(value).filter(|&pixel| (self.clamp(pixel) - pixel).abs() < 1e-6)
    }

    pub(crate) fn value(&self, pixel: f64) -> f64 {
        let fraction = (pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0);
        from_linear(self.scale, self.ends.0 + fraction * (self.ends.1 - self.ends.0))
    }

    /// The nearest pixel on the axis.
    pub(crate) fn clamp(&self, pixel: f64) -> f64 {
        let (a, b) = self.pixels;
        pixel.max(a.min(b)).min(a.max(b))
    }

    pub(crate) fn length(&self) -> f64 {
        (self.pixels.1 - self.pixels.0).abs()
    }

    /// Round values and their labels, at least `spacing` pixels apart or nearly so.
    pub(super) fn ticks(&self, axis: &Axis, spacing: f64) -> Vec<(f64, String)> {
        let count = (self.length() / spacing).clamp(2.0, 9.0);
        let values = if self.scale == Scale::Log && self.ends.1 - self.ends.0 > 0.8 {
            self.powers(count)
        } else {
            self.multiples(count, axis.integer)
        };
        let values = values.into_iter().filter(|&value| self.visible(value).is_some());
        let whole = |value: &f64| !axis.integer || value.fract() == 0.0;
        let largest = from_linear(self.scale, self.ends.0).abs().max(from_linear(self.scale, self.ends.1));
        let size = |value: f64| {
            if self.scale == Scale::Log { value } else { largest }
        };
        values.filter(whole).map(|value| (value, label(value, size(value)) + axis.suffix)).collect()
    }

    /// Multiples of 1, 2 or 5 times a power of ten.
    fn multiples(&self, count: f64, integer: bool) -> Vec<f64> {
        let (low, high) = (from_linear(self.scale, self.ends.0), from_linear(self.scale, self.ends.1));
        // plotters hangs on a range that is narrow for its size, so it is given a few units near 0.
        let least = if integer { 1.0 } else { 1e-300 };
        let step = (high / count - low / count).max(1e-15 * low.abs()).max(least);
        let unit = libm::exp10(libm::log10(step).floor());
        let origin = (low / unit / 100.0).floor() * 100.0;
        let [from, to] = [low, high].map(|end| (end / unit - origin).clamp(0.0, 200.0));
        let ticks =
            RangedCoordf64::from(from..to.max(from + 1.0)).key_points((count + 1.5).max(4.0) as usize);
        ticks.into_iter().map(|tick| (origin + (10.0 * tick).round() / 10.0) * unit).collect()
    }

    /// Powers of ten, with values between them where there is room.
    fn powers(&self, count: f64) -> Vec<f64> {
        let decades = self.ends.1 - self.ends.0;
        let mantissas: &[f64] = match count / decades {
            room if room >= 3.0 || decades < 1.3 => &[1.0, 2.0, 5.0],
            room if room >= 2.0 || decades < 2.0 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let stride = (0.8 * decades / count).ceil();
        let first = (self.ends.0 / stride).floor();
        let powers = (0..16).map(|index| libm::pow(10.0, (first + f64::from(index)) * stride));
        powers.flat_map(|power| mantissas.iter().map(move |m| m * power)).collect()
    }
}

/// A short label for a value on an axis whose values reach `size`.
fn label(value: f64, size: f64) -> String {
    const DIGITS: usize = 12;
    match size {
        _ if value == 0.0 => "0".to_owned(),
        1e4..1e6 => format::significant(value / 1e3, DIGITS) + "k",
        1e6..1e9 => format::significant(value / 1e6, DIGITS) + "M",
        0.000_999..1e4 => format::significant(value, DIGITS),
        _ => format::scientific(value, DIGITS),
    }
}
