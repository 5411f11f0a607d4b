//! Reading that can give up waiting, so that a slow producer's rows are not held back.

use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Cause, guarded};

/// How long a chunk waits to fill.
const PATIENCE: Duration = Duration::from_millis(100);

const BLOCK_BYTES: usize = 256 << 10;

/// A thread that reads ahead. Nothing waits for it to end, as it may be blocked for ever.
pub struct Pump<T> {
    items: Receiver<Result<Option<T>, Cause>>,
    /// Whether the producer is another process.
    is_live: bool,
}

pub enum Pumped<T> {
    Item(T),
    Paused,
    Ended,
}

impl<T: Send + 'static> Pump<T> {
    pub fn start(
        ahead: usize,
        is_live: bool,
        mut next: impl FnMut() -> Result<Option<T>, Cause> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, items) = mpsc::sync_channel(ahead);
        thread::Builder::new().spawn(move || {
            loop {
                let item = guarded(&mut next);
                let is_last = !matches!(item, Ok(Some(_)));
                if sender.send(item).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(Self { items, is_live })
    }

    /// `since` is when the caller began to wait for the chunk that this item is part of.
    pub fn next(&self, since: Instant) -> Result<Pumped<T>, Cause> {
        let patience = if self.is_live { PATIENCE } else { Duration::MAX };
        let Some(left) = patience.checked_sub(since.elapsed()) else { return Ok(Pumped::Paused) };
        match self.items.recv_timeout(left) {
            Ok(item) => Ok(item?.map_or(Pumped::Ended, Pumped::Item)),
            Err(RecvTimeoutError::Timeout) => Ok(Pumped::Paused),
            Err(RecvTimeoutError::Disconnected) => Ok(Pumped::Ended),
        }
    }
}

/// The UTF-8 bytes of a text file.
pub struct Feed {
    pub buffer: Vec<u8>,
    /// Why no more can be read. It counts once the bytes before it are used.
    pub failure: Option<Cause>,
    supply: Supply,
}

enum Supply {
    File(File),
    Pump(Pump<Vec<u8>>),
    Ended,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filled {
    Full,
    Paused,
    Ended,
}

impl Feed {
    /// `start` is what has been read of the file already.
    pub fn of_file(start: Vec<u8>, file: File) -> Self {
        Self { buffer: start, failure: None, supply: Supply::File(file) }
    }

    pub fn of_stream(
        mut stream: impl Read + Send + 'static,
        is_live: bool,
        encoding: &'static encoding_rs::Encoding,
    ) -> io::Result<Self> {
        let (mut block, mut decoder) =
            (vec![0; BLOCK_BYTES], encoding.new_decoder_without_bom_handling());
        let mut is_malformed = false;
        let next = move || {
            let count = if is_malformed { 0 } else { read_some(&mut stream, &mut block)? };
            if encoding == encoding_rs::UTF_8 {
                return Ok((count > 0).then(|| block[..count].to_vec()));
            }
            let mut text = String::new();
            if !is_malformed {
                text.reserve(
                    decoder.max_utf8_buffer_length_without_replacement(count).unwrap_or(0),
                );
                let (result, _) = decoder.decode_to_string_without_replacement(
                    &block[..count],
                    &mut text,
                    count == 0,
                );
                is_malformed = result != encoding_rs::DecoderResult::InputEmpty;
            }
            match (count, is_malformed) {
                (0, true) => Err(format!("it is not {} text", encoding.name()).into()),
                (0, false) => Ok(None),
                _ => Ok(Some(text.into_bytes())),
            }
        };
        let supply = Supply::Pump(Pump::start(16, is_live, next)?);
        Ok(Self { buffer: Vec::new(), failure: None, supply })
    }

    /// Reads until the buffer holds more than `bytes`.
    pub fn fill(&mut self, bytes: usize) -> Filled {
        let since = Instant::now();
        while let Some(wanted) = (bytes + 1).checked_sub(self.buffer.len()).filter(|it| *it > 0) {
            self.buffer.reserve(wanted);
            let has_more = match &mut self.supply {
                Supply::Ended => return Filled::Ended,
                Supply::File(file) => {
                    let read = file.take(wanted as u64).read_to_end(&mut self.buffer);
                    read.map(|count| count == wanted).map_err(Cause::from)
                }
                Supply::Pump(pump) => match pump.next(since) {
                    Ok(Pumped::Paused) => return Filled::Paused,
                    Ok(Pumped::Item(block)) => {
                        self.buffer.extend_from_slice(&block);
                        Ok(true)
                    }
                    other => other.map(|_| false),
                },
            };
            if !matches!(has_more, Ok(true)) {
                (self.supply, self.failure) = (Supply::Ended, has_more.err());
            }
        }
        Filled::Full
    }

    /// Removes the buffer's first bytes.
    pub fn take(&mut self, bytes: usize) -> Vec<u8> {
        let mut rest = Vec::with_capacity(match self.supply {
            Supply::File(_) => bytes + bytes / 8,
            Supply::Pump(_) => bytes + bytes / 8 + BLOCK_BYTES,
            Supply::Ended => 0,
        });
        rest.extend_from_slice(&self.buffer[bytes..]);
        self.buffer.truncate(bytes);
        std::mem::replace(&mut self.buffer, rest)
    }
}

/// One read, which a signal does not end.
pub fn read_some(stream: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
