//! Tests that run the `rowsplit` binary. One file for each command or topic.

mod dialects;
mod docs;
mod filter;
#[cfg(unix)]
mod outputs;
mod scratch;
