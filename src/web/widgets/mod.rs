//! Pieces of the page that show plain data. None knows of links' histories or of workers.

pub mod canvas;
mod card;
pub mod control;
mod controls;
pub mod fields;
pub mod message;
mod plot;
mod slider;
pub mod swatch;
mod table;

pub use card::Card;
pub use controls::Controls;
