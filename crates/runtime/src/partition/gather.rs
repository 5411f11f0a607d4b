//! The inner loops: one for each way that Arrow lays values out.

use std::ops::Range;

use arrow_buffer::{ArrowNativeType, BooleanBuffer, BooleanBufferBuilder, bit_util};

use super::picks::{BLOCK_ROWS, Gather};

pub struct Fixed<'a, T> {
    pub source: &'a [T],
    pub values: Vec<T>,
}

impl<T: Copy> Gather for Fixed<'_, T> {
    fn rows(&mut self, base: usize, rows: &[u16]) {
        let rest = &self.source[base..];
        let rows = rows.iter().map(|&row| usize::from(row));
        match rest.first_chunk::<BLOCK_ROWS>() {
            // The remainder changes no row, and spares the bounds check.
            Some(block) => self.values.extend(rows.map(|row| block[row % BLOCK_ROWS])),
            None => self.values.extend(rows.map(|row| rest[row])),
        }
    }

    fn run(&mut self, rows: Range<usize>) {
        self.values.extend_from_slice(&self.source[rows]);
    }
}

pub struct Bits<'a> {
    pub source: &'a BooleanBuffer,
    pub bits: BooleanBufferBuilder,
}

impl Gather for Bits<'_> {
    fn rows(&mut self, base: usize, rows: &[u16]) {
        let (bytes, base) = (self.source.values(), base + self.source.offset());
        for rows in rows.chunks(64) {
            let bit = |row: &u16| u64::from(bit_util::get_bit(bytes, base + usize::from(*row)));
            let word = rows.iter().rfold(0, |word, row| word << 1 | bit(row));
            self.bits.append_word(word, rows.len());
        }
    }

    fn run(&mut self, rows: Range<usize>) {
        let offset = self.source.offset();
        self.bits.append_packed_range(rows.start + offset..rows.end + offset, self.source.values());
    }
}

/// Values of any length, which lie between offsets.
pub struct Bytes<'a, O> {
    source_offsets: &'a [O],
    source: &'a [u8],
    pub offsets: Vec<O>,
    pub bytes: Vec<u8>,
}

/// The widest move that stands in for a call to copy a short value.
const WIDEST_MOVE: usize = 64;

impl<'a, O: ArrowNativeType> Bytes<'a, O> {
    pub fn new(source_offsets: &'a [O], source: &'a [u8], count: usize) -> Self {
        let mut offsets = Vec::with_capacity(count + 1);
        offsets.push(O::default());
        let rows = source_offsets.len() - 1;
        let total = source_offsets[rows].as_usize() - source_offsets[0].as_usize();
        let share = (total as f64 * count as f64 / rows as f64 * 1.05) as usize;
        let bytes = Vec::with_capacity(share.min(total) + WIDEST_MOVE);
        Self { source_offsets, source, offsets, bytes }
    }

    /// Moves `N` bytes for each value that has no more; the next value overwrites the excess.
    #[inline(always)]
    fn copy<const N: usize>(&mut self, base: usize, rows: &[u16]) {
        let (source, source_offsets) = (self.source, &self.source_offsets[base..]);
        let mut bytes = std::mem::take(&mut self.bytes);
        self.offsets.extend(rows.iter().map(|&row| {
            let end = source_offsets[usize::from(row) + 1].as_usize();
            let start = source_offsets[usize::from(row)].as_usize();
            let length = bytes.len() + (end - start);
            match source.get(start..start + N) {
                Some(wide) if end - start <= N => {
                    bytes.extend_from_slice(wide);
                    bytes.truncate(length);
                }
                _ => bytes.extend_from_slice(&source[start..end]),
            }
            O::usize_as(length)
        }));
        self.bytes = bytes;
    }
}

impl<O: ArrowNativeType> Gather for Bytes<'_, O> {
    fn rows(&mut self, base: usize, rows: &[u16]) {
        let end = (base + BLOCK_ROWS).min(self.source_offsets.len() - 1);
        let bytes = self.source_offsets[end].as_usize() - self.source_offsets[base].as_usize();
        match bytes / (end - base) {
            ..8 => self.copy::<16>(base, rows),
            8..16 => self.copy::<32>(base, rows),
            _ => self.copy::<WIDEST_MOVE>(base, rows),
        }
    }

    fn run(&mut self, rows: Range<usize>) {
        let start = self.source_offsets[rows.start].as_usize();
        let end = self.source_offsets[rows.end].as_usize();
        let shift = self.bytes.len().wrapping_sub(start);
        let ends = &self.source_offsets[rows.start + 1..=rows.end];
        self.offsets.extend(ends.iter().map(|end| O::usize_as(end.as_usize().wrapping_add(shift))));
        self.bytes.extend_from_slice(&self.source[start..end]);
    }
}
