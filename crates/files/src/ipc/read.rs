//! Reads the batches of a file in parallel, and those of a stream as they come.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufReader, Read};
use std::sync::Arc;
use std::time::Instant;

use arrow_array::RecordBatch;
use arrow_ipc::Block;
use arrow_ipc::reader::{FileDecoder, StreamReader, read_footer_length};
use arrow_schema::{Schema, SchemaRef};
use arrow_select::concat::concat_batches;

use crate::chunk::Body;
use crate::error::Cause;
use crate::input::{Next, Pace, Parse, Pump, Pumped, SharedFile};

/// The footer's length, and the magic number.
const TRAILER_BYTES: u64 = 10;

pub struct Blocks {
    file: SharedFile,
    decoder: Arc<FileDecoder>,
    schema: SchemaRef,
    blocks: VecDeque<Block>,
    bytes_taken: u64,
}

impl Blocks {
    pub fn open(file: File) -> Result<(Self, Schema), Cause> {
        let file = SharedFile::new(file)?;
        let trailer_at = file.size().checked_sub(TRAILER_BYTES).ok_or("it is not an Arrow file")?;
        let trailer = file.part(trailer_at, TRAILER_BYTES as usize)?;
        let length = read_footer_length(trailer[..].try_into()?)?;
        let footer = file.part(trailer_at.saturating_sub(length as u64), length)?;
        let footer = arrow_ipc::root_as_footer(&footer).map_err(|_| "its footer is damaged")?;
        let stored = footer.schema().filter(|it| it.endianness().equals_to_target_endianness());
        let schema =
            arrow_ipc::convert::try_fb_to_schema(stored.ok_or("its schema cannot be read")?)?;
        let shared = Arc::new(schema.clone());
        let mut decoder = FileDecoder::new(shared.clone(), footer.version());
        for block in footer.dictionaries().iter().flatten() {
            decoder.read_dictionary(block, &read_block(&file, block)?)?;
        }
        let blocks = footer.recordBatches().iter().flatten().copied().collect();
        Ok((
            Self { file, decoder: Arc::new(decoder), schema: shared, blocks, bytes_taken: 0 },
            schema,
        ))
    }

    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken
    }

    pub fn next(&mut self, pace: Pace) -> Next<Parse> {
        let (mut blocks, mut bytes) = (Vec::new(), 0_usize);
        while bytes < pace.bytes / 2 + 1
            && let Some(block) = self.blocks.pop_front()
        {
            bytes = bytes.saturating_add(block_bytes(&block));
            blocks.push(block);
        }
        if blocks.is_empty() {
            return Next::End;
        }
        self.bytes_taken = self.bytes_taken.saturating_add(bytes as u64);
        let (file, decoder, schema) =
            (self.file.clone(), self.decoder.clone(), self.schema.clone());
        Next::Chunk(Box::new(move || {
            let mut batches = Vec::new();
            for block in &blocks {
                batches.extend(decoder.read_record_batch(block, &read_block(&file, block)?)?);
            }
            joined(&schema, batches)
        }))
    }
}

fn block_bytes(block: &Block) -> usize {
    (block.bodyLength() as usize).saturating_add(block.metaDataLength() as usize)
}

fn read_block(file: &SharedFile, block: &Block) -> Result<arrow_buffer::Buffer, Cause> {
    Ok(file.part(block.offset() as u64, block_bytes(block))?.into())
}

pub struct Batches {
    pump: Pump<RecordBatch>,
    schema: SchemaRef,
    pending: Vec<RecordBatch>,
    pending_bytes: usize,
}

impl Batches {
    pub fn open(
        stream: impl Read + Send + 'static,
        is_live: bool,
    ) -> Result<(Self, Schema), Cause> {
        let mut reader = StreamReader::try_new(BufReader::new(stream), None)?;
        let schema = reader.schema();
        let pump = Pump::start(2, is_live, move || Ok(reader.next().transpose()?))?;
        Ok((
            Self { pump, schema: schema.clone(), pending: Vec::new(), pending_bytes: 0 },
            (*schema).clone(),
        ))
    }

    pub fn next(&mut self, pace: Pace) -> Result<Next<Parse>, Cause> {
        let since = Instant::now();
        while self.pending_bytes < pace.bytes / 2 + 1 {
            match self.pump.next(since)? {
                Pumped::Item(batch) => {
                    // The columns share one buffer, which each would count whole.
                    let columns =
                        batch.columns().iter().map(|it| it.to_data().get_slice_memory_size());
                    self.pending_bytes += columns.sum::<Result<usize, _>>()?.max(1);
                    self.pending.push(batch);
                }
                Pumped::Paused if self.pending.is_empty() || !pace.is_eager => {
                    return Ok(Next::Waiting);
                }
                Pumped::Ended if self.pending.is_empty() => return Ok(Next::End),
                Pumped::Paused | Pumped::Ended => break,
            }
        }
        let (schema, batches) = (self.schema.clone(), std::mem::take(&mut self.pending));
        self.pending_bytes = 0;
        Ok(Next::Chunk(Box::new(move || joined(&schema, batches))))
    }
}

fn joined(schema: &SchemaRef, batches: Vec<RecordBatch>) -> Result<Body, Cause> {
    Ok(Body::Arrow(match &batches[..] {
        [only] => only.clone(),
        _ => concat_batches(schema, &batches)?,
    }))
}
