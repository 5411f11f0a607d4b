//! Opens one input, whatever its format and its compression.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_8};

use super::Content;
use super::feed::{Feed, read_some};
use super::reader::{Grammar, Next, Pace, Parse};
use super::text::{Charset, TextSource};
use crate::error::Cause;
use crate::format::Compression;
use crate::{Format, InputOptions, ipc, is_standard_stream, parquet};

pub struct Opened {
    pub source: Source,
    pub format: Format,
    /// `None` if the file has nothing in it.
    pub content: Option<Content>,
    /// `None` for a stream.
    pub size: Option<u64>,
}

pub struct Source {
    pub rows: Rows,
    /// Counts the bytes of an input that is read as a stream.
    streamed: Option<Arc<AtomicU64>>,
}

pub enum Rows {
    Text(TextSource),
    Parquet(parquet::RowGroups),
    ArrowFile(ipc::Blocks),
    ArrowStream(ipc::Batches),
}

impl Source {
    pub fn next(
        &mut self,
        grammar: Option<&Grammar>,
        pace: Pace,
        is_last: bool,
    ) -> Result<Next<Parse>, Cause> {
        match (&mut self.rows, grammar) {
            (Rows::Text(text), Some(grammar)) => text.next(grammar, pace, is_last),
            (Rows::Parquet(groups), None) => Ok(groups.next(pace)),
            (Rows::ArrowFile(blocks), None) => Ok(blocks.next(pace)),
            (Rows::ArrowStream(batches), None) => batches.next(pace),
            _ => Err("it has changed since its header was read".into()),
        }
    }

    pub fn bytes_read(&self) -> u64 {
        match (&self.streamed, &self.rows) {
            (Some(count), _) => count.load(Ordering::Relaxed),
            (None, Rows::Text(text)) => text.bytes_taken(),
            (None, Rows::Parquet(groups)) => groups.bytes_taken(),
            (None, Rows::ArrowFile(blocks)) => blocks.bytes_taken(),
            (None, Rows::ArrowStream(_)) => 0,
        }
    }
}

pub fn open(path: &Path, options: &InputOptions) -> Result<Opened, Cause> {
    let (mut stream, mut file): (Box<dyn Read + Send>, _) = match is_standard_stream(path) {
        true => (Box::new(io::stdin()), None),
        false => {
            let file = File::open(path)?;
            (Box::new(file.try_clone()?), file.metadata()?.is_file().then_some(file))
        }
    };
    let size = file.as_ref().map(File::metadata).transpose()?.map(|metadata| metadata.len());
    let (is_live, streamed) = (size.is_none(), Arc::new(AtomicU64::new(0)));
    stream = Box::new(Counted { stream, count: streamed.clone() });
    let mut start = first_bytes(&mut stream)?;
    if let Some(compression) = Compression::of_magic(&start) {
        (stream, file) = (compression.reader(Cursor::new(start).chain(stream))?, None);
        start = first_bytes(&mut stream)?;
    }
    refuse_foreign(&start)?;
    let named = options.format.or(Format::of_path(path));
    let format = options.format.or(Format::of_magic(&start)).or(named);

    let mut streamed = Some(streamed);
    let (rows, format, content) = match format {
        Some(format @ (Format::Parquet | Format::ArrowFile)) => {
            // Both keep their index at the end.
            let file = match file {
                Some(file) => file,
                None => spooled(Cursor::new(start).chain(stream))?,
            };
            streamed = None;
            if format == Format::Parquet {
                let (groups, content) = parquet::RowGroups::open(file)?;
                (Rows::Parquet(groups), format, Some(content))
            } else {
                let (blocks, schema) = ipc::Blocks::open(file)?;
                (Rows::ArrowFile(blocks), format, Some(Content::Arrow { schema }))
            }
        }
        Some(format @ Format::ArrowStream) => {
            let (batches, schema) = ipc::Batches::open(Cursor::new(start).chain(stream), is_live)?;
            (Rows::ArrowStream(batches), format, Some(Content::Arrow { schema }))
        }
        text => {
            let marked = Encoding::for_bom(&start);
            let (encoding, mark) = marked.unwrap_or((options.named_encoding().unwrap_or(UTF_8), 0));
            start.drain(..mark);
            let feed = match file {
                Some(file) if encoding == UTF_8 => {
                    streamed = None;
                    Feed::of_file(start, file)
                }
                _ => Feed::of_stream(Cursor::new(start).chain(stream), is_live, encoding)?,
            };
            let charset = Charset { encoding, has_mark: marked.is_some() };
            let (text, format, content) = TextSource::open(feed, text, charset, options)?;
            (Rows::Text(text), format, content)
        }
    };
    Ok(Opened { source: Source { rows, streamed }, format, content, size })
}

/// Enough for any magic number, but no more than a slow producer's first line.
fn first_bytes(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut start, mut length) = ([0; 8], 0);
    while length < start.len() && !start.contains(&b'\n') {
        match read_some(stream, &mut start[length..])? {
            0 => break,
            count => length += count,
        }
    }
    Ok(start[..length].to_vec())
}

fn refuse_foreign(start: &[u8]) -> Result<(), String> {
    let kind = match start {
        [b'P', b'K', 3, 4, ..] => "a ZIP archive or a workbook; unpack it, or save it as CSV",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Excel workbook; save it as CSV",
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => "compressed with bzip2; pipe it through bzcat",
        [0xfd, b'7', b'z', ..] => "compressed with xz; pipe it through xzcat",
        _ => return Ok(()),
    };
    Err(format!("it is {kind}"))
}

fn spooled(stream: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::BufReader::with_capacity(1 << 20, stream), &mut file)?;
    Ok(file)
}

struct Counted<R> {
    stream: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(into)?;
        self.count.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
