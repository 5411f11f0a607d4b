//! How inputs are read.

use crate::Format;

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
    /// How much text a thread takes at a time.
    pub chunk_bytes: usize,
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
            chunk_bytes: 1 << 20,
        }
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
