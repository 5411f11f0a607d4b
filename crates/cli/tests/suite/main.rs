//! Tests that run the `rowsplit` binary. One file for each command or topic.

mod check;
mod dialects;
mod docs;
#[cfg(unix)]
mod edit;
mod filter;
mod functions;
#[cfg(unix)]
mod outputs;
mod project;
mod scratch;
#[cfg(unix)]
mod terminal;
