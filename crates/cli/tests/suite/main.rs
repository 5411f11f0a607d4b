//! Tests that run the `rowsplit` binary. One file for each command or topic.

mod docs;
mod scratch;
