//! How a command fails, and the exit status of each way.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use rowsplit::Diagnostic;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// A data, row or I/O error.
    Data(String),
    /// Wrong usage.
    Usage(String),
    /// A condition that does not compile.
    Condition(Diagnostic),
    /// The reader of the only output has gone, as `head` does once it has enough.
    ClosedPipe,
}

impl Failure {
    /// Prints it, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Data(message) => (1, format!("error: {message}")),
            Self::Usage(message) => (2, format!("error: {message}")),
            Self::Condition(diagnostic) => (2, diagnostic.to_string()),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(message);
        ExitCode::from(status)
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

impl From<rowsplit::Error> for Failure {
    fn from(error: rowsplit::Error) -> Self {
        match error {
            rowsplit::Error::Condition(diagnostic) => Self::Condition(diagnostic),
            usage if usage.is_usage() => Self::Usage(usage.to_string()),
            other => Self::Data(other.to_string()),
        }
    }
}

impl From<rowsplit_files::Error> for Failure {
    fn from(error: rowsplit_files::Error) -> Self {
        match error {
            rowsplit_files::Error::Filter(error) => error.into(),
            rowsplit_files::Error::Usage(message) => Self::Usage(message),
            rowsplit_files::Error::ClosedPipe => Self::ClosedPipe,
            other => Self::Data(other.to_string()),
        }
    }
}

/// For writing to standard output, or to the terminal.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Data(error.to_string()),
        }
    }
}
