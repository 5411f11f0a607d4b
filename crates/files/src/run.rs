//! The settings of a run.

use std::num::NonZeroUsize;

use std::thread;

use crate::{Format, Unfinished};

/// How a run works and writes.
#[derive(Default)]
pub struct Run<'a> {
    /// How many threads work at once. One for each core if unset.
    pub threads: Option<NonZeroUsize>,
    /// The format of the outputs, whatever their extensions.
    pub output_format: Option<Format>,
    /// Whether undeclared CSV columns get the type of their cells in other formats.
    pub infer_types: bool,
    /// Told how many bytes of the inputs are done.
    pub progress: Option<&'a (dyn Fn(u64) + Sync)>,
    /// Holds the outputs until all of them are complete.
    pub unfinished: Unfinished,
}

impl Run<'_> {
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}
