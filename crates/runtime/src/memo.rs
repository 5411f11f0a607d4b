//! Remembers a costly test's outcome for each value of a column, as long as values keep repeating.
//! Dates, codes and categories do, though few files store them as dictionaries.

use std::sync::{Mutex, PoisonError};

use rowsplit_codegen::{Outcome, Storage, Strings, WORD_ROWS};

use crate::column::Column;
use crate::execute::BlockMask;
use crate::texts::{Offsets, Texts, Views, set_bits, window};

const ENTRIES: usize = 1 << 14;

/// A small job ends before it would pay for a table.
const FIRST_PAUSE: usize = 4096;

/// After this many rows, a memo with too many misses pauses, each time for longer.
const TRIAL_ROWS: usize = 1 << 14;
const PAUSES: [usize; 3] = [1 << 19, 1 << 21, 1 << 23];

/// The longest value that a key holds. The next byte has its length, plus one.
const KEY_BYTES: usize = 22;

/// The top bit of an entry's last word. An entry of zeros is unused.
const HOLDS: u64 = 1 << 63;

type Key = [u64; 3];

/// The memos of one test. Each thread takes one while it works on a block.
#[derive(Default)]
pub(crate) struct Memos(Mutex<Vec<Memo>>);

#[derive(Default)]
struct Memo {
    entries: Vec<Key>,
    /// The rows to let pass before the next trial.
    pause: usize,
    failed_trials: usize,
    rows: usize,
    misses: usize,
}

impl Memos {
    /// The outcome of `test`, which is run only on the live rows whose values are not known.
    pub fn outcome(
        &self,
        column: &Column,
        first_row: usize,
        live: BlockMask,
        test: impl FnOnce(BlockMask) -> Outcome<BlockMask>,
    ) -> Outcome<BlockMask> {
        let pool = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memo = pool().pop().unwrap_or(Memo { pause: FIRST_PAUSE, ..Memo::default() });
        let bytes = &column.values[..];
        macro_rules! keyed {
            ($key:expr) => {{
                let key = $key;
                memo.run(|row| key(first_row + row), live, test)
            }};
        }
        let outcome = match column.storage {
            _ if memo.pause > 0 => {
                memo.pause = memo.pause.saturating_sub(count(&live));
                test(live)
            }
            Storage::Text(Strings::Offsets32) => keyed!(text_keys(Offsets::<i32>::of(column))),
            Storage::Text(Strings::Offsets64) => keyed!(text_keys(Offsets::<i64>::of(column))),
            Storage::Text(Strings::Views) => keyed!(text_keys(Views::of(column))),
            _ => match bytes.len() / column.array.len() {
                1 => keyed!(number_keys::<1>(bytes)),
                2 => keyed!(number_keys::<2>(bytes)),
                4 => keyed!(number_keys::<4>(bytes)),
                8 => keyed!(number_keys::<8>(bytes)),
                _ => keyed!(number_keys::<16>(bytes)),
            },
        };
        pool().push(memo);
        outcome
    }
}

impl Memo {
    fn run(
        &mut self,
        key: impl Fn(usize) -> Key,
        live: BlockMask,
        test: impl FnOnce(BlockMask) -> Outcome<BlockMask>,
    ) -> Outcome<BlockMask> {
        self.entries.resize(ENTRIES, [0; 3]);
        let entries = &mut self.entries[..ENTRIES];
        let (mut holds, mut missing) = (live, live);
        for (word, &live) in live.iter().enumerate() {
            let (mut is_known, mut does_hold) = (0, 0);
            for row in set_bits(live) {
                let key = key(word * WORD_ROWS + row);
                let entry = entries[slot(key)];
                let differs = (entry[0] ^ key[0]) | (entry[1] ^ key[1]) | (entry[2] ^ key[2]) << 1;
                is_known |= u64::from(differs == 0) << row;
                does_hold |= entry[2] >> 63 << row;
            }
            (holds[word], missing[word]) = (does_hold & is_known, live & !is_known);
        }
        let mut outcome = test(missing);
        for (word, holds) in holds.into_iter().enumerate() {
            // A throw may come from a cancelled call, so none is kept.
            for row in set_bits(missing[word] & !outcome.throws[word]) {
                let key = key(word * WORD_ROWS + row);
                if key[2] >> 48 <= KEY_BYTES as u64 + 1 {
                    let flag = (outcome.holds[word] >> row & 1) * HOLDS;
                    entries[slot(key)] = [key[0], key[1], key[2] | flag];
                }
            }
            outcome.holds[word] |= holds;
        }
        self.judge(count(&live), count(&missing));
        outcome
    }

    fn judge(&mut self, rows: usize, misses: usize) {
        (self.rows, self.misses) = (self.rows + rows, self.misses + misses);
        if self.rows < TRIAL_ROWS {
            return;
        }
        if 5 * self.misses > 2 * self.rows {
            self.pause = PAUSES[self.failed_trials.min(PAUSES.len() - 1)];
            self.failed_trials += 1;
        }
        (self.rows, self.misses) = (0, 0);
    }
}

fn number_keys<const WIDTH: usize>(bytes: &[u8]) -> impl Fn(usize) -> Key {
    let numbers = bytes.as_chunks::<WIDTH>().0;
    move |row| {
        let mut wide = [0; 16];
        wide[..WIDTH].copy_from_slice(&numbers[row]);
        let wide = u128::from_le_bytes(wide);
        [wide as u64, (wide >> 64) as u64, 1 << 48]
    }
}

/// All the texts that are too long have a length that no entry has.
fn text_keys<'a>(texts: impl Texts<'a>) -> impl Fn(usize) -> Key {
    const MASKS: [[u8; 24]; 2] = [[!0; 24], [0; 24]];
    let words = |bytes: &[u8]| -> Key {
        std::array::from_fn(|it| u64::from_le_bytes(bytes.as_chunks().0[it]))
    };
    move |row| {
        let (bytes, length) = texts.at(row);
        let mask = words(&MASKS.as_flattened()[24 - length.min(KEY_BYTES)..][..24]);
        let (text, length) = (words(window(bytes, &mut [0; 24])), length.min(KEY_BYTES + 1) as u64);
        [text[0] & mask[0], text[1] & mask[1], text[2] & mask[2] | (length + 1) << 48]
    }
}

/// Neighbouring numbers get slots that are far apart, and so never share one.
#[inline(always)]
fn slot(key: Key) -> usize {
    let rest = (key[1] ^ key[2].rotate_left(29)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let mixed = (key[0] ^ key[0] >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(rest);
    (mixed >> (64 - ENTRIES.ilog2())) as usize
}

fn count(rows: &BlockMask) -> usize {
    rows.iter().map(|word| word.count_ones() as usize).sum()
}
