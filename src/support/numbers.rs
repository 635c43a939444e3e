//! Arrays of floats that are cheap to share.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A shared array. It serialises as a list in text formats, and as one run of bytes in binary ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers(pub Arc<[f64]>);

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
        if serializer.is_human_readable() {
            self[..].serialize(serializer)
        } else {
            serializer.serialize_bytes(bytemuck::cast_slice(self))
        }
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Vec::deserialize(deserializer).map(Self::from)
        } else {
            deserializer.deserialize_bytes(FromBytes)
        }
    }
}

struct FromBytes;

impl Visitor<'_> for FromBytes {
    type Value = Numbers;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("eight bytes for each float")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Numbers, E> {
        match bytes.as_chunks() {
            (floats, []) => Ok(floats.iter().map(|&float| f64::from_ne_bytes(float)).collect()),
            _ => Err(E::invalid_length(bytes.len(), &self)),
        }
    }
}

/// At most `most` of the indices below `count`, evenly spread, with both ends.
pub(crate) fn spread_over(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |index| index * (count - 1) / (taken - 1).max(1))
}
