//! Delimited text.
//!
//! The scanner is our own: the `csv` crate takes a byte at a time, and `simd-csv` lets a quote
//! inside an unquoted cell swallow the records after it.

mod header;
mod records;
mod scan;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use header::{Header, find_header};
pub use records::{Layout, Records};
pub use syntax::Syntax;
pub use write::{CellWriter, end_record, write_batch, write_names};
