//! Looks for a pattern in a word of rows, with the processor's widest vectors.
//!
//! Where the rows' bytes lie together, one pass marks each byte at which the pattern starts, and
//! each row then reads its own marks. Only where marks are few does either step branch on them.

use arrow_array::OffsetSizeTrait;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x16, u8x64, u32x16};
use rowsplit_codegen::{ByteTest, NEEDLE_BYTES, Needle, Probe, Storage, Strings, WORD_ROWS};
use rowsplit_javalib::text::Place;

use crate::column::Column;
use crate::texts::{INLINE_BYTES, Offsets, Texts, Views, fetch_if_sparse, set_bits, window};

/// With fewer live rows in a word, each is searched by itself.
const DENSE_ROWS: u32 = 12;

/// The same with more bytes in a word.
const DENSE_BYTES: usize = 8192;

/// What one step of the pass reads.
const WINDOW: usize = 128 + NEEDLE_BYTES;

/// The marks that one load gives, wherever in a byte they start.
const LOADED_MARKS: u32 = 56;

/// The probes that go over every byte, before any other is tried.
const LEADING_PROBES: usize = 3;

/// With no more marks in a stretch, each finds its row.
const FEW_MARKS: u32 = 8;

/// A number for each row of a word.
type Lanes = [u32; WORD_ROWS];

/// Sets the bit in `found` of each live row that has the needle.
pub(crate) fn search(
    column: &Column,
    needle: &Needle,
    first_row: usize,
    live: &[u64],
    found: &mut [u64],
) {
    fetch_if_sparse(column, first_row, live);
    let words = Words { first_row, live, found };
    dispatch!(Level::new(), simd => {
        let search = Search { simd, needle, marks: [0; _], spare: [0; _] };
        match column.storage {
            Storage::Text(Strings::Offsets32) => search.run(Offsets::<i32>::of(column), words),
            Storage::Text(Strings::Offsets64) => search.run(Offsets::<i64>::of(column), words),
            _ => search.run(Views::of(column), words),
        }
    })
}

struct Words<'a> {
    first_row: usize,
    live: &'a [u64],
    found: &'a mut [u64],
}

struct Search<'a, S> {
    simd: S,
    needle: &'a Needle,
    /// A bit for each byte of a stretch, with room for a load from the last.
    marks: [u8; DENSE_BYTES / 8 + 8],
    spare: [u8; WINDOW],
}

/// Some rows of a word, whose texts lie in the first `size` of the bytes.
struct Stretch<'a> {
    bytes: &'a [u8],
    size: usize,
    starts: &'a Lanes,
    lengths: &'a Lanes,
    rows: u64,
}

