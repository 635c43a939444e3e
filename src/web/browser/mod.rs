//! What the page needs of the browser. Nothing here knows of experiments.

pub(crate) mod address;
pub(crate) mod clock;
pub(crate) mod dom;
pub(crate) mod files;
pub(crate) mod focus;
pub(crate) mod scroll;
