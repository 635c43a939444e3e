//! Files made from a report: one module a format.

pub mod csv;
mod file_name;
mod ioh;
pub mod latex;
mod origin;
mod panel;
pub mod png;
pub mod qr;
mod report;
pub mod svg;
pub mod terminal;

pub use file_name::media_type;
pub use origin::Origin;
pub use panel::{Format, formats, panel_text};
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub use report::each_file;
pub use report::{IOH_FILE, JSON_FILE, has_runs, json, saved_link, text_file};
pub use svg::escape_xml;

#[cfg(test)]
mod tests;
