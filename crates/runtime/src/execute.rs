//! Drives a kernel's steps over an input, a block of rows at a time.

#![allow(unsafe_code)]

use rowsplit_codegen::{
    Action, Algebra, Frame, Outcome, Routine, Sink, Slot, StageId, Step, WORD_ROWS,
};
use rowsplit_frontend::ir::{FieldId, Graph};
use rowsplit_javalib::Context;

use crate::dictionary::Lookups;
use crate::kernels::Compiled;
use crate::padding::Addresses;
use crate::texts::{fetch_if_sparse, set_bits};
use crate::{Input, RunError, search};

/// A block's columns fit the first-level cache between one stage and the next.
const BLOCK_WORDS: usize = 32;

/// One bit for each row of a block.
pub(crate) type BlockMask = [u64; BLOCK_WORDS];

/// One call of a kernel on an input that has its layouts.
pub(crate) struct Execution<'a> {
    pub compiled: &'a Compiled,
    pub graph: &'a Graph,
    pub input: &'a Input,
    pub slots: &'a [Slot<'a>],
    pub first_row: u64,
}

/// Where a step's values go, if it has any.
#[derive(Default)]
pub(crate) struct Destination<'a> {
    /// A list that gets a number for each row of each word, and the bytes of one.
    pub numbers: Option<(&'a mut Vec<u64>, usize)>,
    pub sink: Option<&'a mut dyn Sink>,
}

/// The rows to run a step on.
pub(crate) struct Subject<'a> {
    /// One bit a row; `None` for all of them.
    pub live: Option<&'a [u64]>,
    /// If set, the rows are this dictionary's values, and the step reads no other field.
    pub values_of: Option<FieldId>,
}

impl Execution<'_> {
    pub fn run(
        &self,
        step: &Step,
        subject: Subject,
        mut destination: Destination,
        cx: &mut Context,
    ) -> Result<Outcome<Vec<u64>>, RunError> {
        let distinct = subject.values_of.map(|field| self.distinct_input(field));
        let input = distinct.as_ref().unwrap_or(self.input);
        let lookups = Lookups::for_step(self, step, cx)?;
        let mut addresses = Addresses::new(input, self.compiled, subject.values_of);
        let words = input.rows.div_ceil(WORD_ROWS);
        let output = destination.numbers.as_mut().map(|(numbers, bytes)| {
            **numbers = Vec::with_capacity(words * WORD_ROWS * *bytes / 8);
            numbers.as_mut_ptr().cast()
        });
        let frame = Frame {
            columns: std::ptr::null(),
            slots: self.slots.as_ptr(),
            cx,
            first_row: self.first_row,
            output: output.unwrap_or_default(),
            sink: destination.sink.map(|sink| sink as _),
            cells: input,
            graph: self.graph,
        };
        let mut block = Block {
            compiled: self.compiled,
            input,
            lookups: &lookups,
            frame,
            first_word: 0,
            words: 0,
        };

        let mut all =
            Outcome { holds: Vec::with_capacity(words), throws: Vec::with_capacity(words) };
        while block.first_word < words {
            let (columns, end) = addresses.at(block.first_word);
            block.frame.columns = columns;
            block.words = (end.min(words) - block.first_word).min(BLOCK_WORDS);
            let live = block.live(subject.live);
            let outcome = block.evaluate(step, live);
            all.holds.extend_from_slice(&outcome.holds[..block.words]);
            all.throws.extend_from_slice(&outcome.throws[..block.words]);
            // SAFETY: it was made from the caller's reference, and no stage is running.
            if unsafe { &*block.frame.cx }.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            block.first_word += block.words;
        }
        lookups.keep(self.compiled);
        if let Some((numbers, bytes)) = destination.numbers {
            // SAFETY: it has room for each word, and a step holds only on rows that it has stored.
            unsafe { zero_the_rest(numbers, bytes, &all.holds) };
        }
        Ok(all)
    }

    fn distinct_input(&self, field: FieldId) -> Input {
        let mut input = self.input.clone();
        let column = &mut input.columns[field.index()];
        *column = column.distinct();
        input.rows = column.array.len();
        input
    }
}

