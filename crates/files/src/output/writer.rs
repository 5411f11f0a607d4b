//! Writes the pieces of one output, in order.

use std::io::{self, Write};

use arrow_array::RecordBatch;

use super::Target;
use crate::error::Cause;
use crate::format::Compression;
use crate::{Result, ipc, parquet};

type Stream = Box<dyn Write + Send>;

/// One chunk's rows for one output.
pub enum Piece {
    Nothing,
    Bytes(Vec<u8>),
    RowGroup(Vec<parquet::Column>),
    Batch(RecordBatch),
}

pub struct Writer {
    target: Target,
    file: File,
}

enum File {
    /// The head waits for the first rows, so that a run that fails at once prints nothing.
    Text {
        stream: Stream,
        head: Option<Vec<u8>>,
        compression: Option<Compression>,
    },
    Parquet(Box<parquet::FileWriter>),
    Arrow(Box<ipc::Writer>),
}

impl Writer {
    pub(super) fn text(
        target: Target,
        stream: Stream,
        head: Vec<u8>,
        compression: Option<Compression>,
    ) -> Self {
        Self { target, file: File::Text { stream, head: Some(head), compression } }
    }

    pub(super) fn parquet(target: Target, file: parquet::FileWriter) -> Self {
        Self { target, file: File::Parquet(Box::new(file)) }
    }

    pub(super) fn arrow(target: Target, file: ipc::Writer) -> Self {
        Self { target, file: File::Arrow(Box::new(file)) }
    }

    pub fn write(&mut self, piece: Piece) -> Result<()> {
        self.file.write(piece).map_err(|cause| self.target.failure(cause))
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(Piece::Nothing)?;
        match self.file {
            File::Text { .. } => Ok(()),
            File::Parquet(file) => {
                file.into_inner().map_err(Cause::from).and_then(|mut it| Ok(it.flush()?))
            }
            File::Arrow(file) => file.finish(),
        }
        .map_err(|cause| self.target.failure(cause))
    }
}

impl File {
    fn write(&mut self, piece: Piece) -> Result<(), Cause> {
        match (self, piece) {
            (Self::Text { stream, head, compression }, piece) => {
                match (head.take(), compression) {
                    (Some(head), Some(compression)) => {
                        stream.write_all(&compression.pack(&head)?)?
                    }
                    (Some(head), None) => stream.write_all(&head)?,
                    (None, _) => {}
                }
                if let Piece::Bytes(bytes) = piece {
                    stream.write_all(&bytes)?;
                }
                Ok(stream.flush()?)
            }
            (Self::Parquet(file), Piece::RowGroup(columns)) => parquet::append(file, columns),
            (Self::Arrow(file), Piece::Batch(batch)) => file.write(&batch),
            (_, Piece::Nothing) => Ok(()),
            _ => unreachable!("the piece is another output's"),
        }
    }
}

/// A stream for a binary format, which compresses what it has at each flush.
pub(super) fn packed(stream: Stream, compression: Option<Compression>) -> Stream {
    match compression {
        Some(compression) => Box::new(Members { stream, compression, pending: Vec::new() }),
        None => Box::new(io::BufWriter::with_capacity(64 << 10, stream)),
    }
}

struct Members {
    stream: Stream,
    compression: Compression,
    pending: Vec<u8>,
}

impl Write for Members {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.stream.write_all(&self.compression.pack(&self.pending)?)?;
            self.pending.clear();
        }
        self.stream.flush()
    }
}