trait Stretches<'a>: Texts<'a> {
    /// Searches those live rows of a whole word that lie together. Gives the hits, and the others.
    fn search_together<S: Simd>(self, search: &mut Search<S>, row: usize, live: u64) -> (u64, u64);
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    fn run<'a>(mut self, texts: impl Stretches<'a>, words: Words) {
        for (index, (&live, found)) in words.live.iter().zip(words.found).enumerate() {
            let first_row = words.first_row + index * WORD_ROWS;
            let (mut hits, others) = match live.count_ones() >= DENSE_ROWS {
                true => texts.search_together(&mut self, first_row, live),
                false => (0, live),
            };
            for row in set_bits(others) {
                let (bytes, length) = texts.at(first_row + row);
                hits |= u64::from(self.is_in(bytes, length)) << row;
            }
            *found = hits;
        }
    }

    #[inline(always)]
    fn is_in(&mut self, bytes: &[u8], length: usize) -> bool {
        let places = length.saturating_sub(self.needle.pattern.classes.len() - 1);
        let (mut from, end) = match self.needle.pattern.place {
            Place::Anywhere => (0, places),
            Place::End => (places.saturating_sub(1), places),
            Place::Start | Place::Whole => (0, places.min(1)),
        };
        loop {
            let [marks] = starts(self.simd, self.needle, window(&bytes[from..], &mut self.spare));
            if end - from <= 64 {
                return (marks.trailing_zeros() as usize) < end - from;
            }
            if marks != 0 {
                return true;
            }
            from += 64;
        }
    }

    #[inline(always)]
    fn hits(&mut self, stretch: Stretch) -> u64 {
        let (steps, marks) = self.mark(&stretch);
        if steps == 0 {
            return 0;
        }
        let rest = self.needle.pattern.classes.len() as u32 - 1;
        let mut counts = lanes(|row| stretch.lengths[row].saturating_sub(rest));
        let mut starts = *stretch.starts;
        if self.needle.pattern.place == Place::End {
            starts = lanes(|row| starts[row].wrapping_add(counts[row]).wrapping_sub(1));
        }
        if self.needle.pattern.place != Place::Anywhere {
            counts = lanes(|row| counts[row].min(1));
        }
        if marks <= FEW_MARKS {
            let mut hits = 0;
            for step in set_bits(steps) {
                let mut marks = u128::from_le_bytes(self.marks.as_chunks().0[step]);
                while marks != 0 {
                    let place = 128 * step as u32 + marks.trailing_zeros();
                    hits |=
                        rows_where(self.simd, |row| place.wrapping_sub(starts[row]) < counts[row]);
                    marks &= marks - 1;
                }
            }
            return hits & stretch.rows;
        }
        let distances = lanes(|row| self.distance_to_mark(starts[row]));
        let hits = rows_where(self.simd, |row| distances[row] < counts[row].min(LOADED_MARKS));
        let mut hits = hits & stretch.rows;
        let long = rows_where(self.simd, |row| counts[row] > LOADED_MARKS);
        for row in set_bits(long & stretch.rows & !hits) {
            let mut steps = (LOADED_MARKS..counts[row]).step_by(LOADED_MARKS as usize);
            let is_hit = steps.any(|skipped| {
                let left = (counts[row] - skipped).min(LOADED_MARKS);
                self.distance_to_mark(starts[row] + skipped) < left
            });
            hits |= u64::from(is_hit) << row;
        }
        hits
    }

    /// Fills `marks`. Gives a bit for each step of 128 bytes that has any, and their number.
    #[inline(always)]
    fn mark(&mut self, stretch: &Stretch) -> (u64, u32) {
        let probes = &self.needle.probes[..];
        let (mut steps, tried) = match probes.len() {
            1 => (self.mark_leading::<1>(stretch), 1),
            2 => (self.mark_leading::<2>(stretch), 2),
            _ => (self.mark_leading::<LEADING_PROBES>(stretch), LEADING_PROBES),
        };
        let is_exact = steps.is_some() && tried == probes.len();
        let all_steps = !u64::MAX.unbounded_shl(stretch.size.div_ceil(128) as u32);
        let (steps, mut count) = (steps.get_or_insert(all_steps), 0);
        for step in set_bits(*steps) {
            let out = &mut self.marks.as_chunks_mut::<16>().0[step];
            if !is_exact {
                let window = window(&stretch.bytes[128 * step..], &mut self.spare);
                *out = joined(starts(self.simd, self.needle, window)).to_le_bytes();
            }
            let marks = u128::from_le_bytes(*out).count_ones();
            *steps ^= u64::from(marks == 0) << step;
            count += marks;
        }
        (*steps, count)
    }

    /// The same by the first probes alone, if they are simple enough to stay in registers.
    #[inline(always)]
    fn mark_leading<const N: usize>(&mut self, stretch: &Stretch) -> Option<u64> {
        let simd = self.simd;
        let mut probes = [(0, 0, 0); N];
        for (simple, probe) in probes.iter_mut().zip(self.needle.probes.first_chunk::<N>()?) {
            let ByteTest::Masked { mask, wanted } = probe.test else { return None };
            *simple = (usize::from(probe.offset) % NEEDLE_BYTES, mask[0], wanted[0]);
        }
        let mut steps = 0;
        let outs = self.marks.as_chunks_mut::<16>().0.iter_mut().take(stretch.size.div_ceil(128));
        for (step, out) in outs.enumerate() {
            let window = window(&stretch.bytes[128 * step..], &mut self.spare);
            let mut marks = [0; 2];
            for (part, marks) in marks.iter_mut().enumerate() {
                let mut possible = mask8x64::splat(simd, true);
                for (offset, mask, wanted) in probes {
                    let bytes = u8x64::from_slice(simd, &window[offset + 64 * part..][..64]);
                    possible &= (bytes & mask).simd_eq(wanted);
                }
                *marks = possible.to_bitmask();
            }
            *out = joined(marks).to_le_bytes();
            steps |= u64::from(marks != [0; 2]) << step;
        }
        Some(steps)
    }

    /// Exact if it is below `LOADED_MARKS`.
    #[inline(always)]
    fn distance_to_mark(&self, from: u32) -> u32 {
        let bytes = &self.marks[(from as usize % DENSE_BYTES) / 8..];
        (bytes.first_chunk().map_or(0, |it| u64::from_le_bytes(*it)) >> (from % 8)).trailing_zeros()
    }
}

