//! Arrays of floats that are cheap to share and to send.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{ops::Deref, sync::Arc};

/// A shared array. It serialises as one block of bytes, so a million values leave a worker in milliseconds.
///
/// A field that belongs in users' JSON takes `#[serde(serialize_with = "Numbers::as_list")]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers(pub Arc<[f64]>);

impl Numbers {
    pub fn as_list<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl Deref for Numbers {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(values: Vec<f64>) -> Self {
        Self(values.into())
    }
}

impl From<&[f64]> for Numbers {
    fn from(values: &[f64]) -> Self {
        Self(values.into())
    }
}

impl From<&Numbers> for Arc<[f64]> {
    fn from(numbers: &Numbers) -> Self {
        numbers.0.clone()
    }
}

impl FromIterator<f64> for Numbers {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(self))
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| f64::from_ne_bytes(word)).collect())
    }
}

/// At most `most` of the indices below `count`, evenly spread, with both ends.
pub fn spread_over(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |index| index * (count - 1) / (taken - 1).max(1))
}
