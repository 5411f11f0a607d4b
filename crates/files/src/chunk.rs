//! A run of rows from one input: what a thread works on.

use std::iter::repeat_n;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, RecordBatch, RecordBatchOptions, StringViewArray, new_null_array,
};
use arrow_buffer::{BooleanBuffer, BooleanBufferBuilder};
use arrow_schema::{DataType, Schema, SchemaRef};
use rowsplit::{ColumnRange, Filter, RowError};

use crate::error::{Cause, Locate, guarded};
use crate::input::Origin;
use crate::{Error, Result, csv, json, parquet};

pub enum Body {
    Csv(csv::Records),
    Json(json::Lines),
    Parquet(parquet::RowGroup),
    Arrow(RecordBatch),
}

pub struct Chunk<'a> {
    pub body: Body,
    pub origin: Arc<Origin>,
    /// The files' own columns, and then those of their folders.
    pub schema: &'a SchemaRef,
    /// Waits until the chunks before this one are counted.
    pub start: &'a dyn Fn() -> Position,
}

/// A place in the inputs. Each number counts what lies before it.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub row: u64,
    pub row_in_file: u64,
    /// From the line after the header.
    pub line: u64,
}

/// Why one row is in error.
#[derive(Clone)]
pub struct Fault {
    /// Within its chunk.
    pub row: usize,
    pub column: Option<String>,
    pub message: String,
}

impl Fault {
    /// `first_row` is the number that the chunk's first row was given.
    pub fn thrown(error: &RowError, first_row: u64) -> Self {
        let fields: Vec<_> = error.values.iter().map(|(field, _)| field.as_str()).collect();
        let column = (!fields.is_empty()).then(|| fields.join(", "));
        Self { row: (error.row - first_row) as usize, column, message: error.description() }
    }
}

/// Some columns of a chunk. A row that has a fault has nulls in place of what cannot be read.
pub struct Columns {
    pub batch: RecordBatch,
    pub faults: Vec<Fault>,
}

/// What columns are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// They may come in whichever layout is quickest.
    Condition,
    /// They have the schema's types.
    Output,
}

impl Body {
    pub fn rows(&self) -> usize {
        match self {
            Self::Csv(records) => records.len(),
            Self::Json(lines) => lines.len(),
            Self::Parquet(group) => group.rows(),
            Self::Arrow(batch) => batch.num_rows(),
        }
    }

    /// The line breaks in a text.
    pub fn lines(&self) -> usize {
        match self {
            Self::Csv(records) => records.lines(),
            Self::Json(lines) => lines.lines(),
            _ => 0,
        }
    }

    pub fn blank_lines(&self) -> usize {
        match self {
            Self::Csv(records) => records.blank_lines(),
            Self::Json(lines) => lines.lines() - lines.len(),
            _ => 0,
        }
    }
}

