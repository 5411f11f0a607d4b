//! Finds a CSV's delimiter and its header, under any title.

use std::cmp::Reverse;
use std::sync::Arc;

use super::records::{Layout, Records};
use super::syntax::Syntax;
use super::write::write_names;
use crate::InputOptions;
use crate::cells::line_end;
use crate::error::Cause;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How many records are looked at.
const EVIDENCE_RECORDS: usize = 40;

#[derive(Clone)]
pub struct Header {
    pub syntax: Syntax,
    pub names: Vec<String>,
    /// As it is written, without its line break. `None` if the file has no header.
    pub written: Option<Vec<u8>>,
    /// The first record's.
    pub line_break: Vec<u8>,
    /// The bytes and the lines before the first row.
    pub bytes: usize,
    pub lines: usize,
    /// Those of the lines that are above the header.
    pub skipped_lines: usize,
    /// Whether the text so far is too little to tell it from a title.
    pub is_doubtful: bool,
}

impl Header {
    /// Of a file with no line at all.
    pub fn absent(syntax: Syntax, names: Vec<String>) -> Self {
        let (written, line_break) = (None, Vec::new());
        let (bytes, lines, skipped_lines) = (0, 0, 0);
        Self { syntax, names, written, line_break, bytes, lines, skipped_lines, is_doubtful: false }
    }

    /// The header of an output: as it is written, or else `names`; and then the `extras`.
    pub fn line<'a>(
        &self,
        names: Option<&[&'a str]>,
        extras: impl Iterator<Item = &'a str>,
    ) -> Vec<u8> {
        let Some(mut line) = self.written.clone() else { return Vec::new() };
        // The output is read as padded only if its header is.
        let parting = [self.syntax.delimiter, b' '];
        let parting = &parting[..1 + usize::from(self.syntax.is_padded)];
        if let Some(names) = names.filter(|names| **names != *self.names) {
            line.clear();
            for (index, name) in names.iter().enumerate() {
                line.extend_from_slice(if index > 0 { parting } else { b"" });
                write_names([*name], &self.syntax, &mut line);
            }
        }
        for name in extras {
            line.extend_from_slice(parting);
            write_names([name], &self.syntax, &mut line);
        }
        line.extend_from_slice(if self.line_break.is_empty() { b"\n" } else { &self.line_break });
        line
    }
}

/// `None` if the text has no record. `is_whole` says that nothing follows the text.
pub fn find_header(
    text: &[u8],
    is_whole: bool,
    delimiter: Option<u8>,
    options: &InputOptions,
) -> Result<Option<Header>, Cause> {
    let (mut start, mut skipped_lines, mut delimiter) = (0, 0, delimiter);
    if let Some(lines) = options.skip_lines {
        let Some(end) = (0..lines).try_fold(0, |at, _| line_end(text, at)) else { return Ok(None) };
        (start, skipped_lines) = (end, lines);
    } else if let Some(end) = line_end(text, 0)
        && let Some((named, rest)) = excel_hint(&text[..end])
        && rest.trim_ascii().is_empty()
    {
        (start, skipped_lines, delimiter) = (end, 1, delimiter.or(Some(named)));
    }

    let candidates = delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let read = |&delimiter: &u8| Reading::new(&text[start..], is_whole, delimiter, options);
    let mut readings: Vec<Reading> = candidates.iter().filter_map(read).collect();
    readings.sort_by_key(|reading| Reverse(reading.merit));
    if let [best, next, ..] = &readings[..]
        && best.merit == next.merit
        && best.width() > 1
    {
        let [one, other] = [best, next].map(|it| char::from(it.syntax.delimiter));
        return Err(format!(
            "both {one:?} and {other:?} could be its delimiter; choose with --delimiter"
        )
        .into());
    }
    let Some(Reading { records, row, syntax, .. }) = readings.first() else { return Ok(None) };

    let (span, line) = (records.span(*row), records.line(*row));
    let mut header = Header {
        syntax: *syntax,
        names: names(records, *row, options)?,
        written: None,
        line_break: records.line_break(*row).to_vec(),
        bytes: start + span.start,
        lines: skipped_lines + line,
        skipped_lines: skipped_lines + line,
        is_doubtful: records.len() == 1 && filled(records, 0) < 2 && delimiter.is_none(),
    };
    if options.has_header {
        let written = records.content(*row);
        header.bytes += span.len();
        header.lines +=
            1 + std::iter::successors(line_end(written, 0), |&at| line_end(written, at)).count();
        header.written = Some(written.to_vec());
    }
    Ok(Some(header))
}

/// The start of a file under one delimiter.
struct Reading {
    syntax: Syntax,
    records: Records,
    /// Which record is the header.
    row: usize,
    /// Whether it has columns, whether most records have as many, how few lines are skipped, and
    /// how many columns it has.
    merit: (bool, bool, Reverse<usize>, usize),
}

