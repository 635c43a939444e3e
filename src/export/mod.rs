//! Files made from a report: one module a format.

pub mod csv;
mod ioh;
pub mod latex;
mod panel;
pub mod png;
pub mod qr;
mod report;
pub mod svg;
mod zip;

pub use panel::{Format, formats, panel_text};
#[cfg(not(target_arch = "wasm32"))]
pub use report::each_file;
pub use report::{IOH_FILE, JSON_FILE, has_runs, saved_link, text_file};

/// What every exported file says of its origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The fragment that recomputes the file, percent-encoded.
    pub link: String,
    /// How time or reward is counted.
    pub convention: &'static str,
}

impl Origin {
    /// Three lines of text, fit for a comment in any format.
    pub fn lines(&self) -> [String; 3] {
        // A spreadsheet would start a new cell, and perhaps a formula, at these characters.
        let link = self.link.replace(',', "%2C").replace(';', "%3B");
        [
            format!("Flipwise {}", env!("CARGO_PKG_VERSION")),
            format!("Link: #{link}"),
            format!("Convention: {}", self.convention),
        ]
    }

    fn comment(&self, mark: char) -> String {
        self.lines().map(|line| format!("{mark} {line}\n")).concat()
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

/// The CRC-32 of PNG and ZIP files.
fn checksum(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}
