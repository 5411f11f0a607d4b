//! Sends each row of the inputs to the output of its outcome.

use std::path::{Path, PathBuf};

use rowsplit::Filter;

use crate::{Error, Inputs, Result, Run};

/// Where the rows of each outcome go, if anywhere. `-` is standard output.
#[derive(Clone, Debug, Default)]
pub struct Destinations {
    /// For the rows on which the condition is true.
    pub matched: Option<PathBuf>,
    /// For the rows on which it is false.
    pub unmatched: Option<PathBuf>,
    /// For the rows that throw or cannot be read. Without it, the first one fails the run.
    pub errors: Option<PathBuf>,
}

/// What a split did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The rows on which the condition is true.
    pub matched: u64,
    /// The rows on which it is false.
    pub unmatched: u64,
    /// The rows that threw or cannot be read.
    pub errors: u64,
    /// The lines that hold no row: blank ones, and titles above a header.
    pub skipped_lines: u64,
    /// The first row in error, with its place.
    pub first_error: Option<String>,
}

impl Counts {
    /// The rows of all three outcomes.
    pub fn rows(&self) -> u64 {
        self.matched + self.unmatched + self.errors
    }
}

/// One more output, whose text is made from the counts.
pub type Report<'a> = (&'a Path, &'a dyn Fn(&Counts) -> String);

/// Splits the inputs by a filter that was [compiled](Inputs::compile) against them.
pub fn split(
    _inputs: Inputs,
    _filter: &Filter,
    _destinations: &Destinations,
    _report: Option<Report>,
    _run: &Run,
) -> Result<Counts> {
    Err(Error::Usage("no format can be read yet".to_owned()))
}
