//! A random choice among actions.

use crate::Error;
use serde::{Deserialize, Serialize};

/// Actions, each with its chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mix(Vec<(f64, f64)>);

impl Mix {
    /// From actions with weights that are not negative. The weights need not add up to 1.
    pub(crate) fn new(weighted: impl IntoIterator<Item = (f64, f64)>) -> Result<Self, Error> {
        let mut weighted: Vec<(f64, f64)> = weighted.into_iter().collect();
        let total: f64 = weighted.iter().map(|part| part.1).sum();
        if weighted.iter().any(|part| part.1 < 0.0) || !(total > 0.0 && total.is_finite()) {
            return Err(Error::Policy("weights must be finite numbers from 0 up, and not all 0".into()));
        }
        weighted.iter_mut().for_each(|part| part.1 /= total);
        weighted.retain(|part| part.1 > 0.0);
        Ok(Self(weighted))
    }

    /// Each action that has a chance, with that chance.
    pub(crate) fn parts(&self) -> &[(f64, f64)] {
        &self.0
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.iter().map(|(action, chance)| action * chance).sum()
    }
}
