//! Drawing and exporting, with no browser.

mod classroom;
mod drawing;
mod formats;
mod numbers;
mod reports;
