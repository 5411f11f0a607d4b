//! What a split does with one chunk.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_buffer::BooleanBuffer;
use arrow_schema::{DataType, Field, Schema};
use rowsplit::Filter;

use super::verdict::Verdict;
use super::{Counts, Outcome, failed};
use crate::chunk::{Body, Chunk, Columns, Purpose, among, faulty_rows};
use crate::convert::{Converter, Types, convert_all};
use crate::csv::CellWriter;
use crate::error::{Locate, guarded};
use crate::input::{Content, Pace};
use crate::json::MemberWriter;
use crate::output::{Encoder, Output, Piece, Writer};
use crate::{Format, Inputs, Result, Run};

pub struct Router<'a> {
    filter: &'a Filter,
    /// The columns that the condition reads.
    reads: Vec<usize>,
    sides: Vec<Side>,
}

struct Side {
    outcome: Outcome,
    route: Route,
    has_messages: bool,
    encoder: Encoder,
}

enum Route {
    /// The inputs' own records or pages.
    Copy,
    /// Their values, in another format.
    Convert(Vec<Converter>),
    /// The fixed columns for the errors of a text.
    Failed(Format),
}

pub struct Routed {
    pub counts: Counts,
    /// One for each output.
    pub pieces: Vec<Piece>,
}

impl<'a> Router<'a> {
    /// Opens the outputs.
    pub fn new(
        inputs: &mut Inputs,
        filter: &'a Filter,
        outputs: Vec<(Outcome, Output)>,
        run: &Run,
    ) -> Result<(Self, Vec<Writer>, Pace)> {
        let (options, is_text) = (filter.options(), inputs.content.is_text());
        let has_fixed_columns = |outcome| outcome == Outcome::Error && is_text;
        let has_messages = |outcome| match outcome {
            Outcome::Matched => false,
            Outcome::Unmatched => options.gives_reasons(),
            Outcome::Error => !is_text,
        };
        // Copied pages would leave such a column as text.
        let has_typed_keys = matches!(inputs.content, Content::Parquet { .. })
            && inputs.partition_keys.iter().any(|key| options.column_types.contains_key(key));
        let is_copied =
            |output: &Output, inputs: &Inputs| output.can_copy(inputs) && !has_typed_keys;
        let converted = outputs
            .iter()
            .filter(|(it, output)| !has_fixed_columns(*it) && !is_copied(output, inputs));
        let converted: Vec<Format> = converted.map(|(_, output)| output.format).collect();
        let types = Types::find(inputs, &converted, options, run)?;
        let all: Vec<&Output> = outputs.iter().map(|(_, output)| output).collect();
        let decodes = !all.iter().any(|output| is_copied(output, inputs));
        let pace = Output::pace(&all, inputs, decodes);

        let name = options.message_column();
        if outputs.iter().any(|(outcome, _)| has_messages(*outcome)) {
            if inputs.schema().fields().find(name).is_some() {
                return Err(failed::name_clash(name));
            }
            inputs.change_keys(|keys| keys.reserved = Some(name.to_owned()));
        }

        let (mut sides, mut writers) = (Vec::new(), Vec::new());
        let schema = inputs.schema();
        for (outcome, output) in outputs {
            let has_messages = has_messages(outcome);
            let text = |name: &str| Arc::new(Field::new(name, DataType::Utf8, true));
            let message = has_messages.then(|| text(name));
            let (route, (encoder, writer)) = if has_fixed_columns(outcome) {
                let fixed = failed::schema(name, output.format);
                (Route::Failed(output.format), output.encoding(fixed, inputs, run)?)
            } else if is_copied(&output, inputs) {
                let extras: Vec<_> =
                    inputs.partition_keys.iter().map(|key| text(key)).chain(message).collect();
                (Route::Copy, output.copying(Arc::new(Schema::new(extras)), None, inputs, run)?)
            } else {
                let converter =
                    |index| Converter::new(inputs, index, output.format, &types, options);
                let converters =
                    (0..schema.fields().len()).map(converter).collect::<Result<Vec<_>>>()?;
                let fields: Vec<_> =
                    converters.iter().map(|it| it.field.clone()).chain(message).collect();
                let written = Schema::new(fields).with_metadata(schema.metadata().clone());
                (Route::Convert(converters), output.encoding(Arc::new(written), inputs, run)?)
            };
            sides.push(Side { outcome, route, has_messages, encoder });
            writers.push(writer);
        }
        let used = filter.fields_used();
        let is_read =
            |index: &usize| used.iter().any(|it| it.path[0] == *schema.field(*index).name());
        let reads = (0..schema.fields().len()).filter(is_read).collect();
        Ok((Self { filter, reads, sides }, writers, pace))
    }

