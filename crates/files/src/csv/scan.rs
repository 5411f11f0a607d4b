//! Finds the cells and the records of a text, 64 bytes at a time.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::syntax::{Quoting, Syntax};

const BLOCK: usize = 64;

/// How many places are worked out at once, whether or not a block has so many. Doing a few too
/// many costs less than a loop whose length cannot be predicted.
const PLACES_AT_ONCE: usize = 12;

pub struct Marks {
    /// Where each cell starts, which is one byte after the last one's end; then where one more would.
    pub cells: Vec<u32>,
    /// For each record, the index in `cells` of the next one's first cell.
    pub record_ends: Vec<u32>,
    /// Where the line breaks inside quotes are.
    pub quoted_breaks: Vec<u32>,
}

/// The text starts with a record. Its last record needs no line break.
pub fn scan(text: &[u8], syntax: &Syntax) -> Marks {
    let mut marks = dispatch!(Level::new(), simd => scan_with(simd, text, syntax));
    let ended_at = marks.record_ends.last().map_or(0, |&index| marks.cells[index as usize]);
    if (ended_at as usize) < text.len() {
        marks.record_ends.push(marks.cells.len() as u32);
        marks.cells.push(text.len() as u32 + 1);
    }
    marks
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, text: &[u8], syntax: &Syntax) -> Marks {
    let mut cells = Vec::with_capacity(text.len() / 6 + BLOCK);
    let mut record_ends = Vec::with_capacity(text.len() / BLOCK);
    let (mut quoted_breaks, mut quoting) = (Vec::new(), Quoting::default());
    cells.push(0);

    let (blocks, tail) = text.as_chunks::<BLOCK>();
    let padded_tail: [u8; BLOCK] = array::from_fn(|at| tail.get(at).copied().unwrap_or(0));
    let mut follows_separator = 1;
    for index in 0..=blocks.len() {
        let (block, present) =
            blocks.get(index).map_or((&padded_tail, (1 << tail.len()) - 1), |it| (it, u64::MAX));
        let (base, bytes) = (index * BLOCK, u8x64::from_slice(simd, block));
        let (feeds, returns) = (find(simd, bytes, b'\n'), find(simd, bytes, b'\r'));
        let delimiters = find(simd, bytes, syntax.delimiter) & present;
        let feed_follows = u64::from(text.get(base + BLOCK) == Some(&b'\n'));
        let breaks = feeds | returns & !(feeds >> 1 | feed_follows << 63);
        let separators = delimiters | breaks;

        let mut inside = 0;
        if let Some(quote) = syntax.quote {
            let escapes = match syntax.escape {
                Some(escape) => find(simd, bytes, escape) & present,
                None => 0,
            };
            let quotes = find(simd, bytes, quote) & present;
            let reopens = u64::from(quoting.reopens_at == base);
            let may_open = (separators | quotes) << 1 | follows_separator | reopens;
            let was_inside = u64::from(quoting.is_inside).wrapping_neg();
            inside = between_pairs(quotes) ^ was_inside;
            if (quotes & inside & !may_open) | escapes == 0 && quoting.escaped_until <= base {
                quoting.is_inside = inside >> 63 == 1;
                quoting.reopens_at = (base + BLOCK) * ((quotes & !inside) >> 63) as usize;
            } else {
                let toggles = toggles(&mut quoting, text, base, quotes | escapes, syntax);
                inside = between_pairs(toggles) ^ was_inside;
            }
            follows_separator = separators >> 63;
        }
        if breaks & inside != 0 {
            quoted_breaks.extend(bits(breaks & inside).map(|at| (base + at) as u32));
        }

        let (ends, known) = (separators & !inside, cells.len());
        for at in bits(breaks & !inside) {
            record_ends.push(known as u32 + (ends & ((1 << at) - 1)).count_ones());
        }
        let mut rest = ends;
        loop {
            let mut places = [0; PLACES_AT_ONCE];
            for place in &mut places {
                *place = base as u32 + rest.trailing_zeros() + 1;
                rest &= rest.wrapping_sub(1);
            }
            cells.extend_from_slice(&places);
            if rest == 0 {
                break;
            }
        }
        cells.truncate(known + ends.count_ones() as usize);
    }
    Marks { cells, record_ends, quoted_breaks }
}

#[inline(always)]
fn find<S: Simd>(simd: S, bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(u8x64::splat(simd, byte)).to_bitmask()
}

/// Sets the bits from each odd set bit up to the next.
#[inline(always)]
fn between_pairs(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}

/// Which of a block's quotes open or close, where not all of them do.
#[inline(never)]
fn toggles(quoting: &mut Quoting, text: &[u8], base: usize, marks: u64, syntax: &Syntax) -> u64 {
    bits(marks)
        .fold(0, |toggles, at| toggles | u64::from(quoting.step(text, base + at, syntax)) << at)
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        at
    })
}
