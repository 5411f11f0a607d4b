//! The `rowsplit` command.

mod arguments;
mod commands;
mod editor;
mod failure;
#[cfg(unix)]
mod signals;

use std::process::ExitCode;

use clap::Parser;

// The system's allocator gives large buffers back after each batch, and faults them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Splits the rows of data files by a condition: match, no match, or error.
#[derive(Parser)]
#[command(name = "rowsplit", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
