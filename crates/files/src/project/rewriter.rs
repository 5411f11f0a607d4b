//! What a projection does with one chunk.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, BooleanArray, StringArray};
use arrow_buffer::BooleanBuffer;
use arrow_schema::{DataType, FieldRef};
use arrow_select::filter::filter;
use rowsplit::Projection;

use crate::chunk::{Body, Chunk, Columns, Fault, Purpose, exact_cast, faulty_rows, for_each_row};
use crate::convert::Converter;
use crate::csv::{CellWriter, Records, end_record};
use crate::error::{Cause, Locate};
use crate::output::{Encoder, Piece};
use crate::split::failed;
use crate::{Format, Result};

pub struct Rewriter<'a> {
    pub projection: &'a Projection,
    /// One for each of the output's fields.
    pub sources: Vec<Source>,
    pub fields: Vec<FieldRef>,
    /// The columns to decode, in ascending order.
    pub reads: Vec<usize>,
    /// Whether the output is a CSV in the input's own syntax.
    pub copies: bool,
    pub has_decimal_commas: bool,
    pub encoder: Encoder,
    pub errors: Option<Errors>,
}

pub enum Source {
    /// A CSV's cell, as it is written.
    Raw(usize),
    Kept(usize, Converter),
    Computed,
}

pub struct Errors {
    pub encoder: Encoder,
    /// The output's format, if it holds the records of a text.
    pub records_as: Option<Format>,
}

pub struct Rewritten {
    pub rows: usize,
    pub errors: usize,
    pub failed_casts: Vec<usize>,
    /// For the output, and then for the errors.
    pub pieces: Vec<Piece>,
}

impl Rewriter<'_> {
    pub fn rewrite(&self, chunk: &Chunk) -> Result<Rewritten> {
        let Columns { batch, mut faults } = chunk.read(&self.reads, None, Purpose::Output)?;
        let first_row = if self.projection.is_random() { (chunk.start)().row } else { 0 };
        let computation = self.projection.compute_at(&batch, first_row)?;
        let explained =
            computation.row_errors().take(if self.errors.is_some() { usize::MAX } else { 1 });
        faults.extend(explained.map(|error| Fault::thrown(&error, first_row)));

        let (mut computed, mut columns) = (computation.columns(), Vec::new());
        for source in &self.sources {
            columns.push(match source {
                Source::Raw(_) => None,
                Source::Computed => computed.next().cloned(),
                Source::Kept(index, converter) => {
                    let cells = batch.column(self.reads.partition_point(|it| it < index));
                    Some(converter.convert(cells, None, &mut faults)?)
                }
            });
        }
        if self.errors.is_none() {
            chunk.refuse(&faults).map_err(failed::with_help)?;
        }
        faults.sort_by_key(|fault| fault.row);
        faults.dedup_by_key(|fault| fault.row);
        let faulty = faulty_rows(&faults, chunk.rows());
        let sound = (!faults.is_empty()).then(|| !&faulty);

        let mut pieces = vec![match &chunk.body {
            Body::Csv(records) if self.copies => {
                self.encoder.text(self.splice(records, columns, sound.as_ref()))?
            }
            _ => {
                let sound = sound.map(|rows| BooleanArray::new(rows, None));
                let pick = |column: ArrayRef| {
                    sound.as_ref().map_or(Ok(column.clone()), |rows| filter(&column, rows))
                };
                let columns =
                    columns.into_iter().flatten().map(pick).collect::<Result<Vec<_>, _>>();
                self.encoder
                    .encode(&columns.in_file(&chunk.origin.name)?, chunk.rows() - faults.len())?
            }
        }];
        if let Some(errors) = self.errors.as_ref().filter(|_| !faults.is_empty()) {
            pieces.push(errors.piece(chunk, &faults, &faulty)?);
        }
        let failed_casts = computation.failed_casts(&faulty)?;
        Ok(Rewritten { rows: chunk.rows(), errors: faults.len(), failed_casts, pieces })
    }

    /// Records of raw cells and new ones, for the picked rows or else for all.
    fn splice(
        &self,
        records: &Records,
        mut columns: Vec<Option<ArrayRef>>,
        picks: Option<&BooleanBuffer>,
    ) -> Result<Vec<u8>, Cause> {
        for (field, column) in
            self.fields.iter().zip(&mut columns).filter(|_| self.has_decimal_commas)
        {
            *column = column.take().map(|column| with_decimal_commas(field, column)).transpose()?;
        }
        let syntax = records.syntax();
        let (mut parts, mut writers) = (Vec::<Option<Range<usize>>>::new(), Vec::new());
        for ((source, field), column) in self.sources.iter().zip(&self.fields).zip(&columns) {
            match (source, parts.last_mut(), column) {
                (Source::Raw(index), Some(Some(run)), _) if run.end == *index => run.end += 1,
                (Source::Raw(index), ..) => parts.push(Some(*index..index + 1)),
                (_, _, column) => {
                    writers.push(CellWriter::new(
                        field,
                        column.as_ref().ok_or("a column is missing")?,
                        syntax,
                    )?);
                    parts.push(None);
                }
            }
        }
        let mut out = Vec::with_capacity(records.bytes() + records.len() * writers.len() * 12);
        for_each_row(records.len(), picks, |row| {
            let (start, mut writers) = (out.len(), writers.iter_mut());
            for part in &parts {
                match part {
                    Some(run) => out.extend_from_slice(records.raw_cells(row, run.clone())),
                    None => writers.next().expect("one for each part").write(row, &mut out),
                }
                out.push(syntax.delimiter);
            }
            end_record(start, &syntax, records.line_break(row), &mut out);
        });
        CellWriter::finish(writers)?;
        Ok(out)
    }
}

impl Errors {
    fn piece(&self, chunk: &Chunk, faults: &[Fault], rows: &BooleanBuffer) -> Result<Piece> {
        let columns = match self.records_as {
            Some(format) => failed::columns(chunk, faults, format),
            None => {
                let all: Vec<_> = (0..chunk.schema.fields().len()).collect();
                let batch = chunk.read(&all, Some(rows), Purpose::Output)?.batch;
                [batch.columns(), &[failed::messages(faults)]].concat()
            }
        };
        self.encoder.encode(&columns, faults.len())
    }
}

/// Beside cells in which a point groups thousands, `1.500` would be read back as 1500.
fn with_decimal_commas(field: &FieldRef, column: ArrayRef) -> Result<ArrayRef, Cause> {
    if !column.data_type().is_numeric() && field.extension_type_name() != Some("arrow.json") {
        return Ok(column);
    }
    let texts = exact_cast(&column, &DataType::Utf8)?;
    let (offsets, bytes, nulls) = texts.as_string::<i32>().clone().into_parts();
    let mut bytes = bytes.to_vec();
    for ends in offsets.windows(2) {
        if let number @ [b'-' | b'0'..=b'9', ..] = &mut bytes[ends[0] as usize..ends[1] as usize] {
            number.iter_mut().filter(|byte| **byte == b'.').for_each(|byte| *byte = b',');
        }
    }
    Ok(Arc::new(StringArray::try_new(offsets, bytes.into(), nulls)?))
}