impl Reading {
    fn new(text: &[u8], is_whole: bool, delimiter: u8, options: &InputOptions) -> Option<Self> {
        let escape = options.escape.filter(|escape| Some(*escape) != options.quote);
        let syntax = Syntax { delimiter, quote: options.quote, escape, is_padded: false };
        let padded =
            Self::with(text, is_whole, Syntax { is_padded: delimiter != b' ', ..syntax }, options)?;
        let is_set_off = |column| match padded.records.raw_cell(padded.row, column) {
            [first, ..] => *first == b' ',
            [] => column + 1 == padded.width(),
        };
        let has_spaces = padded.width() > 1
            && padded.records.raw_cell(padded.row, 1).starts_with(b" ")
            && (2..padded.width()).all(is_set_off);
        if has_spaces { Some(padded) } else { Self::with(text, is_whole, syntax, options) }
    }

    fn with(text: &[u8], is_whole: bool, syntax: Syntax, options: &InputOptions) -> Option<Self> {
        let has_end = is_whole && !syntax.ends_inside_quotes(text);
        let text = if has_end { text } else { &text[..syntax.whole_records(text)] };
        let layout = Layout { syntax, columns: 0, nulls: Vec::new(), is_empty_null: true };
        let records = Records::parse(text.to_vec(), Arc::new(layout));
        let evidence = records.len().min(EVIDENCE_RECORDS);
        let may_have_title = options.has_header && options.skip_lines.is_none();
        let under_title = |row: &usize| may_have_title && is_header_under_title(&records, *row);
        let row = (1..evidence).find(under_title).or((evidence > 0).then_some(0))?;
        let width = records.values(row).count();
        let agreeing =
            (row + 1..evidence).filter(|&it| records.values(it).count() == width).count();
        let merit = (width > 1, 2 * agreeing >= evidence - row - 1, Reverse(row), width);
        Some(Self { syntax, records, row, merit })
    }

    fn width(&self) -> usize {
        self.merit.3
    }
}

/// Whether this record names columns, and all those before it are too sparse to be a header or rows.
fn is_header_under_title(records: &Records, row: usize) -> bool {
    let names = filled(records, row);
    let is_title = |above| match filled(records, above) {
        1 if records.values(above).next().is_some_and(|first| !first.is_empty()) => true,
        cells => 2 * cells < names,
    };
    let is_set_apart =
        records.line(row) > records.line(row - 1) + 1 || filled(records, row - 1) == 0;
    let is_number = |cell: &[u8]| {
        let digits = cell.trim_ascii().iter().find(|byte| !b"+-.".contains(byte));
        digits.is_some_and(u8::is_ascii_digit)
    };
    // Years can name columns, but hardly the first.
    let must_be_words = if is_set_apart { 1 } else { usize::MAX };
    let fits_rows = match row + 1 < records.len() {
        true => records.values(row + 1).count() == records.values(row).count(),
        false => is_set_apart,
    };
    names > 1
        && fits_rows
        && !records.values(row).take(must_be_words).any(|cell| is_number(&cell))
        && (0..row).all(is_title)
}

fn filled(records: &Records, row: usize) -> usize {
    records.values(row).filter(|cell| !cell.trim_ascii().is_empty()).count()
}

fn names(records: &Records, row: usize, options: &InputOptions) -> Result<Vec<String>, Cause> {
    let (width, given) = (records.values(row).count(), options.columns.len());
    if given > 0 {
        return match given == width {
            true => Ok(options.columns.clone()),
            false => Err(format!("it has {width} columns, but --columns names {given}").into()),
        };
    }
    if records.content(row).contains(&0) {
        return Err("it is not CSV text; if it is UTF-16, pass --encoding utf-16le".into());
    }
    let name = |(cell, number): (std::borrow::Cow<[u8]>, usize)| match str::from_utf8(&cell)
        .map(|name| name.trim_start_matches('\u{feff}').trim())
    {
        Ok(name) if options.has_header && !name.is_empty() => Ok(name.to_owned()),
        Err(_) if options.has_header => Err("its header is not UTF-8 text; name the file's \
                                                 encoding, as in --encoding windows-1252"
            .into()),
        _ => Ok(format!("column{number}")),
    };
    records.values(row).zip(1..).map(name).collect()
}

/// The delimiter of a line such as `sep=;`, and what follows it.
fn excel_hint(line: &[u8]) -> Option<(u8, &[u8])> {
    let (named, rest) = match line.strip_prefix(b"\"") {
        Some(quoted) => quoted.trim_ascii_end().strip_suffix(b"\"")?,
        None => line,
    }
    .strip_prefix(b"sep=")?
    .split_first()?;
    (named.is_ascii() && !b"\r\n".contains(named)).then_some((*named, rest))
}
