//! The errors file of a text input. Its columns are fixed, since a record may not fit the header.

use std::fmt::Write;
use std::iter::repeat_n;
use std::sync::Arc;

use arrow_array::{ArrayRef, BinaryArray, Int64Array, StringArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use crate::chunk::{Chunk, Fault};
use crate::{Error, Format};

pub fn schema(message_column: &str, format: Format) -> SchemaRef {
    // Only CSV can hold a record that is not UTF-8 as it is, and still show the others as text.
    let record = if format.is_delimited() { DataType::Binary } else { DataType::Utf8 };
    Arc::new(Schema::new(vec![
        Field::new("file", DataType::Utf8, false),
        Field::new("line", DataType::Int64, false),
        Field::new("column", DataType::Utf8, true),
        Field::new(message_column, DataType::Utf8, false),
        Field::new("record", record, false),
    ]))
}

pub fn columns(chunk: &Chunk, faults: &[Fault], format: Format) -> Vec<ArrayRef> {
    let start = (chunk.start)();
    let records: Vec<_> =
        faults.iter().filter_map(|fault| chunk.record(fault.row, start)).collect();
    let texts = records.iter().map(|(record, _)| *record);
    vec![
        Arc::new(StringArray::from_iter_values(repeat_n(&chunk.origin.name, faults.len()))),
        Arc::new(Int64Array::from_iter_values(records.iter().map(|(_, line)| *line as i64))),
        Arc::new(StringArray::from_iter(faults.iter().map(|fault| fault.column.as_deref()))),
        messages(faults),
        match format.is_delimited() {
            true => Arc::new(BinaryArray::from_iter_values(texts)),
            false => Arc::new(StringArray::from_iter_values(texts.map(with_hex_escapes))),
        },
    ]
}

pub fn messages(faults: &[Fault]) -> ArrayRef {
    Arc::new(StringArray::from_iter_values(faults.iter().map(|fault| &fault.message)))
}

/// For a row's fault, where there is no errors file.
pub fn with_help(error: Error) -> Error {
    Error::Data(format!("{error}\nhelp: --errors FILE sets such rows aside and goes on"))
}

pub fn name_clash(message_column: &str) -> Error {
    Error::Usage(format!(
        "the input already has a column `{message_column}`; rename ours with --error-column"
    ))
}

fn with_hex_escapes(record: &[u8]) -> String {
    let mut text = String::with_capacity(record.len());
    for part in record.utf8_chunks() {
        text.push_str(part.valid());
        part.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    text
}
