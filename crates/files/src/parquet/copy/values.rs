//! Copies a column through the library's reader and writer, in its physical type and its encoding.

use std::sync::Arc;

use parquet::basic::{Encoding, Type};
use parquet::column::page::PageReader;
use parquet::column::reader::ColumnReaderImpl;
use parquet::column::writer::{get_column_writer, get_typed_column_writer};
use parquet::data_type::{self as stored, DataType};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::{DAMAGED, Side};
use crate::error::Cause;
use crate::parquet::Column;
use crate::parquet::write::without_page_index;

const ROWS_AT_ONCE: usize = 8192;

const KEPT_ENCODINGS: [Encoding; 4] = [
    Encoding::DELTA_BINARY_PACKED,
    Encoding::DELTA_LENGTH_BYTE_ARRAY,
    Encoding::DELTA_BYTE_ARRAY,
    Encoding::BYTE_STREAM_SPLIT,
];

pub(super) fn copy(
    pages: Box<dyn PageReader>,
    chunk: &ColumnChunkMetaData,
    leaf: &ColumnDescPtr,
    sides: &[Side],
) -> Result<Vec<Column>, Cause> {
    let copy = match leaf.physical_type() {
        Type::BOOLEAN => copy_as::<stored::BoolType>,
        Type::INT32 => copy_as::<stored::Int32Type>,
        Type::INT64 => copy_as::<stored::Int64Type>,
        Type::INT96 => copy_as::<stored::Int96Type>,
        Type::FLOAT => copy_as::<stored::FloatType>,
        Type::DOUBLE => copy_as::<stored::DoubleType>,
        Type::BYTE_ARRAY => copy_as::<stored::ByteArrayType>,
        Type::FIXED_LEN_BYTE_ARRAY => copy_as::<stored::FixedLenByteArrayType>,
    };
    copy(pages, chunk, leaf, sides)
}

/// Some rows of a leaf column: a level of each kind for each entry, and the values that are not null.
#[derive(Default)]
struct Entries<T> {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Vec<T>,
}

fn copy_as<T: DataType>(
    pages: Box<dyn PageReader>,
    chunk: &ColumnChunkMetaData,
    leaf: &ColumnDescPtr,
    sides: &[Side],
) -> Result<Vec<Column>, Cause> {
    let has_dictionary = chunk
        .encodings()
        .any(|it| matches!(it, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY));
    let mut properties =
        without_page_index(chunk.compression()).set_dictionary_enabled(has_dictionary);
    if let Some(encoding) = chunk.encodings().find(|it| KEPT_ENCODINGS.contains(it)) {
        properties = properties.set_encoding(encoding);
    }
    let properties = Arc::new(properties.build());
    let mut sinks: Vec<_> = sides.iter().map(|_| TrackedWrite::new(Vec::new())).collect();
    let writer = |sink| {
        let pages = Box::new(SerializedPageWriter::new(sink));
        get_typed_column_writer::<T>(get_column_writer(leaf.clone(), properties.clone(), pages))
    };
    let mut writers: Vec<_> = sinks.iter_mut().map(writer).collect();

    let mut reader = ColumnReaderImpl::<T>::new(leaf.clone(), pages);
    let (defined, mut first_row) = (leaf.max_def_level(), 0);
    while first_row < sides[0].mask.len() {
        let Entries { mut definitions, mut repetitions, mut values } = Entries::default();
        let wanted = ROWS_AT_ONCE.min(sides[0].mask.len() - first_row);
        let (rows, _, entries) = reader.read_records(
            wanted,
            Some(&mut definitions),
            Some(&mut repetitions),
            &mut values,
        )?;
        if rows == 0 {
            return Err(DAMAGED.into());
        }
        for (side, writer) in sides.iter().zip(&mut writers) {
            let (mut picked, mut values, mut next_row) =
                (Entries::default(), values.iter(), first_row);
            for entry in 0..entries {
                let (definition, repetition) = (definitions.get(entry), repetitions.get(entry));
                next_row += usize::from(repetition.is_none_or(|level| *level == 0));
                let value = definition.is_none_or(|level| *level == defined).then(|| values.next());
                if side.mask.value(next_row.checked_sub(1).ok_or(DAMAGED)?) {
                    picked.definitions.extend(definition);
                    picked.repetitions.extend(repetition);
                    picked.values.extend(value.flatten().cloned());
                }
            }
            let definitions = (defined > 0).then_some(&picked.definitions[..]);
            let repetitions = (leaf.max_rep_level() > 0).then_some(&picked.repetitions[..]);
            writer.write_batch(&picked.values, definitions, repetitions)?;
        }
        first_row += rows;
    }
    let closed = writers.into_iter().map(|writer| writer.close()).collect::<Result<Vec<_>, _>>()?;
    let column = |(sink, closed): (TrackedWrite<Vec<u8>>, _)| {
        Ok(Column::Copied(sink.into_inner()?.into(), closed))
    };
    sinks.into_iter().zip(closed).map(column).collect()
}
