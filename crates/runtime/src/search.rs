//! `contains` for a block of rows: one pass over their bytes, in place of a search for each.

use arrow_array::cast::AsArray;
use arrow_array::{GenericStringArray, OffsetSizeTrait, StringViewArray};
use arrow_buffer::ToByteSlice;
use arrow_buffer::bit_iterator::BitIndexIterator;
use memchr::memmem::Finder;
use rowsplit_codegen::{Storage, Strings, WORD_ROWS};

use crate::column::Column;

/// With fewer than one row in this many live, each is searched by itself.
const SPARSE: usize = 6;

/// Sets the bit in `found` of each live row that holds the needle.
pub(crate) fn contains(
    column: &Column,
    needle: &Finder,
    first_row: usize,
    live: &[u64],
    found: &mut [u64],
) {
    let rows = (column.array.len() - first_row).min(live.len() * WORD_ROWS);
    let mut block = Block { needle, first_row, rows, live, found };
    match column.storage {
        Storage::Text(Strings::Offsets32) => block.search_offsets(column.array.as_string::<i32>()),
        Storage::Text(Strings::Offsets64) => block.search_offsets(column.array.as_string::<i64>()),
        _ => block.search_views(column.array.as_string_view()),
    }
    found.iter_mut().zip(live).for_each(|(found, live)| *found &= live);
}

struct Block<'a> {
    needle: &'a Finder<'a>,
    first_row: usize,
    rows: usize,
    live: &'a [u64],
    found: &'a mut [u64],
}

impl<'a> Block<'a> {
    fn search_offsets<O: OffsetSizeTrait>(&mut self, array: &GenericStringArray<O>) {
        if self.is_sparse() {
            return self.search_each(|row| array.value(row));
        }
        let offsets = &array.value_offsets()[self.first_row..=self.first_row + self.rows];
        let data = &array.value_data()[..offsets[self.rows].as_usize()];
        let (mut row, mut from) = (0, offsets[0].as_usize());
        while let Some(hit) = self.needle.find(&data[from..]).map(|it| from + it) {
            while offsets[row + 1].as_usize() <= hit {
                row += 1;
            }
            // A hit that runs into the next row is the last that this one can have.
            from = offsets[row + 1].as_usize();
            self.set(row, hit + self.needle.needle().len() <= from);
        }
    }

    /// Long values usually follow one another in a buffer, so one search serves all the rows up to its hit.
    fn search_views(&mut self, array: &StringViewArray) {
        if self.is_sparse() {
            return self.search_each(|row| array.value(row));
        }
        let views = &array.views()[self.first_row..][..self.rows];
        let width = self.needle.needle().len();
        let mut searched = Searched::default();
        for row in self.live_rows() {
            let view = views[row];
            let (length, buffer, start) =
                (view as u32 as usize, (view >> 64) as u32 as usize, (view >> 96) as usize);
            let is_found = if length <= 12 {
                length >= width && self.needle.find(&view.to_le_bytes()[4..4 + length]).is_some()
            } else {
                let end = start + length;
                if !searched.covers(buffer, start, end - width.min(length)) {
                    let follows = buffer == searched.buffer
                        && (searched.start..=searched.hit + width + 64).contains(&start);
                    let data = &array.data_buffers()[buffer];
                    let limit = if follows { data.len().min(end + READ_AHEAD) } else { end };
                    let hit = self.needle.find(&data[start..limit]);
                    let unsearched = (limit + 1).saturating_sub(width).max(start);
                    searched = Searched {
                        buffer,
                        start,
                        hit: hit.map_or(unsearched, |it| start + it),
                        is_hit: hit.is_some(),
                    };
                }
                searched.is_hit && searched.hit + width <= end
            };
            self.set(row, is_found);
        }
    }

    fn search_each<'t>(&mut self, text: impl Fn(usize) -> &'t str) {
        for row in self.live_rows() {
            self.set(row, self.needle.find(text(self.first_row + row).as_bytes()).is_some());
        }
    }

    fn is_sparse(&self) -> bool {
        self.live.iter().map(|word| word.count_ones() as usize).sum::<usize>() * SPARSE < self.rows
    }

    fn live_rows(&self) -> BitIndexIterator<'a> {
        BitIndexIterator::new(self.live.to_byte_slice(), 0, self.rows)
    }

    fn set(&mut self, row: usize, is_found: bool) {
        self.found[row / WORD_ROWS] |= u64::from(is_found) << (row % WORD_ROWS);
    }
}

/// How far past a value a search goes on, for the values that are likely to follow it.
const READ_AHEAD: usize = 4096;

/// In `buffer`, the needle starts nowhere from `start` up to `hit`.
#[derive(Default)]
struct Searched {
    buffer: usize,
    start: usize,
    hit: usize,
    /// Whether it starts at `hit`, or the search ended there.
    is_hit: bool,
}

impl Searched {
    /// Whether it settles a value in which the needle could start from `first` to `last`.
    fn covers(&self, buffer: usize, first: usize, last: usize) -> bool {
        buffer == self.buffer
            && self.start <= first
            && if self.is_hit { first <= self.hit } else { last < self.hit }
    }
}