impl<'a, O: OffsetSizeTrait> Stretches<'a> for Offsets<'a, O> {
    #[inline(always)]
    fn search_together<S: Simd>(self, search: &mut Search<S>, row: usize, live: u64) -> (u64, u64) {
        let Some(offsets) = self.offsets[row..].first_chunk::<{ WORD_ROWS + 1 }>() else {
            return (0, live);
        };
        let (first, size) = (offsets[0].as_usize(), (offsets[WORD_ROWS] - offsets[0]).as_usize());
        if size > DENSE_BYTES {
            return (0, live);
        }
        let starts = &lanes(|row| (offsets[row] - offsets[0]).as_usize() as u32);
        let lengths = &lanes(|row| (offsets[row + 1] - offsets[row]).as_usize() as u32);
        (search.hits(Stretch { bytes: &self.data[first..], size, starts, lengths, rows: live }), 0)
    }
}

impl<'a> Stretches<'a> for Views<'a> {
    #[inline(always)]
    fn search_together<S: Simd>(self, search: &mut Search<S>, row: usize, live: u64) -> (u64, u64) {
        let Some(views) = self.views[row..].first_chunk::<WORD_ROWS>() else { return (0, live) };
        let lengths = &lanes(|row| views[row][0]);
        let long = live & rows_where(search.simd, |row| lengths[row] > INLINE_BYTES);
        let (mut hits, mut others) = (0, live);
        if (live & !long).count_ones() >= DENSE_ROWS {
            let (bytes, starts) = (&self.bytes[16 * row..], &lanes(|row| 16 * row as u32 + 4));
            let rows = live & !long;
            hits |= search.hits(Stretch { bytes, size: size_of_val(views), starts, lengths, rows });
            others &= !rows;
        }
        if long.count_ones() < DENSE_ROWS {
            return (hits, others);
        }
        // Long values usually follow one another, so the first and the last tell where most are.
        let [_, _, buffer, first] = views[long.trailing_zeros() as usize];
        let [length, _, last_buffer, last] = views[long.ilog2() as usize];
        let size = last.saturating_add(length).wrapping_sub(first);
        if buffer == last_buffer && size as usize <= DENSE_BYTES {
            let starts = &lanes(|row| views[row][3].wrapping_sub(first));
            let is_inside = |row: usize| {
                let is_inside =
                    (starts[row] <= size) & (lengths[row] <= size.wrapping_sub(starts[row]));
                is_inside & (views[row][2] == buffer)
            };
            let rows = long & rows_where(search.simd, is_inside);
            let bytes = &self.buffers[buffer as usize][first as usize..];
            hits |= search.hits(Stretch { bytes, size: size as usize, starts, lengths, rows });
            others &= !rows;
        }
        (hits, others)
    }
}

/// A bit for each of the first `64 * N` bytes: whether the needle starts there.
#[inline(always)]
fn starts<S: Simd, const N: usize>(simd: S, needle: &Needle, window: &[u8; WINDOW]) -> [u64; N] {
    let mut possible = [mask8x64::splat(simd, true); N];
    let mut marks = [!0; N];
    for probes in needle.probes.chunks(4) {
        for &Probe { offset, ref test } in probes {
            let offset = usize::from(offset) % NEEDLE_BYTES;
            for (part, possible) in possible.iter_mut().enumerate() {
                let bytes = u8x64::from_slice(simd, &window[offset + 64 * part..][..64]);
                *possible &= passes(simd, test, bytes);
            }
        }
        for (marks, possible) in marks.iter_mut().zip(possible) {
            *marks = possible.to_bitmask();
        }
        if marks == [0; N] {
            break;
        }
    }
    marks
}

#[inline(always)]
fn joined([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[inline(always)]
fn passes<S: Simd>(simd: S, test: &ByteTest, bytes: u8x64<S>) -> mask8x64<S> {
    match *test {
        ByteTest::Masked { mask, wanted } => {
            (bytes & table(simd, mask)).simd_eq(table(simd, wanted))
        }
        ByteTest::Listed { halves, pass } => {
            let bits = table(simd, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
            let listed = table(simd, halves).swizzle_dyn_within_blocks(bytes & 15)
                & bits.swizzle_dyn_within_blocks(bytes >> 4);
            listed.simd_eq(0) ^ mask8x64::splat(simd, pass)
        }
    }
}

#[inline(always)]
fn table<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, bytes))
}

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> u32) -> Lanes {
    let mut lanes = [0; WORD_ROWS];
    for (row, out) in lanes.iter_mut().enumerate() {
        *out = lane(row);
    }
    lanes
}

#[inline(always)]
fn rows_where<S: Simd>(simd: S, test: impl Fn(usize) -> bool) -> u64 {
    let (flags, mut rows) = (lanes(|row| u32::from(test(row)).wrapping_neg()), 0);
    for (index, flags) in flags.as_chunks::<16>().0.iter().enumerate() {
        rows |= u32x16::load_array(simd, *flags).simd_eq(!0).to_bitmask() << (16 * index);
    }
    rows
}
