//! One file for each command.

mod check;
mod completions;
mod edit;
mod explain;
mod filter;
mod functions;
mod project;
mod trial;

use crate::failure::Result;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one value in a process")]
pub enum Command {
    Filter(filter::Arguments),
    Project(project::Arguments),
    Check(check::Arguments),
    Explain(explain::Arguments),
    Edit(edit::Arguments),
    Functions(functions::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Filter(arguments) => filter::run(arguments),
            Self::Project(arguments) => project::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Edit(arguments) => edit::run(arguments),
            Self::Functions(arguments) => functions::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
