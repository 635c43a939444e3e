//! Arrays of floats that are cheap to share and to send.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;

/// From this length on, an array is worth sending by itself.
const LONG: usize = 4096;

/// A shared array. It serialises as a list, except within [`with_long_arrays`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers(pub Arc<[f64]>);

thread_local! {
    static LONG_ARRAYS: RefCell<Option<VecDeque<Numbers>>> = const { RefCell::new(None) };
}

/// While `code` runs, long arrays bypass serde: serialising adds them to `arrays`, and deserialising takes them
/// from it. So a million values can go to or from a worker in one copy.
pub fn with_long_arrays<T>(arrays: &mut VecDeque<Numbers>, code: impl FnOnce() -> T) -> T {
    LONG_ARRAYS.set(Some(std::mem::take(arrays)));
    let result = code();
    *arrays = LONG_ARRAYS.take().unwrap_or_default();
    result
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
        let is_listed = LONG_ARRAYS.with_borrow_mut(|arrays| {
            arrays
                .as_mut()
                .filter(|_| self.len() >= LONG)
                .map(|arrays| arrays.push_back(self.clone()))
                .is_none()
        });
        is_listed.then_some(&self[..]).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let long = || LONG_ARRAYS.with_borrow_mut(|arrays| arrays.as_mut()?.pop_front());
        let listed = Option::<Vec<f64>>::deserialize(deserializer)?;
        listed.map(Self::from).or_else(long).ok_or_else(|| D::Error::custom("an array is missing"))
    }
}

/// At most `most` of the indices below `count`, evenly spread, with both ends.
pub fn spread_over(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |index| index * (count - 1) / (taken - 1).max(1))
}
