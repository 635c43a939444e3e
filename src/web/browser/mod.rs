//! What the page needs of the browser. Nothing here knows of experiments.

pub mod address;
pub mod clock;
pub mod dom;
pub mod files;
pub mod focus;
pub mod scroll;
