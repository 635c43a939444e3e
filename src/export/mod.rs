//! Files made from a report: one module a format.

pub mod csv;
pub mod latex;
pub mod png;
pub mod qr;
pub mod svg;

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