    pub fn route(&self, chunk: &Chunk) -> Result<Routed> {
        if !self.writes(Outcome::Unmatched) && !chunk.may_match(self.filter, &self.reads) {
            let counts = Counts { unmatched: chunk.rows() as u64, ..Counts::default() };
            return Ok(Routed { counts, pieces: Vec::new() });
        }
        let explained = if self.writes(Outcome::Error) { usize::MAX } else { 1 };
        let mut verdict = Verdict::reach(self.filter, chunk, &self.reads, explained)?;
        let converted = self.convert(chunk, &mut verdict)?;
        if !self.writes(Outcome::Error) {
            chunk.refuse(&verdict.faults).map_err(failed::with_help)?;
        }
        let mut pages = self.copy_pages(chunk, &verdict)?.into_iter();
        let mut pieces = Vec::with_capacity(self.sides.len());
        for (side, converted) in self.sides.iter().zip(converted) {
            let (picks, encoder) = (verdict.rows(side.outcome), &side.encoder);
            let rows = picks.count_set_bits();
            let pages = if matches!(side.route, Route::Copy) { pages.next() } else { None };
            if rows == 0 {
                pieces.push(Piece::Nothing);
                continue;
            }
            let messages = side.has_messages.then(|| verdict.messages(side.outcome)).transpose()?;
            pieces.push(match &side.route {
                Route::Failed(format) => {
                    encoder.encode(&failed::columns(chunk, &verdict.faults, *format), rows)?
                }
                Route::Convert(_) => {
                    encoder.encode(&[converted, messages.into_iter().collect()].concat(), rows)?
                }
                Route::Copy => {
                    let keys = (0..chunk.origin.partition.len())
                        .map(|key| chunk.partition_column(key, rows));
                    let extras: Vec<_> = keys.chain(messages).collect();
                    copy(chunk, picks, &extras, pages, encoder)?
                }
            });
        }
        Ok(Routed { counts: verdict.counts(chunk), pieces })
    }

    fn writes(&self, outcome: Outcome) -> bool {
        self.sides.iter().any(|side| side.outcome == outcome)
    }

    /// Each converted side's columns. A row that cannot be converted becomes an error.
    fn convert(&self, chunk: &Chunk, verdict: &mut Verdict) -> Result<Vec<Vec<ArrayRef>>> {
        let is_converted = |side: &&Side| matches!(side.route, Route::Convert(_));
        let picks: Vec<_> = self
            .sides
            .iter()
            .filter(is_converted)
            .map(|it| verdict.rows(it.outcome).clone())
            .collect();
        let mut columns = vec![Vec::new(); self.sides.len()];
        let wanted = picks.iter().cloned().reduce(|all, picks| &all | &picks);
        let Some(wanted) = wanted.filter(BooleanBuffer::has_true) else { return Ok(columns) };

        let name = &chunk.origin.name;
        let all: Vec<usize> = (0..chunk.schema.fields().len()).collect();
        let Columns { batch, mut faults } = chunk.read(&all, Some(&wanted), Purpose::Output)?;
        let within = picks
            .iter()
            .map(|it| among(it, &wanted))
            .collect::<Result<Vec<_>, _>>()
            .in_file(name)?;
        let parts =
            rowsplit::partition(&batch, &within.iter().collect::<Vec<_>>()).in_file(name)?;
        let converted =
            self.sides.iter().zip(&mut columns).filter_map(|(side, columns)| match &side.route {
                Route::Convert(converters) => Some((converters, columns)),
                _ => None,
            });
        for ((converters, columns), (part, picks)) in converted.zip(parts.iter().zip(&picks)) {
            *columns = convert_all(converters, part, Some(picks), &mut faults)?;
            if !faults.is_empty() {
                let sound = among(&!&faulty_rows(&faults, chunk.rows()), picks).in_file(name)?;
                let sound = arrow_array::BooleanArray::new(sound, None);
                for column in columns {
                    *column = arrow_select::filter::filter(column, &sound).in_file(name)?;
                }
            }
        }
        verdict.add_faults(faults);
        Ok(columns)
    }

    /// The columns of each side that copies a Parquet file's pages.
    fn copy_pages(
        &self,
        chunk: &Chunk,
        verdict: &Verdict,
    ) -> Result<Vec<Vec<crate::parquet::Column>>> {
        let Body::Parquet(group) = &chunk.body else { return Ok(Vec::new()) };
        let copied = self.sides.iter().filter(|side| matches!(side.route, Route::Copy));
        let picks: Vec<_> = copied.map(|side| verdict.rows(side.outcome)).collect();
        guarded(|| group.copy(&picks)).in_file(&chunk.origin.name)
    }
}

fn copy(
    chunk: &Chunk,
    picks: &BooleanBuffer,
    extras: &[ArrayRef],
    pages: Option<Vec<crate::parquet::Column>>,
    encoder: &Encoder,
) -> Result<Piece> {
    let rows = picks.count_set_bits();
    match &chunk.body {
        Body::Csv(records) => {
            let extras = encoder.batch(extras, rows)?;
            let cells = CellWriter::each(&extras, records.syntax());
            encoder.text(cells.map(|mut cells| records.copy(picks, &mut cells)))
        }
        Body::Json(lines) => {
            let extras = encoder.batch(extras, rows)?;
            encoder.text(
                MemberWriter::each(&extras).map(|mut members| lines.copy(picks, &mut members)),
            )
        }
        _ => {
            let mut columns = pages.unwrap_or_default();
            if let Piece::RowGroup(extras) = encoder.encode(extras, rows)? {
                columns.extend(extras);
            }
            Ok(Piece::RowGroup(columns))
        }
    }
}
