//! Writes every row of the inputs again, with some columns computed and others kept.

use std::path::Path;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::FieldRef;
use rowsplit::Options;

use crate::{Error, Inputs, Result, Run};

/// The columns of an output, and how to compute those that are new.
pub struct Rewrite<'a> {
    /// The output's columns, in order.
    pub columns: Vec<OutputColumn>,
    /// The input's columns that `compute` needs, by index.
    pub reads: Vec<usize>,
    /// From a batch of the columns in `reads`, and the number of its first row, gives one array for
    /// each computed column. A [`rowsplit::Error::Row`] is reported with its file and line.
    pub compute: &'a Compute<'a>,
    /// The declared types of kept columns, and the zone of their dates.
    pub options: &'a Options,
}

type Compute<'a> = dyn Fn(&RecordBatch, u64) -> rowsplit::Result<Vec<ArrayRef>> + Sync + 'a;

/// One column of an output.
#[derive(Clone, Debug)]
pub enum OutputColumn {
    /// The input's column at this index. From CSV to CSV, its cells keep their bytes.
    Kept(usize),
    /// The next of the computed arrays.
    Computed(FieldRef),
}

/// What a rewrite did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rewritten {
    /// The rows written.
    pub rows: u64,
    /// The lines that hold no row: blank ones, and titles above a header.
    pub skipped_lines: u64,
}

/// Writes the inputs' rows to `output`, where `-` is standard output. A row in error fails the run.
pub fn rewrite(_inputs: Inputs, _job: &Rewrite, _output: &Path, _run: &Run) -> Result<Rewritten> {
    Err(Error::Usage("no format can be read yet".to_owned()))
}
