//! Which colour, dash and marker a series wears.

/// A series' identity. Give a policy or learner the same style in every figure and table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The exact optimum: the accent colour, solid and a little thicker.
    Optimum,
    /// The n-th rival of the optimum, from 0: a colour, dash and marker of its own.
    Nth(usize),
    /// Grey, for what belongs to no policy: a landscape, a threshold, a scrubber's position.
    Muted,
}
