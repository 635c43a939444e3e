//! The outputs of jobs. Their types are erased for storage and transport, and a [`JobId`] restores them.

use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a job may yield.
pub(crate) trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// A job whose output is a `T`.
#[derive(Debug)]
pub(crate) struct JobId<T> {
    pub(super) index: usize,
    pub(super) output: PhantomData<fn() -> T>,
}

impl<T> Clone for JobId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for JobId<T> {}

pub(super) trait AnyData: Any + Debug + Send + Sync {
    fn encode(&self) -> Vec<u8>;
}

impl<T: Data> AnyData for T {
    fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("outputs hold only plain data")
    }
}

/// Between threads an output stays a value. From a web worker it arrives as bytes, which only its job can decode.
#[derive(Clone, Debug)]
pub(super) enum Output {
    Value(Arc<dyn AnyData>),
    Encoded(Vec<u8>),
}

impl Output {
    pub(crate) fn decoded<T: Data>(self) -> Self {
        let Self::Encoded(bytes) = self else { return self };
        Self::Value(Arc::new(postcard::from_bytes::<T>(&bytes).expect("the same job encoded it")))
    }
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => serializer.serialize_bytes(&value.encode()),
            Self::Encoded(bytes) => serializer.serialize_bytes(bytes),
        }
    }
}

impl<'de> Deserialize<'de> for Output {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::deserialize(deserializer).map(Self::Encoded)
    }
}

/// The latest output of each job.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outputs(Vec<Option<Output>>);

impl Outputs {
    /// The job's result or, for one that shows its work, as far as it has come.
    pub(crate) fn get<T: Data>(&self, job: JobId<T>) -> Option<&T> {
        let Output::Value(value) = self.erased(job.index)? else { return None };
        (&**value as &dyn Any).downcast_ref()
    }

    /// The result of a job that the caller's job needs.
    pub(crate) fn input<T: Data>(&self, job: JobId<T>) -> T {
        self.get(job).expect("a job starts only once those that it needs have finished").clone()
    }

    pub(super) fn erased(&self, index: usize) -> Option<&Output> {
        self.0.get(index)?.as_ref()
    }

    pub(super) fn set(&mut self, index: usize, output: Output) {
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = Some(output);
    }
}
