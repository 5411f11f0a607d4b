//! Tests that run the `rowsplit` binary. One file for each command or topic.

mod dialects;
mod docs;
mod scratch;
