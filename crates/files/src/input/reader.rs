//! The chunks of all inputs, one after another.

use std::collections::VecDeque;
use std::sync::Arc;

use arrow_schema::SchemaRef;
use rowsplit::Dialect;

use super::{Content, InputFile, Inputs, Origin, source};
use crate::chunk::Body;
use crate::error::{Cause, Locate, guarded};
use crate::json::Keys;
use crate::{InputOptions, Result, csv};

/// How large chunks are.
#[derive(Clone, Copy)]
pub struct Pace {
    pub bytes: usize,
    /// A larger row group of Parquet is read in parts.
    pub rows: usize,
    /// Whether a chunk ends early when its producer pauses.
    pub is_eager: bool,
}

pub enum Next<T> {
    Chunk(T),
    /// The producer has paused. Ask again.
    Waiting,
    End,
}

/// The part of reading a chunk that threads can do at once.
pub type Parse = Box<dyn FnOnce() -> Result<Body, Cause> + Send>;

pub struct Unparsed {
    pub origin: Arc<Origin>,
    pub starts_file: bool,
    pub parse: Parse,
}

#[derive(Clone)]
pub enum Grammar {
    Csv(Arc<csv::Layout>),
    Json(Arc<Keys>),
}

pub struct Reader {
    files: VecDeque<InputFile>,
    options: InputOptions,
    schema: SchemaRef,
    grammar: Option<Grammar>,
    pace: Pace,
    starts_file: bool,
    /// Of the files that have ended.
    bytes_read: u64,
}

impl Inputs {
    /// Files can be read again by another reader, but streams cannot.
    pub(crate) fn reader(&mut self, pace: Pace, dialect: Dialect) -> Reader {
        let lend = |InputFile { path, origin, size, source }: &mut InputFile| InputFile {
            path: path.clone(),
            origin: origin.clone(),
            size: *size,
            source: source.take(),
        };
        Reader {
            files: self.files.iter_mut().map(lend).collect(),
            options: self.options.clone(),
            schema: self.schema.clone(),
            grammar: self.grammar(dialect),
            pace: Pace { bytes: pace.bytes.max(1), ..pace },
            starts_file: true,
            bytes_read: 0,
        }
    }

    pub(super) fn grammar(&self, dialect: Dialect) -> Option<Grammar> {
        match &self.content {
            Content::Csv { header, .. } => {
                let nulls = &self.options.nulls;
                Some(Grammar::Csv(Arc::new(csv::Layout {
                    syntax: header.syntax,
                    columns: header.names.len(),
                    nulls: nulls.clone(),
                    is_empty_null: nulls.is_empty() && dialect != Dialect::Talend,
                })))
            }
            Content::Json { keys, .. } => Some(Grammar::Json(Arc::new(keys.clone()))),
            _ => None,
        }
    }
}

impl Reader {
    pub fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    pub fn bytes_read(&self) -> u64 {
        let source = self.files.front().and_then(|file| file.source.as_ref());
        self.bytes_read + source.map_or(0, source::Source::bytes_read)
    }

    /// Nothing follows a failure.
    pub fn next(&mut self) -> Result<Next<Unparsed>> {
        while let Some(mut file) = self.files.pop_front() {
            let later = std::mem::take(&mut self.files);
            let mut source = match file.source.take() {
                Some(source) => source,
                None => {
                    let opened = guarded(|| source::open(&file.path, &self.options));
                    opened.in_file(&file.origin.name)?.source
                }
            };
            let (origin, starts_file) = (file.origin.clone(), self.starts_file);
            let next = match source.next(self.grammar.as_ref(), self.pace, later.is_empty()) {
                // It fails as a chunk, so that its line is known.
                Err(cause) => {
                    let parse = Box::new(|| Err(cause));
                    return Ok(Next::Chunk(Unparsed { origin, starts_file, parse }));
                }
                Ok(Next::End) => {
                    self.bytes_read += file.size.unwrap_or(source.bytes_read());
                    (self.files, self.starts_file) = (later, true);
                    continue;
                }
                Ok(Next::Waiting) => Next::Waiting,
                Ok(Next::Chunk(parse)) => {
                    self.starts_file = false;
                    Next::Chunk(Unparsed { origin, starts_file, parse })
                }
            };
            self.files = later;
            self.files.push_front(InputFile { source: Some(source), ..file });
            return Ok(next);
        }
        Ok(Next::End)
    }
}
