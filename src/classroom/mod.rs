//! The mathematics and figures of the classroom demos. All of it is small enough to follow a finger.

pub mod backup;
pub mod game;
pub mod race;
pub mod sketch;

#[cfg(test)]
mod tests;