/// Completes a list of numbers. Zeroing all of it beforehand would take as long as computing it.
///
/// # Safety
/// `numbers` has capacity for `bytes` in each row of `stored`, and the rows set there are written.
unsafe fn zero_the_rest(numbers: &mut Vec<u64>, bytes: usize, stored: &[u64]) {
    let start = numbers.as_mut_ptr().cast::<u8>();
    for (&word, first_row) in stored.iter().zip((0..).step_by(WORD_ROWS)) {
        for row in set_bits(!word) {
            let number = start.wrapping_add((first_row + row) * bytes);
            // SAFETY: it lies within the capacity. A constant width is one store.
            unsafe {
                match bytes {
                    8 => number.write_bytes(0, 8),
                    4 => number.write_bytes(0, 4),
                    _ => number.write_bytes(0, bytes),
                }
            }
        }
    }
    // SAFETY: every row is written now.
    unsafe { numbers.set_len(stored.len() * WORD_ROWS * bytes / 8) };
}

struct Block<'a> {
    compiled: &'a Compiled,
    input: &'a Input,
    lookups: &'a Lookups,
    frame: Frame<'a>,
    first_word: usize,
    words: usize,
}

impl Block<'_> {
    /// The block's part of `wanted`, with no row past the end of the input.
    fn live(&self, wanted: Option<&[u64]>) -> BlockMask {
        let mut live = [0; BLOCK_WORDS];
        match wanted {
            Some(wanted) => {
                live[..self.words].copy_from_slice(&wanted[self.first_word..][..self.words])
            }
            None => live[..self.words].fill(!0),
        }
        live[self.words - 1] &=
            !0 >> ((self.first_word + self.words) * WORD_ROWS).saturating_sub(self.input.rows);
        live
    }

    fn stage(&mut self, stage: StageId, live: &BlockMask, outcome: &mut Outcome<BlockMask>) {
        let stage = self.compiled.kernel.stage(stage);
        let (holds, throws) = (outcome.holds.as_mut_ptr(), outcome.throws.as_mut_ptr());
        // SAFETY: the kernel is alive and was compiled for the input's layouts. `Addresses` makes these
        // words of every column readable, no live row is past the end, and each mask has `words` words.
        // `run` makes room for the numbers that a step stores, whose width `Program` has checked.
        unsafe {
            stage(&raw mut self.frame, self.first_word, self.words, live.as_ptr(), holds, throws)
        }
    }
}

impl Algebra<Action> for Block<'_> {
    type Mask = BlockMask;

    fn none(&mut self) -> BlockMask {
        [0; BLOCK_WORDS]
    }

    fn or(&mut self, left: BlockMask, right: BlockMask) -> BlockMask {
        std::array::from_fn(|it| left[it] | right[it])
    }

    fn xor(&mut self, left: BlockMask, right: BlockMask) -> BlockMask {
        std::array::from_fn(|it| left[it] ^ right[it])
    }

    fn without(&mut self, rows: BlockMask, removed: BlockMask) -> BlockMask {
        std::array::from_fn(|it| rows[it] & !removed[it])
    }

    fn leaf(&mut self, action: &Action, live: BlockMask) -> Outcome<BlockMask> {
        let mut outcome = Outcome { holds: self.none(), throws: self.none() };
        let (first_row, wanted) = (self.first_word * WORD_ROWS, &live[..self.words]);
        match action {
            _ if wanted.iter().all(|word| *word == 0) => {}
            Action::Stage { stage, texts } => {
                for field in texts {
                    fetch_if_sparse(&self.input.columns[field.index()], first_row, wanted);
                }
                self.stage(*stage, &live, &mut outcome);
            }
            Action::Routine(Routine::Search { field, needle }) => {
                search::search(
                    &self.input.columns[field.index()],
                    needle,
                    first_row,
                    wanted,
                    &mut outcome.holds,
                );
            }
            Action::Routine(Routine::Remember { field, test, memo }) => {
                let (memos, column) =
                    (&self.compiled.memos[memo.0], &self.input.columns[field.index()]);
                return memos.outcome(column, first_row, live, |rows| self.evaluate(test, rows));
            }
            Action::Routine(Routine::PerValue { field, id, .. }) => {
                self.lookups.gather(
                    *id,
                    &self.input.columns[field.index()],
                    first_row,
                    wanted,
                    &mut outcome,
                );
            }
        }
        outcome
    }
}
