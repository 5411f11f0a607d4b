//! The lines of a chunk: their values as columns, and their own bytes.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_buffer::BooleanBuffer;

use super::object::for_each_member;
use super::write::MemberWriter;
use crate::cells::{CellColumn, Text, line_end};
use crate::chunk::{Fault, Purpose, for_each_row};

/// The keys that are columns, in order.
#[derive(Clone, Default)]
pub struct Keys {
    names: Vec<String>,
    indices: HashMap<String, usize>,
    /// The key that outputs add, and that no line may therefore have.
    pub reserved: Option<String>,
    /// Whether an output would lose the value of any other key.
    pub is_closed: bool,
}

impl Keys {
    pub fn named(names: &[String]) -> Self {
        let mut keys = Self::default();
        names.iter().for_each(|name| _ = keys.add(name, 0));
        keys
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Gives its index. `likely` spares a look-up, since most lines have their keys in one order.
    pub fn add(&mut self, name: &str, likely: usize) -> usize {
        self.find(name, likely).unwrap_or_else(|| {
            self.indices.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    #[inline]
    fn find(&self, name: &str, likely: usize) -> Option<usize> {
        match self.names.get(likely) {
            Some(known) if known == name => Some(likely),
            _ => self.indices.get(name).copied(),
        }
    }
}

pub struct Lines {
    text: Text,
    keys: Arc<Keys>,
    rows: Vec<Line>,
    lines: usize,
}

#[derive(Clone, Copy)]
struct Line {
    start: u32,
    /// After its line break.
    end: u32,
    number: u32,
}

impl Lines {
    pub fn parse(text: Vec<u8>, keys: Arc<Keys>) -> Self {
        let (mut rows, mut start, mut lines) = (Vec::new(), 0, 0);
        while start < text.len() {
            let end = line_end(&text, start).unwrap_or(text.len());
            if !text[start..end].trim_ascii_start().is_empty() {
                rows.push(Line { start: start as u32, end: end as u32, number: lines as u32 });
            }
            (start, lines) = (end, lines + 1);
        }
        Self { text: Text::new(text), keys, rows, lines }
    }

    /// The length of the whole lines in a text.
    pub fn whole_lines(text: &[u8]) -> usize {
        let settled = text.strip_suffix(b"\r").unwrap_or(text);
        memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |at| at + 1)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    /// How many lines of the chunk come before this row.
    pub fn line(&self, row: usize) -> usize {
        self.rows[row].number as usize
    }

    /// A line without its line break.
    pub fn content(&self, row: usize) -> &[u8] {
        let line = &self.text[self.span(row)];
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    /// Adds every key to `keys`, and calls `visit` with its index and each of its values.
    pub fn for_each_value(&self, keys: &mut Keys, mut visit: impl FnMut(usize, &str)) {
        for row in 0..self.len() {
            let mut likely = 0;
            // A line that is not JSON is reported when its row is read.
            let _ = self.members(row, |key, value| {
                likely = keys.add(key, likely) + 1;
                visit(likely - 1, value);
            });
        }
    }

    /// Calls `visit` with each key and value of a row.
    #[inline]
    fn members<'a>(&'a self, row: usize, visit: impl FnMut(&str, &'a str)) -> Result<(), String> {
        let line = self.text.utf8(self.span(row)).ok_or(
            "the line is not UTF-8 text; name the file's encoding, as in --encoding windows-1252",
        )?;
        for_each_member(line.trim_ascii_end(), visit)
    }

    pub fn columns(
        &self,
        indices: &[usize],
        picks: Option<&BooleanBuffer>,
        purpose: Purpose,
        faults: &mut Vec<Fault>,
    ) -> Vec<ArrayRef> {
        let (keys, rows) = (&*self.keys, picks.map_or(self.len(), BooleanBuffer::count_set_bits));
        let mut columns: Vec<_> =
            indices.iter().map(|_| CellColumn::new(&self.text, rows)).collect();
        // Each key's latest value, and the row that it is from.
        let mut values = vec![(usize::MAX, ""); keys.names.len()];
        let refuses_others = keys.is_closed && purpose == Purpose::Output;
        for_each_row(self.len(), picks, |row| {
            let (mut likely, mut problem) = (0, None);
            let read = self.members(row, |key, value| match keys.find(key, likely) {
                Some(index) if values[index].0 == row && indices.contains(&index) => {
                    problem = Some(format!("the line has the key `{key}` twice"));
                }
                Some(index) => (values[index], likely) = ((row, value), index + 1),
                None if keys.reserved.as_deref() == Some(key) => {
                    problem = Some(format!(
                        "the line already has `{key}`; rename ours with --error-column"
                    ));
                }
                None if refuses_others => {
                    problem = Some(format!(
                        "the key `{key}` is not in the first lines, which give the output its \
                         columns; name it with --columns"
                    ));
                }
                None => {}
            });
            let problem = read.err().or(problem);
            for (column, &index) in columns.iter_mut().zip(indices) {
                match values[index] {
                    (from, value) if from == row && value != "null" && problem.is_none() => {
                        let start = value.as_ptr().addr() - self.text.as_ptr().addr();
                        // It is part of a line that is UTF-8.
                        let _ = column.push(start..start + value.len());
                    }
                    _ => column.push_null(),
                }
            }
            faults.extend(problem.map(|message| Fault { row, column: None, message }));
        });
        columns.into_iter().map(CellColumn::finish).collect()
    }

    /// The picked lines as they are written, each with one more member from each of `extras`.
    pub fn copy(&self, picks: &BooleanBuffer, extras: &mut [MemberWriter]) -> Vec<u8> {
        let mut out = Vec::with_capacity(picks.set_indices().map(|row| self.span(row).len()).sum());
        for (index, row) in picks.set_indices().enumerate() {
            let line = &self.text[self.span(row)];
            let (open, close) = line.split_at(line.trim_ascii_end().len() - 1);
            out.extend_from_slice(open);
            for extra in &mut *extras {
                if !out.trim_ascii_end().ends_with(b"{") {
                    out.push(b',');
                }
                extra.write(index, &mut out);
            }
            out.extend_from_slice(close);
        }
        out
    }

    fn span(&self, row: usize) -> Range<usize> {
        self.rows[row].start as usize..self.rows[row].end as usize
    }
}
