//! The mathematics and figures of the classroom demos. All of it is small enough to follow a finger.

pub(crate) mod backup;
pub(crate) mod game;
pub(crate) mod race;
pub(crate) mod sketch;

#[cfg(test)]
mod tests;
