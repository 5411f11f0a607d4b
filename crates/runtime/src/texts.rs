//! Finds a row's text together with the bytes after it, which vector code may read too.

use std::hint::select_unpredictable;

use arrow_array::OffsetSizeTrait;
use arrow_buffer::Buffer;
use rowsplit_codegen::{Storage, Strings, WORD_ROWS, prefetch};

use crate::column::Column;

/// A view holds text up to this long itself.
pub(crate) const INLINE_BYTES: u32 = 12;

/// Where live rows lie closer than this many bytes, the processor reads ahead by itself.
const SPARSE_BYTES: usize = 128;

/// What a search reads at once.
const FETCHED_BYTES: usize = 64;

pub(crate) trait Texts<'a>: Copy {
    /// The buffer from the text's start to its own end, and the text's length.
    fn at(self, row: usize) -> (&'a [u8], usize);

    /// The average length of the texts that start at this row, from a few.
    fn bytes_a_row(self, first_row: usize) -> usize;
}

#[derive(Clone, Copy)]
pub(crate) struct Offsets<'a, O> {
    pub offsets: &'a [O],
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub(crate) struct Views<'a> {
    /// The length, four bytes of text, and for long text its buffer and its offset.
    pub views: &'a [[u32; 4]],
    pub bytes: &'a [u8],
    pub buffers: &'a [Buffer],
}

impl<'a, O: OffsetSizeTrait> Offsets<'a, O> {
    pub fn of(column: &'a Column) -> Self {
        Self { offsets: column.values.typed_data(), data: &column.data()[0] }
    }
}

impl<'a> Views<'a> {
    pub fn of(column: &'a Column) -> Self {
        let views = column.values.typed_data::<u32>().as_chunks().0;
        Self { views, bytes: &column.values, buffers: column.data() }
    }
}

impl<'a, O: OffsetSizeTrait> Texts<'a> for Offsets<'a, O> {
    #[inline(always)]
    fn at(self, row: usize) -> (&'a [u8], usize) {
        let (end, start) = (self.offsets[row + 1].as_usize(), self.offsets[row].as_usize());
        (&self.data[start..], end - start)
    }

    fn bytes_a_row(self, first_row: usize) -> usize {
        let last = (first_row + WORD_ROWS).min(self.offsets.len() - 1);
        (self.offsets[last] - self.offsets[first_row]).as_usize() / WORD_ROWS
    }
}

impl<'a> Texts<'a> for Views<'a> {
    #[inline(always)]
    fn at(self, row: usize) -> (&'a [u8], usize) {
        let [length, _, buffer, offset] = self.views[row];
        let is_inline = length <= INLINE_BYTES;
        let buffer = self.buffers.get(select_unpredictable(is_inline, 0, buffer as usize));
        let buffer = buffer.map_or(&[][..], Buffer::as_slice);
        let bytes = select_unpredictable(is_inline, self.bytes, buffer);
        let start = select_unpredictable(is_inline, 16 * row + 4, offset as usize);
        (&bytes[start..], length as usize)
    }

    fn bytes_a_row(self, first_row: usize) -> usize {
        self.views[first_row..].iter().take(8).map(|view| view[0] as usize).sum::<usize>() / 8
    }
}

/// Asks for the text of all live rows at once, so that a loop over them does not wait for each.
pub(crate) fn fetch_if_sparse(column: &Column, first_row: usize, live: &[u64]) {
    fn fetch<'a>(texts: impl Texts<'a>, first_row: usize, live: &[u64]) {
        let rows: usize = live.iter().map(|word| word.count_ones() as usize).sum();
        if rows * SPARSE_BYTES > live.len() * WORD_ROWS * texts.bytes_a_row(first_row) {
            return;
        }
        for (&word, first_row) in live.iter().zip((first_row..).step_by(WORD_ROWS)) {
            for row in set_bits(word) {
                let start = texts.at(first_row + row).0.as_ptr();
                prefetch(start);
                prefetch(start.wrapping_add(FETCHED_BYTES - 1));
            }
        }
    }
    match column.storage {
        Storage::Text(Strings::Offsets32) => fetch(Offsets::<i32>::of(column), first_row, live),
        Storage::Text(Strings::Offsets64) => fetch(Offsets::<i64>::of(column), first_row, live),
        _ => fetch(Views::of(column), first_row, live),
    }
}

/// The first `N` bytes, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn window<'a, const N: usize>(bytes: &'a [u8], spare: &'a mut [u8; N]) -> &'a [u8; N] {
    #[cold]
    fn pad(bytes: &[u8], spare: &mut [u8]) {
        let (start, rest) = spare.split_at_mut(bytes.len());
        start.copy_from_slice(bytes);
        rest.fill(0);
    }
    bytes.first_chunk().unwrap_or_else(|| {
        pad(bytes, spare);
        spare
    })
}

/// The places of a word's set bits, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
