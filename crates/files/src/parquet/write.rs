//! Encodes row groups on any thread, and appends them to a file.

use std::io::{self, Write};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use bytes::Bytes;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesBuilder};
use parquet::file::writer::SerializedFileWriter;

use super::Codec;
use crate::error::Cause;

/// A dictionary past this size seldom pays, and filling it takes most of a column's time.
const DICTIONARY_BYTES: usize = 128 << 10;

pub type FileWriter = SerializedFileWriter<Box<dyn Write + Send>>;

/// One leaf column of one row group.
pub enum Column {
    Encoded(ArrowColumnChunk),
    Copied(Bytes, ColumnCloseResult),
}

pub struct BatchEncoder(ArrowRowGroupWriterFactory);

pub fn create(
    stream: Box<dyn Write + Send>,
    schema: &SchemaRef,
    codec: Codec,
) -> Result<(FileWriter, BatchEncoder), Cause> {
    let metadata =
        schema.metadata().iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone()));
    let properties = WriterProperties::builder()
        .set_compression(codec)
        .set_dictionary_page_size_limit(DICTIONARY_BYTES)
        .set_key_value_metadata(Some(metadata.collect()));
    let writer = ArrowWriter::try_new(stream, schema.clone(), Some(properties.build()))?;
    let (file, factory) = writer.into_serialized_writer()?;
    Ok((file, BatchEncoder(factory)))
}

/// Copied pages have no page index, and a file has one for all of its columns or for none.
pub(super) fn without_page_index(codec: Codec) -> WriterPropertiesBuilder {
    WriterProperties::builder()
        .set_compression(codec)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
}

impl BatchEncoder {
    pub(super) fn beside_copies(schema: &SchemaRef, codec: Codec) -> Result<Self, Cause> {
        let writer = ArrowWriter::try_new(
            io::sink(),
            schema.clone(),
            Some(without_page_index(codec).build()),
        )?;
        Ok(Self(writer.into_serialized_writer()?.1))
    }

    pub fn encode(&self, batch: &RecordBatch) -> Result<Vec<Column>, Cause> {
        // Only an encrypted file needs the group's number.
        let mut writers = self.0.create_column_writers(0)?.into_iter();
        let mut columns = Vec::new();
        for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
            for (leaf, mut writer) in compute_leaves(field, array)?.into_iter().zip(&mut writers) {
                writer.write(&leaf)?;
                columns.push(Column::Encoded(writer.close()?));
            }
        }
        Ok(columns)
    }
}

pub fn append(file: &mut FileWriter, columns: Vec<Column>) -> Result<(), Cause> {
    let mut group = file.next_row_group()?;
    for column in columns {
        match column {
            Column::Encoded(chunk) => chunk.append_to_row_group(&mut group)?,
            Column::Copied(pages, closed) => group.append_column(&pages, closed)?,
        }
    }
    group.close()?;
    Ok(file.flush()?)
}
