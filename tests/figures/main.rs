//! Drawing and exporting, with no browser.

mod drawing;
mod formats;
mod numbers;