impl Chunk<'_> {
    pub fn rows(&self) -> usize {
        self.body.rows()
    }

    /// The columns at these indices, for the picked rows or else for all.
    pub fn read(
        &self,
        indices: &[usize],
        picks: Option<&BooleanBuffer>,
        purpose: Purpose,
    ) -> Result<Columns> {
        guarded(|| self.decode(indices, picks, purpose)).in_file(&self.origin.name)
    }

    /// False only if statistics show that no row matches or throws.
    pub fn may_match(&self, filter: &Filter, reads: &[usize]) -> bool {
        let Body::Parquet(group) = &self.body else { return true };
        let range = |&index: &usize| match index.checked_sub(self.own_columns()) {
            None => group.range(index),
            Some(key) => Some(ColumnRange {
                column: self.schema.field(index).name().clone(),
                bounds: self.partition_column(key, 2),
                has_nulls: self.origin.partition[key].is_none(),
                has_nans: false,
            }),
        };
        filter.may_match(&reads.iter().filter_map(range).collect::<Vec<_>>())
    }

    /// How many of the schema's columns are in the file itself.
    pub fn own_columns(&self) -> usize {
        self.schema.fields().len() - self.origin.partition.len()
    }

    pub fn partition_column(&self, key: usize, rows: usize) -> ArrayRef {
        match &self.origin.partition[key] {
            Some(value) => Arc::new(StringViewArray::from_iter_values(repeat_n(value, rows))),
            None => new_null_array(&DataType::Utf8View, rows),
        }
    }

    /// A text file's record as it is written, and the number of its first line.
    pub fn record(&self, row: usize, start: Position) -> Option<(&[u8], u64)> {
        let (record, line) = match &self.body {
            Body::Csv(records) => (records.content(row), records.line(row)),
            Body::Json(lines) => (lines.content(row), lines.line(row)),
            _ => return None,
        };
        Some((record, self.origin.line_number(start) + line as u64))
    }

    /// The fault with its file, and its line or row.
    pub fn describe(&self, fault: &Fault) -> String {
        let (name, start) = (&self.origin.name, (self.start)());
        let place = match self.record(fault.row, start) {
            Some((_, line)) => format!("line {line}"),
            None => format!("row {}", start.row_in_file + fault.row as u64 + 1),
        };
        format!("{name}, {place}: {}", fault.message)
    }

    /// Fails on the earliest of these faults, if there is one.
    pub fn refuse(&self, faults: &[Fault]) -> Result<()> {
        let first = faults.iter().min_by_key(|fault| fault.row);
        first.map_or(Ok(()), |fault| Err(Error::Data(self.describe(fault))))
    }

    fn decode(
        &self,
        indices: &[usize],
        picks: Option<&BooleanBuffer>,
        purpose: Purpose,
    ) -> Result<Columns, Cause> {
        let picks = picks.filter(|picks| picks.has_false());
        let rows = picks.map_or(self.rows(), BooleanBuffer::count_set_bits);
        let own: Vec<usize> =
            indices.iter().copied().filter(|it| *it < self.own_columns()).collect();
        let mut faults = Vec::new();
        let arrays = match &self.body {
            Body::Csv(records) => records.columns(&own, self.schema, picks, &mut faults),
            Body::Json(lines) => lines.columns(&own, picks, purpose, &mut faults),
            Body::Parquet(group) => group.columns(&own, picks, purpose)?,
            Body::Arrow(batch) => match picks {
                Some(picks) => rowsplit::partition(&batch.project(&own)?, &[picks])?.remove(0),
                None => batch.project(&own)?,
            }
            .columns()
            .to_vec(),
        };
        let mut arrays = arrays.into_iter();
        let (mut fields, mut columns) = (Vec::new(), Vec::new());
        for &index in indices {
            let mut field = self.schema.fields()[index].clone();
            let mut array = match index.checked_sub(self.own_columns()) {
                Some(key) => self.partition_column(key, rows),
                None => arrays.next().ok_or("a column is missing")?,
            };
            if array.data_type() != field.data_type() {
                if purpose == Purpose::Condition {
                    field = Arc::new((*field).clone().with_data_type(array.data_type().clone()));
                } else {
                    array = exact_cast(&array, field.data_type())?;
                }
            }
            fields.push(field);
            columns.push(array);
        }
        Ok(Columns { batch: batch_of(Arc::new(Schema::new(fields)), columns, rows)?, faults })
    }
}

/// A cast that fails where the usual one would give null.
pub fn exact_cast(array: &ArrayRef, to: &DataType) -> Result<ArrayRef, Cause> {
    let options = arrow_cast::CastOptions { safe: false, ..Default::default() };
    Ok(arrow_cast::cast_with_options(array, to, &options)?)
}

/// A batch that may have no columns.
pub fn batch_of(
    schema: SchemaRef,
    columns: Vec<ArrayRef>,
    rows: usize,
) -> Result<RecordBatch, Cause> {
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    Ok(RecordBatch::try_new_with_options(schema, columns, &options)?)
}

/// A bitmap of `rows` rows, in which those of the faults are set.
pub fn faulty_rows(faults: &[Fault], rows: usize) -> BooleanBuffer {
    let mut bits = BooleanBufferBuilder::new(rows);
    bits.append_n(rows, false);
    faults.iter().for_each(|fault| bits.set_bit(fault.row, true));
    bits.build()
}

/// The bits of `rows` at the picked places only.
pub fn among(rows: &BooleanBuffer, picks: &BooleanBuffer) -> Result<BooleanBuffer, Cause> {
    use arrow_array::cast::AsArray;
    let [rows, picks] = [rows, picks].map(|bits| BooleanArray::new(bits.clone(), None));
    Ok(arrow_select::filter::filter(&rows, &picks)?.as_boolean().values().clone())
}

/// Calls `visit` with each picked row, or else with each of `rows`.
#[inline(always)]
pub fn for_each_row(rows: usize, picks: Option<&BooleanBuffer>, visit: impl FnMut(usize)) {
    match picks {
        Some(picks) => picks.set_indices().for_each(visit),
        None => (0..rows).for_each(visit),
    }
}
