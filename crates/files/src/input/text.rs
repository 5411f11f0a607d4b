//! Cuts a text file into chunks of whole records.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Content;
use super::feed::{Feed, Filled};
use super::reader::{Grammar, Next, Pace, Parse};
use crate::chunk::Body;
use crate::csv::{self, Records};
use crate::error::Cause;
use crate::json::{Keys, Lines};
use crate::{Format, InputOptions};

/// How much of a file shows its header, or its keys.
const HEAD_BYTES: usize = 64 << 10;

const OPEN_QUOTE: &str = "a quote in the record that starts here is never closed; \
                          if quotes are ordinary text, pass --quote none";

/// How a file's text is stored.
#[derive(Clone, Copy)]
pub struct Charset {
    pub encoding: &'static Encoding,
    pub has_mark: bool,
}

impl Default for Charset {
    fn default() -> Self {
        Self { encoding: UTF_8, has_mark: false }
    }
}

impl Charset {
    /// `text` is UTF-8, and if this is another encoding, it is valid.
    pub fn encode(self, text: Vec<u8>) -> Vec<u8> {
        if self.encoding == UTF_8 {
            return text;
        }
        let text = String::from_utf8_lossy(&text);
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(&text).0.into_owned(),
        }
    }
}

pub struct TextSource {
    feed: Feed,
    max_record_bytes: usize,
    /// What a last record gets if it has no line break and another file follows.
    line_break: Vec<u8>,
    bytes_taken: u64,
}

impl TextSource {
    /// Reads up to the first row. The content is `None` if there is no record.
    pub fn open(
        feed: Feed,
        format: Option<Format>,
        charset: Charset,
        options: &InputOptions,
    ) -> Result<(Self, Format, Option<Content>), Cause> {
        let max_record_bytes = options.max_record_bytes;
        let mut source = Self { feed, max_record_bytes, line_break: b"\n".into(), bytes_taken: 0 };
        let mut head_bytes = HEAD_BYTES;
        loop {
            let filled = source.feed.fill(head_bytes);
            let head = &source.feed.buffer[..head_bytes.min(source.feed.buffer.len())];
            let is_whole = filled == Filled::Ended && source.feed.failure.is_none();
            let is_object = head.trim_ascii_start().starts_with(b"{");
            let format = format.unwrap_or(if is_object { Format::JsonLines } else { Format::Csv });
            let content = if format == Format::JsonLines {
                find_keys(head, is_whole, options)?.map(|keys| Content::Json { keys, charset })
            } else {
                let header =
                    csv::find_header(head, is_whole, options.delimiter_of(format), options)?;
                let header =
                    header.filter(|header| !header.is_doubtful || filled != Filled::Paused);
                header.map(|header| Content::Csv { header, charset })
            };
            if let Some(Content::Csv { header, .. }) = &content {
                source.feed.buffer.drain(..header.bytes);
                if !header.line_break.is_empty() {
                    source.line_break.clone_from(&header.line_break);
                }
                return Ok((source, format, content));
            }
            match filled {
                _ if content.is_some() => return Ok((source, format, content)),
                Filled::Paused => {}
                Filled::Full if head_bytes < max_record_bytes => head_bytes *= 2,
                Filled::Full => return Err(source.too_long()),
                Filled::Ended => {
                    let has_quote = options.quote.is_some_and(|quote| head.contains(&quote));
                    return match source.feed.failure.take() {
                        Some(cause) => Err(cause),
                        None if has_quote => Err("a quote in its header is never closed".into()),
                        None => Ok((source, format, None)),
                    };
                }
            }
        }
    }

    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken
    }

    /// Where a chunk ends depends only on the bytes, unless the producer pauses.
    pub fn next(
        &mut self,
        grammar: &Grammar,
        pace: Pace,
        is_last: bool,
    ) -> Result<Next<Parse>, Cause> {
        let mut window = pace.bytes.min(self.max_record_bytes);
        let mut text = loop {
            let filled = self.feed.fill(window);
            if filled == Filled::Paused && !pace.is_eager {
                return Ok(Next::Waiting);
            }
            let text = &self.feed.buffer[..window.min(self.feed.buffer.len())];
            let is_whole = filled == Filled::Ended && self.feed.failure.is_none();
            let whole = match is_whole && !grammar.ends_inside_quotes(text) {
                true => text.len(),
                false => grammar.whole_records(text),
            };
            match (whole, filled) {
                (1.., _) => break self.feed.take(whole),
                (0, Filled::Paused) => return Ok(Next::Waiting),
                (0, Filled::Ended) if is_whole && text.is_empty() => return Ok(Next::End),
                (0, Filled::Ended) => {
                    return Err(self.feed.failure.take().unwrap_or(OPEN_QUOTE.into()));
                }
                (0, Filled::Full) if window == self.max_record_bytes => return Err(self.too_long()),
                (0, Filled::Full) => window = (window * 2).min(self.max_record_bytes),
            }
        };
        self.bytes_taken += text.len() as u64;
        if !is_last && !matches!(text.last(), Some(b'\n' | b'\r')) {
            text.extend_from_slice(&self.line_break);
        }
        let grammar = grammar.clone();
        Ok(Next::Chunk(Box::new(move || Ok(grammar.parse(text)))))
    }

    /// The first rows of a stream, which stay to be read.
    pub fn preview(&mut self, grammar: &Grammar, bytes: usize) -> Body {
        let filled = self.feed.fill(bytes);
        let text = &self.feed.buffer[..bytes.min(self.feed.buffer.len())];
        let whole = if filled == Filled::Ended { text.len() } else { grammar.whole_records(text) };
        grammar.parse(text[..whole].to_vec())
    }

    fn too_long(&self) -> Cause {
        let limit = self.max_record_bytes;
        format!(
            "the record that starts here is longer than {limit} bytes; \
             look for a quote that is not closed, or raise --max-record-bytes"
        )
        .into()
    }
}

impl Grammar {
    fn whole_records(&self, text: &[u8]) -> usize {
        match self {
            Self::Csv(layout) => layout.syntax.whole_records(text),
            Self::Json(_) => Lines::whole_lines(text),
        }
    }

    fn ends_inside_quotes(&self, text: &[u8]) -> bool {
        matches!(self, Self::Csv(layout) if layout.syntax.ends_inside_quotes(text))
    }

    fn parse(&self, text: Vec<u8>) -> Body {
        match self {
            Self::Csv(layout) => Body::Csv(Records::parse(text, layout.clone())),
            Self::Json(keys) => Body::Json(Lines::parse(text, keys.clone())),
        }
    }
}

/// `None` if there is no whole line yet.
fn find_keys(head: &[u8], is_whole: bool, options: &InputOptions) -> Result<Option<Keys>, Cause> {
    if head.trim_ascii_start().starts_with(b"[") {
        return Err("it is one JSON array, and not an object on each line; \
                    jq -c '.[]' makes it JSON Lines"
            .into());
    }
    let whole = if is_whole { head.len() } else { Lines::whole_lines(head) };
    let (lines, mut keys) = (Lines::parse(head[..whole].to_vec(), Arc::default()), Keys::default());
    if lines.len() > 0 && lines.content(0).trim_ascii() == b"{" {
        return Err("its object is spread over many lines; jq -c . makes it JSON Lines".into());
    }
    lines.for_each_value(&mut keys, |_, _| {});
    options.columns.iter().for_each(|name| _ = keys.add(name, 0));
    Ok((lines.len() > 0).then_some(keys))
}
