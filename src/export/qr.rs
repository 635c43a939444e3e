//! Links as QR codes.

use qrcodegen::{QrCode, QrCodeEcc};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// A QR code as an SVG path, one unit a module.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub side: i32,
    pub path: String,
}

/// Encodes with the least error correction, which gives the largest modules on a screen.
/// `None` if the text is longer than a QR code can hold.
pub(crate) fn encode(text: &str) -> Option<Code> {
    let code = QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok()?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let path = modules
        .filter(|&(x, y)| code.get_module(x, y))
        .map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE))
        .collect();
    Some(Code { side: code.size() + 2 * QUIET_ZONE, path })
}
