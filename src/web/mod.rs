//! The page. Controls edit the link, and the link drives all else.

mod address;
mod app;
mod clock;
mod demos;
mod dom;
mod editing;
mod events;
mod files;
mod route;
mod saving;
mod share;
mod stage;
mod widgets;
mod workers;

pub use app::start;
pub use workers::serve;
