//! Several files as one uncompressed ZIP archive. The ZIP crates each cost the page some tens of
//! kilobytes, for what is three kinds of record.

use super::checksum;

/// Version 2.0, no flags, stored as it is, at midnight on 1 January 1980.
const PLAIN: [u8; 10] = [20, 0, 0, 0, 0, 0, 0, 0, 0x21, 0];

pub fn archive(files: &[(String, String)]) -> Vec<u8> {
    let long = |length: usize| (length as u32).to_le_bytes();
    let short = |length: usize| (length as u16).to_le_bytes();
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for (name, content) in files {
        let (name, content) = (name.as_bytes(), content.as_bytes());
        let (sum, size) = (checksum(content).to_le_bytes(), long(content.len()));
        let facts = [&PLAIN[..], &sum, &size, &size, &short(name.len()), &[0; 2]].concat();
        directory.extend([&b"PK\x01\x02\x14\x00"[..], &facts, &[0; 10], &long(archive.len()), name].concat());
        archive.extend([&b"PK\x03\x04"[..], &facts, name, content].concat());
    }
    let (count, size, start) = (short(files.len()), long(directory.len()), long(archive.len()));
    [&archive[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &start, &[0; 2]].concat()
}
