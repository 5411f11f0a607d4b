//! Keeps kernels inside their buffers. They read whole words of rows and a few bytes past short
//! text, so a column's last rows are served from padded copies.

use arrow_buffer::{BooleanBuffer, Buffer};
use rowsplit_codegen::{Buffers, Layout, Storage, Strings, TEXT_PADDING, WORD_ROWS};

use rowsplit_frontend::ir::FieldId;

use crate::Input;
use crate::column::Column;
use crate::kernels::Compiled;

/// The addresses that a kernel reads each column at, which change towards the end of the input.
pub(crate) struct Addresses {
    current: Vec<Buffers>,
    /// The latest first.
    changes: Vec<Change>,
    copies: Vec<Vec<u8>>,
    bitmaps: Vec<Buffer>,
    tables: Vec<Vec<*const u8>>,
    rows: usize,
}

/// From this word on, one address of a column is another.
struct Change {
    word: usize,
    column: usize,
    part: fn(&mut Buffers) -> &mut *const u8,
    address: *const u8,
}

impl Addresses {
    /// Those of the input's columns, or of `only` one. The input must outlive the result.
    pub fn new(input: &Input, compiled: &Compiled, only: Option<FieldId>) -> Self {
        let rows = input.rows;
        let mut this = Self {
            current: Vec::new(),
            changes: Vec::new(),
            copies: Vec::new(),
            bitmaps: Vec::new(),
            tables: Vec::new(),
            rows,
        };
        for (index, column) in input.columns.iter().enumerate() {
            let unused = std::ptr::null();
            this.current.push(Buffers { validity: unused, values: unused, data: unused });
            if only.is_none_or(|field| field.index() == index) {
                this.add(column, compiled.layouts[index]);
                if compiled.kernel.needs_padding[index] && column.keys.is_none() {
                    this.pad_text(column);
                }
            }
        }
        this.changes.sort_unstable_by_key(|change| std::cmp::Reverse(change.word));
        this
    }

    /// The addresses from `word` on, and the word before which they hold. `word` may only grow.
    pub fn at(&mut self, word: usize) -> (*const Buffers, usize) {
        while let Some(change) = self.changes.pop_if(|change| change.word <= word) {
            *(change.part)(&mut self.current[change.column]) = change.address;
        }
        (self.current.as_ptr(), self.changes.last().map_or(usize::MAX, |change| change.word))
    }

    fn add(&mut self, column: &Column, layout: Layout) {
        if layout.has_nulls {
            let all_valid = || BooleanBuffer::new_set(self.rows).into_inner();
            let bitmap =
                column.nulls.as_ref().map_or_else(all_valid, |nulls| nulls.inner().sliced());
            self.add_words(|it| &mut it.validity, &bitmap, WORD_ROWS / 8);
            self.bitmaps.push(bitmap);
        }
        let value_bits = match column.storage {
            _ if column.keys.is_some() => return,
            Storage::Other => return,
            Storage::Boolean => 1,
            Storage::Whole(whole) => 8 * usize::from(whole.bytes),
            Storage::Float32 => 32,
            Storage::Float64 => 64,
            Storage::Text(Strings::Views) | Storage::Binary(Strings::Views) => {
                let table: Vec<_> =
                    column.data().iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect();
                self.set(|it| &mut it.data, table.as_ptr().cast());
                self.tables.push(table);
                128
            }
            Storage::Text(strings) | Storage::Binary(strings) => {
                return self.add_offsets(column, strings.entry_bytes());
            }
        };
        self.add_words(|it| &mut it.values, &column.values, value_bits * WORD_ROWS / 8);
    }

    /// A buffer that has `word_bytes` for each word of rows.
    fn add_words(
        &mut self,
        part: fn(&mut Buffers) -> &mut *const u8,
        buffer: &[u8],
        word_bytes: usize,
    ) {
        self.set(part, buffer.as_ptr());
        if !self.rows.is_multiple_of(WORD_ROWS) {
            let word = self.rows / WORD_ROWS;
            let rest = &buffer[word * word_bytes..];
            self.switch(
                word,
                part,
                padded(&rest[..rest.len().min(word_bytes)], word_bytes),
                word * word_bytes,
            );
        }
    }

    fn add_offsets(&mut self, column: &Column, size: usize) {
        self.set(|it| &mut it.values, column.values.as_ptr());
        self.set(|it| &mut it.data, column.data()[0].as_ptr());
        if !self.rows.is_multiple_of(WORD_ROWS) {
            let word = self.rows / WORD_ROWS;
            let rest = &column.values[word * WORD_ROWS * size..(self.rows + 1) * size];
            // The rows past the end are empty.
            let mut copy = rest[rest.len() - size..].repeat(WORD_ROWS + 1);
            copy[..rest.len()].copy_from_slice(rest);
            self.switch(word, |it| &mut it.values, copy, word * WORD_ROWS * size);
        }
    }

    fn pad_text(&mut self, column: &Column) {
        let offset = |row: usize| match column.storage {
            Storage::Text(Strings::Offsets32) => {
                column.values.typed_data::<i32>()[row.min(self.rows)] as usize
            }
            _ => column.values.typed_data::<i64>()[row.min(self.rows)] as usize,
        };
        let data = &column.data()[0];
        let is_near_the_end =
            |word: &usize| offset((word + 1) * WORD_ROWS - 1) + TEXT_PADDING > data.len();
        if let Some(word) =
            (0..self.rows.div_ceil(WORD_ROWS)).rev().take_while(is_near_the_end).last()
        {
            let (start, end) = (offset(word * WORD_ROWS), offset(self.rows));
            self.switch(
                word,
                |it| &mut it.data,
                padded(&data[start..end], end - start + TEXT_PADDING),
                start,
            );
        }
    }

    fn set(&mut self, part: fn(&mut Buffers) -> &mut *const u8, address: *const u8) {
        if let Some(buffers) = self.current.last_mut() {
            *part(buffers) = address;
        }
    }

    /// From `word` on, reads `copy` in place of what lies `skipped` bytes into the buffer.
    fn switch(
        &mut self,
        word: usize,
        part: fn(&mut Buffers) -> &mut *const u8,
        copy: Vec<u8>,
        skipped: usize,
    ) {
        let (column, address) = (self.current.len() - 1, copy.as_ptr().wrapping_sub(skipped));
        self.changes.push(Change { word, column, part, address });
        self.copies.push(copy);
    }
}

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    let mut copy = Vec::with_capacity(length);
    copy.extend_from_slice(bytes);
    copy.resize(length, 0);
    copy
}
