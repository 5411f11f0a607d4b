//! How inputs are read.

use encoding_rs::Encoding;

use crate::cells::MAX_TEXT_BYTES;
use crate::{Error, Format, Result};

/// What the caller says about the inputs. What is unset is found from each file.
#[derive(Clone, Debug)]
pub struct InputOptions {
    /// Their format.
    pub format: Option<Format>,
    /// What separates CSV cells.
    pub delimiter: Option<u8>,
    /// What encloses a CSV cell. With none, a quote is ordinary text.
    pub quote: Option<u8>,
    /// What precedes a quote inside a quoted cell, other than a second quote.
    pub escape: Option<u8>,
    /// The label of the text's encoding.
    pub encoding: Option<String>,
    /// The CSV cells that mean null, in place of the empty one.
    pub nulls: Vec<String>,
    /// Which mark starts a fraction.
    pub decimal_mark: Option<DecimalMark>,
    /// The lines above the CSV header.
    pub skip_lines: Option<usize>,
    /// Whether a CSV's first record names its columns.
    pub has_header: bool,
    /// Names for a CSV's columns, or keys of JSON Lines beyond those that are found.
    pub columns: Vec<String>,
    /// The longest CSV record or JSON line.
    pub max_record_bytes: usize,
    /// How much a thread takes at a time. It has no effect on what is written.
    pub chunk_bytes: usize,
    /// How much of the input makes one row group, batch or compressed member of an output.
    pub group_bytes: usize,
}

impl InputOptions {
    /// `None` if only the file can tell.
    pub(crate) fn delimiter_of(&self, format: Format) -> Option<u8> {
        self.delimiter.or((format == Format::Tsv).then_some(b'\t'))
    }
}

impl Default for InputOptions {
    fn default() -> Self {
        Self {
            format: None,
            delimiter: None,
            quote: Some(b'"'),
            escape: None,
            encoding: None,
            nulls: Vec::new(),
            decimal_mark: None,
            skip_lines: None,
            has_header: true,
            columns: Vec::new(),
            max_record_bytes: 32 << 20,
            chunk_bytes: 256 << 10,
            group_bytes: 8 << 20,
        }
    }
}

impl InputOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let marks = [self.delimiter, self.quote, self.escape];
        let problem = if let (Some(label), None) = (&self.encoding, self.named_encoding()) {
            format!("`{label}` is not an encoding; write it like windows-1252 or utf-16le")
        } else if marks.iter().flatten().any(|mark| !mark.is_ascii() || b"\r\n".contains(mark)) {
            "a delimiter, quote or escape is one ASCII character, and no line break".to_owned()
        } else if self.delimiter.is_some() && marks[1..].contains(&self.delimiter) {
            "the delimiter cannot also be the quote or the escape".to_owned()
        } else if !(1..=MAX_TEXT_BYTES / 2).contains(&self.max_record_bytes) {
            format!("the longest record can have from 1 to {} bytes", MAX_TEXT_BYTES / 2)
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem))
    }

    pub(crate) fn named_encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_label_no_replacement(self.encoding.as_ref()?.as_bytes())
    }
}

/// What starts the fraction of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}
