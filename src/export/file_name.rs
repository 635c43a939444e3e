//! The names of exported files.

/// The media type of one of the exported files, by its name.
pub(crate) fn media_type(file_name: &str) -> &'static str {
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

/// Text as part of a file's name: letters, digits and single hyphens, and not many.
pub(crate) fn file_stem(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(40).collect()
}
