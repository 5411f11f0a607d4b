//! The inputs of a run, as one table.

use std::path::PathBuf;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use rowsplit::{Dialect, Filter, Options};

use crate::{Error, Format, InputOptions, Result};

/// Files whose headers have been read, and agree.
pub struct Inputs {
    schema: SchemaRef,
    format: Format,
}

/// The first rows of the inputs.
#[derive(Debug)]
pub struct Sample {
    /// Batches with the inputs' schema.
    pub batches: Vec<RecordBatch>,
    /// The records that are left out because they cannot be read, such as those with too few cells.
    pub malformed: u64,
    /// Whether the inputs have no more rows.
    pub is_whole: bool,
}

impl Inputs {
    /// Opens files and folders. `-`, or no path at all, is standard input.
    pub fn open(_paths: &[PathBuf], _options: &InputOptions) -> Result<Self> {
        Err(Error::Usage("no format can be read yet".to_owned()))
    }

    /// The columns. Those of text files are [cells](rowsplit::cell_field).
    pub fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    /// The format of the files.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The size of the files, unless one is a stream.
    pub fn total_bytes(&self) -> Option<u64> {
        None
    }

    /// Compiles a condition against the schema, which it may widen: if the first JSON lines lack a
    /// key that the condition names, the rest are searched for it.
    pub fn compile(&mut self, condition: &str, options: &Options) -> Result<Filter> {
        Ok(Filter::with_options(condition, &self.schema, options)?)
    }

    /// Reads up to this many rows, as a condition in this dialect sees them.
    pub fn sample(self, _rows: usize, _dialect: Dialect) -> Result<Sample> {
        Err(Error::Usage("no format can be read yet".to_owned()))
    }
}
