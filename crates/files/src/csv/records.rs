//! The records of a chunk: their cells as columns, and their own bytes.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_buffer::BooleanBuffer;
use arrow_schema::Schema;

use super::scan::{Marks, scan};
use super::syntax::{Cell, Syntax};
use super::write::CellWriter;
use crate::cells::{CellColumn, Text};
use crate::chunk::{Fault, for_each_row};

const MISQUOTED: &str = "goes on after its closing quote; if a backslash escapes quotes pass \
                         --escape '\\', and if they are ordinary text --quote none";
const NOT_UTF8: &str = "is not UTF-8 text; name the file's encoding, as in --encoding windows-1252";

/// How every record of a file is read.
#[derive(Clone, Debug)]
pub struct Layout {
    pub syntax: Syntax,
    pub columns: usize,
    /// The cells that mean null, besides the empty one.
    pub nulls: Vec<String>,
    pub is_empty_null: bool,
}

pub struct Records {
    text: Text,
    layout: Arc<Layout>,
    /// Where each cell starts, which is one byte after the last one's end.
    cells: Vec<u32>,
    records: Vec<Record>,
    quoted_breaks: Vec<u32>,
    /// Where each blank line is.
    blanks: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Record {
    first_cell: u32,
    cells: u32,
}

impl Records {
    pub fn parse(text: Vec<u8>, layout: Arc<Layout>) -> Self {
        let text = Text::new(text);
        let Marks { cells, record_ends, quoted_breaks } = scan(&text, &layout.syntax);
        let (mut records, mut blanks) = (Vec::with_capacity(record_ends.len()), Vec::new());
        let mut first_cell = 0;
        for end in record_ends {
            let line =
                || &text[cells[first_cell as usize] as usize..cells[end as usize] as usize - 1];
            if end - first_cell == 1 && line().trim_ascii_start().is_empty() {
                blanks.push(cells[first_cell as usize]);
            } else {
                records.push(Record { first_cell, cells: end - first_cell });
            }
            first_cell = end;
        }
        Self { text, layout, cells, records, quoted_breaks, blanks }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn syntax(&self) -> Syntax {
        self.layout.syntax
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn lines(&self) -> usize {
        self.records.len() + self.blanks.len() + self.quoted_breaks.len()
    }

    pub fn blank_lines(&self) -> usize {
        self.blanks.len()
    }

    /// How many lines of the chunk come before this record.
    pub fn line(&self, row: usize) -> usize {
        let start = self.span(row).start;
        let before = |places: &[u32]| places.partition_point(|&at| (at as usize) < start);
        row + before(&self.blanks) + before(&self.quoted_breaks)
    }

    /// A record's bytes, with its line break.
    #[inline(always)]
    pub fn span(&self, row: usize) -> Range<usize> {
        let Record { first_cell, cells } = self.records[row];
        let end = self.cells[(first_cell + cells) as usize] as usize;
        self.cells[first_cell as usize] as usize..end.min(self.text.len())
    }

    /// A record without its line break.
    pub fn content(&self, row: usize) -> &[u8] {
        let last = self.records[row].cells as usize - 1;
        &self.text[self.span(row).start..self.cell_span(self.records[row], last).end]
    }

    pub fn line_break(&self, row: usize) -> &[u8] {
        &self.text[self.span(row)][self.content(row).len()..]
    }

    /// A cell as it is written. The record has no fault.
    #[inline]
    pub fn raw_cell(&self, row: usize, column: usize) -> &[u8] {
        &self.text[self.cell_span(self.records[row], column)]
    }

    /// The same for neighbouring cells, with the delimiters between them.
    #[inline]
    pub fn raw_cells(&self, row: usize, columns: Range<usize>) -> &[u8] {
        let [first, last] =
            [columns.start, columns.end - 1].map(|it| self.cell_span(self.records[row], it));
        &self.text[first.start..last.end]
    }

    /// What each cell of a record says, however many it has.
    pub fn values(&self, row: usize) -> impl Iterator<Item = Cow<'_, [u8]>> {
        let record = self.records[row];
        (0..record.cells as usize).map(move |column| {
            let (span, mut unescaped) = (self.cell_span(record, column), Vec::new());
            match self.layout.syntax.cell(&self.text, span.clone(), &mut unescaped) {
                Cell::Plain(range) => self.text[range].into(),
                Cell::Unescaped => unescaped.into(),
                Cell::Misquoted => self.text[span].into(),
            }
        })
    }

    pub fn columns(
        &self,
        indices: &[usize],
        schema: &Schema,
        picks: Option<&BooleanBuffer>,
        faults: &mut Vec<Fault>,
    ) -> Vec<ArrayRef> {
        self.find_malformed(picks, faults);
        let rows = picks.map_or(self.len(), BooleanBuffer::count_set_bits);
        let mut columns: Vec<_> =
            indices.iter().map(|_| CellColumn::new(&self.text, rows)).collect();
        let mut scratch = Vec::new();
        // Row by row, since a pass for each column would fetch the whole text again.
        for_each_row(self.len(), picks, |row| {
            for (cells, &column) in columns.iter_mut().zip(indices) {
                if let Err(problem) = self.read_cell(row, column, cells, &mut scratch) {
                    let name = schema.field(column).name();
                    let message = format!("the cell in `{name}` {problem}");
                    faults.push(Fault { row, column: Some(name.clone()), message });
                }
            }
        });
        columns.into_iter().map(CellColumn::finish).collect()
    }

    /// The picked records as they are written, each with one more cell from each of `extras`.
    pub fn copy(&self, picks: &BooleanBuffer, extras: &mut [CellWriter]) -> Vec<u8> {
        let rows = picks.count_set_bits();
        let share = (self.text.len() as u64 * rows as u64 / self.len().max(1) as u64) as usize;
        let mut out = Vec::with_capacity(share + share / 8 + extras.len() * rows * 32);
        if extras.is_empty() && self.blanks.is_empty() {
            for (first, end) in picks.set_slices() {
                out.extend_from_slice(&self.text[self.span(first).start..self.span(end - 1).end]);
            }
            return out;
        }
        for (index, row) in picks.set_indices().enumerate() {
            let content = self.content(row);
            out.extend_from_slice(content);
            for extra in &mut *extras {
                out.push(self.layout.syntax.delimiter);
                extra.write(index, &mut out);
            }
            out.extend_from_slice(&self.text[self.span(row)][content.len()..]);
        }
        out
    }

    #[inline(always)]
    fn cell_span(&self, record: Record, column: usize) -> Range<usize> {
        let index = record.first_cell as usize + column;
        let (start, end) = (self.cells[index] as usize, self.cells[index + 1] as usize - 1);
        let is_last = column + 1 == record.cells as usize;
        start..end - usize::from(is_last && start < end && self.text[end - 1] == b'\r')
    }

    #[inline(always)]
    fn read_cell(
        &self,
        row: usize,
        column: usize,
        cells: &mut CellColumn,
        scratch: &mut Vec<u8>,
    ) -> Result<(), &'static str> {
        let (record, layout) = (self.records[row], &*self.layout);
        let is_null = |cell: &[u8]| {
            (cell.is_empty() && layout.is_empty_null)
                || layout.nulls.iter().any(|null| null.as_bytes() == cell)
        };
        if record.cells as usize == layout.columns {
            match layout.syntax.cell(&self.text, self.cell_span(record, column), scratch) {
                Cell::Plain(range) if !is_null(&self.text[range.clone()]) => {
                    return cells.push(range).map_err(|_| NOT_UTF8);
                }
                Cell::Unescaped if !is_null(scratch) => {
                    return cells.push_unescaped(scratch).map_err(|_| NOT_UTF8);
                }
                Cell::Misquoted => {
                    cells.push_null();
                    return Err(MISQUOTED);
                }
                _ => {}
            }
        }
        cells.push_null();
        Ok(())
    }

    fn find_malformed(&self, picks: Option<&BooleanBuffer>, faults: &mut Vec<Fault>) {
        let (columns, mut scratch) = (self.layout.columns, Vec::new());
        let mut quoted_breaks = self.quoted_breaks.iter().peekable();
        for (row, &record) in self.records.iter().enumerate() {
            let mut has_breaks = false;
            while quoted_breaks.next_if(|&&at| (at as usize) < self.span(row).end).is_some() {
                has_breaks = true;
            }
            // A quote that was never closed seems to end at the next one, lines later.
            let is_misquoted = |column| {
                let span = self.cell_span(record, column);
                matches!(self.layout.syntax.cell(&self.text, span, &mut scratch), Cell::Misquoted)
            };
            let message = if has_breaks && (0..record.cells as usize).any(is_misquoted) {
                format!("a quote is not closed on its line, and its cell {MISQUOTED}")
            } else if record.cells as usize != columns {
                let plural = if record.cells == 1 { "" } else { "s" };
                format!("the record has {} cell{plural}, and should have {columns}", record.cells)
            } else {
                continue;
            };
            if picks.is_none_or(|picks| picks.value(row)) {
                faults.push(Fault { row, column: None, message });
            }
        }
    }
}
