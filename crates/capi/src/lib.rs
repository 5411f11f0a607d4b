//! rowsplit as a C library. `include/rowsplit.h` is generated from this crate, and `docs/c.md` has
//! the rules for pointers that every function here relies on.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod batch;
mod filter;
mod projection;
mod status;
mod text;

pub use batch::{RowsplitBatch, rowsplit_compact};
pub use filter::*;
pub use projection::*;
pub use status::RowsplitStatus;
pub use text::rowsplit_string_free;
