//! Files made from a report: one module a format.

pub mod csv;
mod ioh;
pub mod latex;
mod origin;
mod panel;
pub mod png;
pub mod qr;
mod report;
pub mod svg;
pub mod terminal;

pub use origin::Origin;
pub use panel::{Format, formats, panel_text};
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub use report::each_file;
pub use report::{IOH_FILE, JSON_FILE, has_runs, json, saved_link, text_file};

/// The media type of one of the exported files, by its name.
pub fn media_type(file_name: &str) -> &'static str {
    match file_name.rsplit('.').next() {
        Some("csv") => "text/csv;charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("tex") => "application/x-tex",
        Some("zip") => "application/zip",
        _ => "application/octet-stream",
    }
}

/// Text that stays text inside an XML element or attribute.
pub fn escape_xml(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => {}
            control if control.is_control() && control != '\n' => {}
            other => escaped.push(other),
        }
    }
    escaped
}

/// Text as part of a file's name: letters, digits and single hyphens, and not many.
fn file_stem(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(40).collect()
}

#[cfg(test)]
mod tests;
