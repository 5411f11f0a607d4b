//! `rowsplit completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Result;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(rowsplit completions bash)")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "rowsplit", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
