//! The moving peak of Fu, Lewis and Yao (their Equations 2 and 3), and a variant with noise.

use crate::support::random::{Generator, normal};

/// Actions and the peak lie in [−EDGE, EDGE].
pub(crate) const EDGE: f64 = 10.0;

/// Where the peak stands at the first step.
const FIRST_CENTRE: f64 = 5.0;

/// The parameters of the problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Peak {
    /// θ_b: what the side of the last action adds to the next reward, or takes from it.
    pub bias: f64,
    /// The standard deviation of the peak's move. It is 0 in the paper.
    pub noise: f64,
}

/// The state (c, b).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Landscape {
    pub centre: f64,
    /// Whether b is +θ_b, and not −θ_b.
    pub raised: bool,
}

impl Landscape {
    pub(crate) const FIRST: Self = Self { centre: FIRST_CENTRE, raised: true };
}

/// Equation 3: whether an action makes the next bias +θ_b.
#[inline(always)]
pub(crate) fn raises(action: f64) -> bool {
    action >= 0.0
}

impl Peak {
    /// b, in a landscape that is raised or not.
    #[inline(always)]
    pub(crate) fn offset(&self, raised: bool) -> f64 {
        if raised { self.bias } else { -self.bias }
    }

    /// Equation 2.
    #[inline(always)]
    pub(crate) fn reward(&self, landscape: Landscape, action: f64) -> f64 {
        30.0 - 2.0 * (action - landscape.centre).abs() + self.offset(landscape.raised)
    }

    /// The landscape after an action: the peak changes sides, and then any noise moves it.
    #[inline(always)]
    pub(crate) fn next(&self, landscape: Landscape, action: f64, random: &mut Generator) -> Landscape {
        let mut centre = -landscape.centre;
        if self.noise > 0.0 {
            centre = reflect(centre + self.noise * normal(random));
        }
        Landscape { centre, raised: raises(action) }
    }

    /// The positions that a table tells apart: the two of the paper, or with noise the integers.
    pub(crate) fn centres(&self) -> Vec<f64> {
        if self.noise > 0.0 { (-10..=10).map(f64::from).collect() } else { vec![-FIRST_CENTRE, FIRST_CENTRE] }
    }

    /// A landscape for each cell, in order: every position lowered, then raised.
    pub(crate) fn landscapes(&self) -> Vec<Landscape> {
        let both = |centre| [false, true].map(|raised| Landscape { centre, raised });
        self.centres().into_iter().flat_map(both).collect()
    }
}

/// Folds a position back into [−EDGE, EDGE], as between two mirrors.
pub(crate) fn reflect(position: f64) -> f64 {
    EDGE - ((position + EDGE).rem_euclid(4.0 * EDGE) - 2.0 * EDGE).abs()
}
