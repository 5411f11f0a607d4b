//! One file for each command.

mod completions;
mod filter;

use crate::failure::Result;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one value in a process")]
pub enum Command {
    Filter(filter::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Filter(arguments) => filter::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
