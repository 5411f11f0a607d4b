//! The terms of a mask, on one word of rows.

use std::mem::offset_of;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::{Emitter, FIXED};
use crate::plan::{Bits, Term};
use crate::{Algebra, Buffers, Outcome, Slot};

/// A set of the word's rows.
#[derive(Clone, Copy)]
pub(super) enum Word {
    /// Known while compiling, as most sets of rows that throw are.
    Empty,
    Rows(Value),
}

impl Algebra<Term> for Emitter<'_, '_> {
    type Mask = Word;

    fn none(&mut self) -> Word {
        Word::Empty
    }

    fn or(&mut self, left: Word, right: Word) -> Word {
        match (left, right) {
            (Word::Empty, other) | (other, Word::Empty) => other,
            (Word::Rows(left), Word::Rows(right)) => Word::Rows(self.ins().bor(left, right)),
        }
    }

    fn xor(&mut self, left: Word, right: Word) -> Word {
        match (left, right) {
            (Word::Empty, other) | (other, Word::Empty) => other,
            (Word::Rows(left), Word::Rows(right)) => Word::Rows(self.ins().bxor(left, right)),
        }
    }

    fn without(&mut self, rows: Word, removed: Word) -> Word {
        match (rows, removed) {
            (Word::Rows(rows), Word::Rows(removed)) => {
                Word::Rows(self.ins().band_not(rows, removed))
            }
            _ => rows,
        }
    }

    fn leaf(&mut self, term: &Term, live: Word) -> Outcome<Word> {
        let only = |holds: Word| Outcome { holds, throws: Word::Empty };
        let Word::Rows(rows) = live else { return only(Word::Empty) };
        match term {
            Term::Bits(bits) => only(self.live_bits(*bits, rows)),
            Term::Require(bits) => {
                let holds = self.live_bits(*bits, rows);
                Outcome { holds, throws: self.without(live, holds) }
            }
            Term::Vector(test) => only(self.unless_dead(rows, |this| this.test_word(test))),
            Term::Store(lanes) => only(self.unless_dead(rows, |this| {
                this.store_word(lanes);
                rows
            })),
            Term::Rows(work) => self.each_row(work, rows),
            Term::Routine(_) => unreachable!("a routine ends a stage"),
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn word_value(&mut self, word: Word) -> Value {
        match word {
            Word::Empty => self.int(I64, 0),
            Word::Rows(rows) => rows,
        }
    }

    /// The word in hand of a bitmap.
    pub(super) fn bits(&mut self, bits: Bits) -> Value {
        let bitmap = match bits {
            Bits::None => return self.int(I64, 0),
            Bits::Ready(uniform) => {
                let slot = self.slot(uniform);
                return self.ins().load(I64, FIXED, slot, offset_of!(Slot, ready) as i32);
            }
            Bits::Valid(field) => self.buffer(field, offset_of!(Buffers, validity)),
            Bits::True(field) => self.buffer(field, offset_of!(Buffers, values)),
        };
        let address = self.element(bitmap, self.word, 8);
        self.ins().load(I64, FIXED, address, 0)
    }

    fn live_bits(&mut self, bits: Bits, live: Value) -> Word {
        let bits = self.bits(bits);
        Word::Rows(self.ins().band(bits, live))
    }

    /// The live rows of what `compute` gives, which is skipped if there are none.
    fn unless_dead(&mut self, live: Value, compute: impl FnOnce(&mut Self) -> Value) -> Word {
        let done = self.block(&[I64]);
        self.jump_unless(live, done, &[live]);
        let computed = compute(self);
        let holds = self.ins().band(computed, live);
        self.jump(done, &[holds]);
        let [holds] = self.enter(done);
        Word::Rows(holds)
    }
}
