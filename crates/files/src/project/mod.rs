//! Writes the inputs' rows again, with some columns computed and others kept.

mod rewriter;

use std::path::Path;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Schema};
use rowsplit::{Keep, Options, Projection};

use self::rewriter::{Errors, Rewriter, Source};
use crate::convert::{Converter, Types};
use crate::input::Content;
use crate::output::{Output, Target, Writer};
use crate::split::failed;
use crate::{DecimalMark, Error, Format, Inputs, Result, Run, pipeline};

/// A projection, and where its rows go. `-` is standard output.
pub struct ProjectJob<'a> {
    /// Which columns to project.
    pub predicate: &'a str,
    /// What to apply to each.
    pub expression: &'a str,
    /// Which of the inputs' columns stay.
    pub keep: Keep,
    /// What it is compiled with.
    pub options: &'a Options,
    /// For the projected rows.
    pub output: &'a Path,
    /// For the rows that throw or cannot be read. Without it, the first one fails the run.
    pub errors: Option<&'a Path>,
    /// Told the projection before any row is written. The inputs' types may decide what that is.
    pub compiled: &'a dyn Fn(&Projection),
}

/// What a projection did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProjectCounts {
    /// The rows read, with those in error.
    pub rows: u64,
    /// The rows that threw or cannot be read.
    pub errors: u64,
    /// The lines that hold no row: blank ones, and titles above a header.
    pub skipped_lines: u64,
    /// Each matched column, with how many of its values a cast made null.
    pub failed_casts: Vec<(String, u64)>,
}

/// Projects the inputs. From CSV to CSV, the cells that are not computed keep their bytes.
pub fn project(mut inputs: Inputs, job: &ProjectJob, run: &Run) -> Result<ProjectCounts> {
    let paths: Vec<_> = [job.output].into_iter().chain(job.errors).collect();
    let mut targets = Target::all(&paths, &inputs)?;
    let output = Output::new(targets.remove(0), job.output, run.output_format, inputs.format())?;
    let errors = job.errors.zip(targets.pop()).map(|(path, target)| {
        Output::new(target, path, Format::of_path(path).or(run.output_format), inputs.format())
    });
    let errors = errors.transpose()?;

    // The predicate sees the types, so they are needed whatever the output is.
    inputs.add_keys(job.options.column_types.keys());
    let types = Types::find(&mut inputs, &[Format::Parquet], job.options, run)?;
    let compile =
        if output.format.is_text() { Projection::for_text_file } else { Projection::with_options };
    let options = types.declared_in(job.options.clone(), &inputs);
    let projection = compile(job.predicate, job.expression, inputs.schema(), job.keep, &options)?;
    (job.compiled)(&projection);
    if projection.schema().fields().is_empty() {
        return Err(Error::Usage("the output would have no column".to_owned()));
    }

    let copies = output.can_copy(&inputs) && matches!(inputs.content, Content::Csv { .. });
    let own_columns = inputs.schema().fields().len() - inputs.partition_keys.len();
    let plan = |(origin, field): (Option<usize>, &FieldRef)| match origin {
        None => Ok((Source::Computed, computed_field(field, &inputs, output.format))),
        Some(index) if copies && index < own_columns => Ok((Source::Raw(index), field.clone())),
        Some(index) => {
            let converter = Converter::new(&inputs, index, output.format, &types, job.options)?;
            let field = Arc::new(Field::clone(&converter.field).with_name(field.name()));
            Ok((Source::Kept(index, converter), field))
        }
    };
    let columns = projection.origins().into_iter().zip(projection.schema().fields());
    let (sources, fields): (Vec<_>, Vec<_>) = columns.map(plan).collect::<Result<_>>()?;
    let reads = reads(&projection, &sources, inputs.schema());
    let pace =
        Output::pace(&[&output].into_iter().chain(&errors).collect::<Vec<_>>(), &inputs, true);

    run.unfinished.commit_after(|| {
        let (encoder, writer) = if copies {
            let names: Vec<_> = fields.iter().map(|field| field.name().as_str()).collect();
            output.copying(Arc::new(Schema::empty()), Some(&names), &inputs, run)?
        } else {
            output.encoding(Arc::new(Schema::new(fields.clone())), &inputs, run)?
        };
        let errors = errors.map(|output| open_errors(output, &inputs, job.options, run));
        let (errors, error_writer) = errors.transpose()?.unzip();
        let mut writers: Vec<_> = [writer].into_iter().chain(error_writer).collect();
        let has_decimal_commas = inputs.options().decimal_mark == Some(DecimalMark::Comma);
        let rewriter = Rewriter {
            projection: &projection,
            sources,
            fields,
            reads,
            copies,
            has_decimal_commas,
            encoder,
            errors,
        };

        let failed_casts =
            projection.matched_columns().iter().map(|name| (name.clone(), 0)).collect();
        let mut counts = ProjectCounts { failed_casts, ..ProjectCounts::default() };
        let deliver = |done: rewriter::Rewritten| {
            counts.rows += done.rows as u64;
            counts.errors += done.errors as u64;
            counts
                .failed_casts
                .iter_mut()
                .zip(done.failed_casts)
                .for_each(|((_, total), more)| *total += more as u64);
            writers.iter_mut().zip(done.pieces).try_for_each(|(writer, piece)| writer.write(piece))
        };
        let reader = inputs.reader(pace, job.options.dialect);
        let blank_lines = pipeline::run(reader, run, |chunk| rewriter.rewrite(chunk), deliver)?;
        writers.into_iter().try_for_each(Writer::finish)?;
        Ok(ProjectCounts { skipped_lines: inputs.title_lines + blank_lines, ..counts })
    })
}

/// Cells are views, but more readers know plain text.
fn computed_field(field: &FieldRef, inputs: &Inputs, output: Format) -> FieldRef {
    match *field.data_type() == DataType::Utf8View && inputs.content.is_text() && !output.is_text()
    {
        true => Arc::new(Field::clone(field).with_data_type(DataType::Utf8)),
        false => field.clone(),
    }
}

/// The columns to decode, in ascending order.
fn reads(projection: &Projection, sources: &[Source], schema: &Schema) -> Vec<usize> {
    let computes = sources.iter().any(|it| matches!(it, Source::Computed));
    let used = projection.fields_used().iter().filter(|_| computes);
    let kept = sources
        .iter()
        .filter_map(|it| if let Source::Kept(index, _) = it { Some(*index) } else { None });
    let mut reads: Vec<_> =
        used.filter_map(|path| schema.index_of(&path[0]).ok()).chain(kept).collect();
    reads.sort_unstable();
    reads.dedup();
    reads
}

/// The errors have the same columns as those of a split.
fn open_errors(
    output: Output,
    inputs: &Inputs,
    options: &Options,
    run: &Run,
) -> Result<(Errors, Writer)> {
    let (name, format, fields) =
        (options.message_column(), output.format, inputs.schema().fields());
    let schema = match inputs.content.is_text() {
        true => failed::schema(name, format),
        false if fields.find(name).is_some() => return Err(failed::name_clash(name)),
        false => {
            let message = Arc::new(Field::new(name, DataType::Utf8, true));
            Arc::new(Schema::new(fields.iter().cloned().chain([message]).collect::<Vec<_>>()))
        }
    };
    let (encoder, writer) = output.encoding(schema, inputs, run)?;
    Ok((Errors { encoder, records_as: inputs.content.is_text().then_some(format) }, writer))
}
