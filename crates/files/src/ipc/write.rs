//! Writes batches as a file or as a stream.

use std::io::Write;

use arrow_array::RecordBatch;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::SchemaRef;

use super::dictionaries::{Spool, is_dictionary};
use crate::Format;
use crate::chunk::batch_of;
use crate::error::Cause;

type Stream = Box<dyn Write + Send>;

pub enum Writer {
    Stream(StreamWriter<Stream>),
    File(FileWriter<Stream>),
    /// A file has one dictionary for each column, which is known only after the last row.
    Spooled(FileWriter<Stream>, Box<Spool>),
}

impl Writer {
    pub fn new(stream: Stream, schema: &SchemaRef, format: Format) -> Result<Self, Cause> {
        if format == Format::ArrowStream {
            return Ok(Self::Stream(StreamWriter::try_new(stream, schema)?));
        }
        let file = FileWriter::try_new(stream, schema)?;
        Ok(match schema.fields().iter().any(|field| is_dictionary(field)) {
            true => Self::Spooled(file, Box::new(Spool::new(schema)?)),
            false => Self::File(file),
        })
    }

    pub fn write(&mut self, batch: &RecordBatch) -> Result<(), Cause> {
        match self {
            Self::Stream(stream) => Ok(stream.write(batch).and_then(|()| stream.flush())?),
            Self::File(file) => Ok(file.write(batch).and_then(|()| file.flush())?),
            Self::Spooled(_, spool) => spool.push(batch),
        }
    }

    pub fn finish(self) -> Result<(), Cause> {
        let mut stream = match self {
            Self::Stream(stream) => stream.into_inner()?,
            Self::File(file) => file.into_inner()?,
            Self::Spooled(mut file, spool) => {
                spool.replay(|batch| Ok(file.write(batch).and_then(|()| file.flush())?))?;
                file.into_inner()?
            }
        };
        Ok(stream.flush()?)
    }
}

/// Without the values of rows that went elsewhere, which the writer would write too.
/// A file's dictionaries stay whole until its end, since only that keeps their order.
pub fn prepare(batch: &RecordBatch, format: Format) -> Result<RecordBatch, Cause> {
    let compact = |(index, field): (usize, &arrow_schema::FieldRef)| {
        Ok(match format == Format::ArrowFile && is_dictionary(field) {
            true => batch.column(index).clone(),
            false => rowsplit::compact(&batch.project(&[index])?)?.column(0).clone(),
        })
    };
    let columns = batch.schema_ref().fields().iter().enumerate().map(compact);
    batch_of(batch.schema(), columns.collect::<Result<_, Cause>>()?, batch.num_rows())
}
