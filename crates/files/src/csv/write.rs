//! Values as CSV cells.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_buffer::NullBuffer;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{DataType, FieldRef};

use super::syntax::Syntax;
use crate::error::Cause;
use crate::json;

/// Appends a value's text.
type Spell<'a> = Box<dyn FnMut(usize, &mut Vec<u8>) -> Result<(), Cause> + 'a>;

/// Writes one column's cells.
pub struct CellWriter<'a> {
    syntax: Syntax,
    nulls: Option<NullBuffer>,
    spell: Spell<'a>,
    /// A number or a date has no delimiter or quote, unless those are unusual.
    may_need_quotes: bool,
    scratch: Vec<u8>,
    failure: Option<Cause>,
}

impl<'a> CellWriter<'a> {
    pub fn new(field: &'a FieldRef, array: &'a ArrayRef, syntax: Syntax) -> Result<Self, Cause> {
        fn copied<'a>(value: impl Fn(usize) -> &'a [u8] + 'a) -> Spell<'a> {
            Box::new(move |row, out| {
                out.extend_from_slice(value(row));
                Ok(())
            })
        }
        let spell: Spell = match array.data_type() {
            DataType::Utf8 => {
                let texts = array.as_string::<i32>();
                copied(|row| texts.value(row).as_bytes())
            }
            DataType::Utf8View => {
                let texts = array.as_string_view();
                copied(|row| texts.value(row).as_bytes())
            }
            DataType::Binary => copied(|row| array.as_binary::<i32>().value(row)),
            DataType::LargeBinary => copied(|row| array.as_binary::<i64>().value(row)),
            DataType::BinaryView => copied(|row| array.as_binary_view().value(row)),
            nested if nested.is_nested() => {
                let mut json = json::encoder(field, array)?;
                Box::new(move |row, out| {
                    json.encode(row, out);
                    Ok(())
                })
            }
            _ => {
                const OPTIONS: &FormatOptions = &FormatOptions::new().with_display_error(false);
                let (formatter, mut text) =
                    (ArrayFormatter::try_new(array, OPTIONS)?, String::new());
                Box::new(move |row, out| {
                    text.clear();
                    formatter.value(row).write(&mut text)?;
                    out.extend_from_slice(text.as_bytes());
                    Ok(())
                })
            }
        };
        let is_plain = array.data_type().is_numeric() || *array.data_type() == DataType::Date32;
        let may_need_quotes = !is_plain || !b",;\t|".contains(&syntax.delimiter);
        let nulls = array.logical_nulls();
        Ok(Self { syntax, nulls, spell, may_need_quotes, scratch: Vec::new(), failure: None })
    }

    /// One for each of a batch's columns.
    pub fn each(batch: &'a RecordBatch, syntax: Syntax) -> Result<Vec<Self>, Cause> {
        let columns = batch.schema_ref().fields().iter().zip(batch.columns());
        columns.map(|(field, array)| Self::new(field, array, syntax)).collect()
    }

    #[inline]
    pub fn write(&mut self, row: usize, out: &mut Vec<u8>) {
        if self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            return;
        }
        let start = out.len();
        if let Err(cause) = (self.spell)(row, out) {
            self.failure.get_or_insert(cause);
        }
        if self.may_need_quotes && needs_quotes(&out[start..], &self.syntax) {
            self.scratch.clear();
            self.scratch.extend(out.drain(start..));
            write_quoted(&self.scratch, &self.syntax, out);
        }
    }

    /// Fails if a value had no text, as a date past the calendar's range has none.
    pub fn finish(writers: Vec<Self>) -> Result<(), Cause> {
        writers.into_iter().find_map(|writer| writer.failure).map_or(Ok(()), Err)
    }
}

pub fn write_batch(batch: &RecordBatch, syntax: Syntax) -> Result<Vec<u8>, Cause> {
    let mut cells = CellWriter::each(batch, syntax)?;
    let mut out = Vec::with_capacity(batch.num_rows() * batch.num_columns() * 10);
    for row in 0..batch.num_rows() {
        let start = out.len();
        for cell in &mut cells {
            cell.write(row, &mut out);
            out.push(syntax.delimiter);
        }
        end_record(start, &syntax, b"\n", &mut out);
    }
    CellWriter::finish(cells)?;
    Ok(out)
}

/// Ends the record at `start`, whose every cell is followed by a delimiter.
#[inline]
pub fn end_record(start: usize, syntax: &Syntax, line_break: &[u8], out: &mut Vec<u8>) {
    out.truncate(start.max(out.len().saturating_sub(1)));
    // A blank line would be skipped.
    if out.len() == start {
        write_quoted(b"", syntax, out);
    }
    out.extend(line_break.iter().copied());
}

/// The names, with a delimiter between each two.
pub fn write_names<'a>(
    names: impl IntoIterator<Item = &'a str>,
    syntax: &Syntax,
    out: &mut Vec<u8>,
) {
    for (index, name) in names.into_iter().map(str::as_bytes).enumerate() {
        out.extend((index > 0).then_some(syntax.delimiter));
        match needs_quotes(name, syntax) {
            true => write_quoted(name, syntax, out),
            false => out.extend_from_slice(name),
        }
    }
}

#[inline]
fn needs_quotes(cell: &[u8], syntax: &Syntax) -> bool {
    let quote = syntax.quote.unwrap_or(b'\n');
    let is_special =
        |byte: u8| (byte == syntax.delimiter) | (byte == quote) | (byte == b'\n') | (byte == b'\r');
    // Quotes tell empty text from null, and keep spaces from being taken for padding.
    matches!(cell, [] | [b' ', ..] | [.., b' '])
        || cell.iter().fold(false, |found, &byte| found | is_special(byte))
}

fn write_quoted(cell: &[u8], syntax: &Syntax, out: &mut Vec<u8>) {
    let quote = syntax.quote.unwrap_or(b'"');
    let escape = syntax.escape.unwrap_or(quote);
    out.push(quote);
    let mut copied = 0;
    for at in memchr::memchr2_iter(quote, escape, cell) {
        out.extend_from_slice(&cell[copied..at]);
        out.push(escape);
        copied = at;
    }
    out.extend_from_slice(&cell[copied..]);
    out.push(quote);
}
