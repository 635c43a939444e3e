//! Whether the fittest offspring replaces its parent, and so whether a run can return to a state.

use super::landscape::Landscape;

/// When the fittest offspring replaces its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Selection {
    /// If it is strictly fitter.
    #[default]
    Better,
    /// Unless it is worse.
    Equal,
    /// In any case. This is comma selection.
    Always,
    /// With the chance min(1, α^gain), for an α above 1.
    Metropolis(f64),
}

impl Selection {
    /// The chance of accepting an offspring that is fitter than its parent by `gain`.
    #[inline]
    pub(crate) fn chance(self, gain: f64) -> f64 {
        match self {
            Self::Better => f64::from(gain > 0.0),
            Self::Equal => f64::from(gain >= 0.0),
            Self::Metropolis(alpha) if gain < 0.0 => libm::pow(alpha, gain),
            Self::Always | Self::Metropolis(_) => 1.0,
        }
    }

    /// Whether fitness never falls.
    pub(crate) fn is_elitist(self) -> bool {
        matches!(self, Self::Better | Self::Equal)
    }

    /// Whether a move to another state has any chance of being accepted, however small.
    #[inline]
    pub(crate) fn allows(self, landscape: &Landscape, from: usize, to: usize) -> bool {
        match self {
            Self::Better => landscape.is_fitter(to, from),
            Self::Equal => to != from && !landscape.is_fitter(from, to),
            Self::Always | Self::Metropolis(_) => to != from,
        }
    }

    /// Whether a run may leave the state with no gain, and so come back to it.
    #[inline]
    pub(crate) fn may_cycle(self, landscape: &Landscape, state: usize) -> bool {
        match self {
            Self::Better => false,
            Self::Equal => landscape.is_tied(state),
            Self::Always | Self::Metropolis(_) => true,
        }
    }

    /// The most states that a run can move among in both directions. It is 1 if the process has no cycles.
    pub(crate) fn largest_block(self, landscape: &Landscape) -> usize {
        match self {
            Self::Better => 1,
            Self::Equal => landscape.largest_tie(),
            Self::Always | Self::Metropolis(_) => landscape.states() - 1,
        }
    }
}
