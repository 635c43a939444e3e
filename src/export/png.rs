//! Figures as bitmaps, sized for one column of a paper.

use super::Origin;
use super::svg::{COLUMN, COLUMN_INCHES};

const DOTS_PER_INCH: f64 = 600.0;

/// Pixels of the bitmap to one of the [`COLUMN`] picture.
pub const SCALE: f64 = DOTS_PER_INCH * COLUMN_INCHES / COLUMN.width;

/// Adds the origin and the size on paper to a PNG file.
pub fn labelled(png: &[u8], origin: &Origin) -> Vec<u8> {
    /// The signature and the header chunk, which must come first.
    const HEADER: usize = 33;
    let (header, rest) = png.split_at(HEADER.min(png.len()));
    let dots_per_metre = ((DOTS_PER_INCH / 0.0254).round() as u32).to_be_bytes();
    let resolution = chunk(&[b"pHYs", &dots_per_metre, &dots_per_metre, &[1]]);
    let description = chunk(&[
        b"iTXt",
        b"Description\0\0\0\0\0",
        origin.lines().join("\n").as_bytes(),
    ]);
    [header, &resolution, &description, rest].concat()
}

/// Length, type, data and checksum, from the type and the parts of the data.
fn chunk(parts: &[&[u8]]) -> Vec<u8> {
    const CRC: crc::Crc<u32, crc::NoTable> =
        crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);
    let body = parts.concat();
    let length = body.len() as u32 - 4;
    [
        &length.to_be_bytes()[..],
        &body,
        &CRC.checksum(&body).to_be_bytes(),
    ]
    .concat()
}
