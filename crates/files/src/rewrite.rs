//! Writes every row of the inputs again, with some columns computed and others kept.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{FieldRef, Schema};
use rowsplit::Options;

use crate::chunk::{Body, Chunk, Columns, Fault, Purpose};
use crate::convert::{Converter, Types};
use crate::csv::{CellWriter, Records, end_record};
use crate::error::Cause;
use crate::input::Content;
use crate::output::{Encoder, Output, Piece, Target};
use crate::{Inputs, Result, Run, pipeline};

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
pub fn rewrite(mut inputs: Inputs, job: &Rewrite, path: &Path, run: &Run) -> Result<Rewritten> {
    let target = Target::all(&[path], &inputs)?.remove(0);
    let output = Output::new(target, path, run.output_format, inputs.format())?;
    let copies = output.can_copy(&inputs) && matches!(inputs.content, Content::Csv { .. });
    let planned = inputs.schema().clone();
    let types = Types::find(&mut inputs, &[output.format], job.options, run)?;
    let schema = inputs.schema().clone();
    let own_columns = schema.fields().len() - inputs.partition_keys.len();
    // Keys that JSON Lines has gained since then come before the columns of folders.
    let gained = schema.fields().len() - planned.fields().len();
    let moved = |index| if index < own_columns - gained { index } else { index + gained };

    let plan = |column: &OutputColumn| match *column {
        OutputColumn::Computed(ref field) => Ok((Source::Computed, field.clone())),
        OutputColumn::Kept(index) if copies && index < own_columns => {
            Ok((Source::Raw(index), schema.fields()[index].clone()))
        }
        OutputColumn::Kept(index) => {
            let converter =
                Converter::new(&inputs, moved(index), output.format, &types, job.options)?;
            let field = converter.field.clone();
            Ok((Source::Kept(moved(index), converter), field))
        }
    };
    let (sources, fields): (Vec<_>, Vec<_>) =
        job.columns.iter().map(plan).collect::<Result<_>>()?;
    let kept = sources.iter().filter_map(|source| match source {
        Source::Kept(index, _) => Some(*index),
        _ => None,
    });
    let reads = job.reads.iter().copied().map(moved).chain(kept).collect();
    let pace = Output::pace(&[&output], &inputs, true);

    run.unfinished.commit_after(|| {
        let (encoder, mut writer) = if copies {
            let names: Vec<_> = fields.iter().map(|field| field.name().as_str()).collect();
            output.copying(Arc::new(Schema::empty()), Some(&names), &inputs, run)?
        } else {
            output.encoding(Arc::new(Schema::new(fields.clone())), &inputs, run)?
        };
        let rewriter = Rewriter { job, sources, fields, reads, copies, encoder };
        let mut rows = 0;
        let deliver = |(count, piece)| {
            rows += count as u64;
            writer.write(piece)
        };
        let work = |chunk: &Chunk| Ok((chunk.rows(), rewriter.rewrite(chunk)?));
        let blank_lines =
            pipeline::run(inputs.reader(pace, job.options.dialect), run, work, deliver)?;
        writer.finish()?;
        Ok(Rewritten { rows, skipped_lines: inputs.title_lines + blank_lines })
    })
}

struct Rewriter<'a> {
    job: &'a Rewrite<'a>,
    /// One for each of the output's fields.
    sources: Vec<Source>,
    fields: Vec<FieldRef>,
    /// The job's columns, and then the kept ones that are decoded.
    reads: Vec<usize>,
    copies: bool,
    encoder: Encoder,
}

enum Source {
    /// A CSV's cell, as it is written.
    Raw(usize),
    Kept(usize, Converter),
    Computed,
}

impl Rewriter<'_> {
    fn rewrite(&self, chunk: &Chunk) -> Result<Piece> {
        let mut distinct = self.reads.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let Columns { batch, mut faults } = chunk.read(&distinct, None, Purpose::Output)?;
        let places: Vec<_> =
            self.reads.iter().map(|index| distinct.partition_point(|it| it < index)).collect();
        let (read, kept) = places.split_at(self.job.reads.len());

        let first_row = (chunk.start)().row;
        let read = batch.project(read).map_err(rowsplit::Error::from)?;
        let mut computed = match (self.job.compute)(&read, first_row) {
            Err(rowsplit::Error::Row(error)) => {
                faults.push(Fault::thrown(&error, first_row));
                Vec::new()
            }
            computed => computed?,
        }
        .into_iter();
        let (mut kept, mut columns) = (kept.iter().map(|place| batch.column(*place)), Vec::new());
        for source in &self.sources {
            columns.push(match source {
                Source::Raw(_) => None,
                Source::Computed => computed.next(),
                Source::Kept(_, converter) => kept
                    .next()
                    .map(|cells| converter.convert(cells, None, &mut faults))
                    .transpose()?,
            });
        }
        chunk.refuse(&faults)?;
        match &chunk.body {
            Body::Csv(records) if self.copies => self.encoder.text(self.splice(records, &columns)),
            _ => self
                .encoder
                .encode(&columns.into_iter().flatten().collect::<Vec<_>>(), chunk.rows()),
        }
    }

    /// Records of raw cells and new ones.
    fn splice(&self, records: &Records, columns: &[Option<ArrayRef>]) -> Result<Vec<u8>, Cause> {
        let syntax = records.syntax();
        let (mut parts, mut writers) = (Vec::<Option<Range<usize>>>::new(), Vec::new());
        for ((source, field), column) in self.sources.iter().zip(&self.fields).zip(columns) {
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
        for row in 0..records.len() {
            let (start, mut writers) = (out.len(), writers.iter_mut());
            for part in &parts {
                match part {
                    Some(run) => out.extend_from_slice(records.raw_cells(row, run.clone())),
                    None => writers.next().expect("one for each part").write(row, &mut out),
                }
                out.push(syntax.delimiter);
            }
            end_record(start, &syntax, records.line_break(row), &mut out);
        }
        CellWriter::finish(writers)?;
        Ok(out)
    }
}
