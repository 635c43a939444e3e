//! Drawing and exporting, with no browser.

mod classroom;
