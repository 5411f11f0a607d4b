//! The loop over a word's live rows, for what is not vector code.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use rowsplit_frontend::ir::{FieldId, NodeId};
use rowsplit_javalib::Context;

use super::words::Word;
use super::{Emitter, PLAIN};
use crate::plan::{RowWork, Rows};
use crate::{Frame, Outcome, Output, WORD_ROWS, abi, stored_bytes};

/// Computed values are freed between rows once they take this many bytes.
const HELD_BYTES: i64 = 32 << 10;

/// The row in hand.
#[derive(Clone, Copy)]
pub(super) struct Row<'r> {
    /// From row zero.
    pub index: Value,
    /// Where to go if it throws.
    pub throw: Block,
    /// The fields that are not null in it, in ascending order.
    pub valid: &'r [FieldId],
    /// Those of them whose text is ASCII.
    pub ascii: &'r [FieldId],
}

impl Emitter<'_, '_> {
    pub(super) fn each_row(&mut self, rows: &Rows, live: Value) -> Outcome<Word> {
        let (throw, next, done) =
            (self.block(&[]), self.block(&[I64, I64]), self.block(&[I64, I64]));
        let (zero, word) = (self.int(I64, 0), self.word);
        let first_row = self.ins().imul_imm_s(word, WORD_ROWS as i64);
        self.jump_unless(live, done, &[zero, zero]);

        let (each_row, [remaining, holds, throws]) = self.enter_loop([live, zero, zero]);
        let place = self.ins().ctz(remaining);
        let index = self.ins().iadd(first_row, place);
        let calls_before = self.builder.func.dfg.signatures.len();
        let passes =
            self.row_work(&rows.work, Row { index, throw, valid: &rows.valid, ascii: &rows.ascii });
        let makes_calls = self.builder.func.dfg.signatures.len() > calls_before;
        let more_holds = self.with_bit(holds, passes, place);
        self.jump(next, &[more_holds, throws]);

        self.builder.set_cold_block(throw);
        let [] = self.enter(throw);
        let one = self.int(I8, 1);
        let more_throws = self.with_bit(throws, one, place);
        self.jump(next, &[holds, more_throws]);

        let [holds, throws] = self.enter(next);
        if makes_calls {
            self.release_if_large();
        }
        let lower = self.ins().iadd_imm_s(remaining, -1);
        let remaining = self.ins().band(remaining, lower);
        self.jump_if(remaining, each_row, &[remaining, holds, throws]);
        self.jump(done, &[holds, throws]);

        // Even a term that cannot throw in Java fails a row past a limit.
        let [holds, throws] = self.enter(done).map(Word::Rows);
        Outcome { holds, throws }
    }

    fn row_work(&mut self, work: &RowWork, row: Row) -> Value {
        match work {
            RowWork::Output(Output::Test(node)) => self.primitive(*node, row),
            RowWork::Output(Output::Value(node)) => self.output_value(*node, row),
            RowWork::Pattern(field, pattern) => {
                let text = self.read_present(*field, row);
                self.has_pattern(text, pattern)
            }
        }
    }

    /// Hands over a value, and gives whether it is not null.
    fn output_value(&mut self, node: NodeId, row: Row) -> Value {
        let value = self.object(node, row);
        let is_present = self.ins().icmp_imm_s(IntCC::NotEqual, value.tag, 0);
        let ty = self.unit.graph[node].ty;
        match ty.unboxed().zip(stored_bytes(ty)) {
            Some((number, bytes)) => {
                let output = self.frame_word(offset_of!(Frame, output));
                let address = self.element(output, row.index, bytes);
                let number = self.payload(value, number);
                self.ins().store(PLAIN, number, address, 0);
            }
            None => {
                let (cx, value) = (self.context(), self.spill(&[value]));
                let succeeded =
                    self.call(abi::push as *const (), &[self.frame, cx, row.index, value], I8);
                self.jump_unless(succeeded, row.throw, &[]);
            }
        }
        is_present
    }

    fn with_bit(&mut self, word: Value, flag: Value, place: Value) -> Value {
        let flag = self.ins().uextend(I64, flag);
        let bit = self.ins().ishl(flag, place);
        self.ins().bor(word, bit)
    }

    fn release_if_large(&mut self) {
        let (release, done) = (self.block(&[]), self.block(&[]));
        let cx = self.context();
        let held = self.ins().load(I64, PLAIN, cx, offset_of!(Context, held) as i32);
        let is_large = self.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, held, HELD_BYTES);
        self.ins().brif(is_large, release, &[], done, &[]);
        self.builder.set_cold_block(release);
        let [] = self.enter(release);
        self.call(abi::release as *const (), &[cx], I8);
        self.jump(done, &[]);
        let [] = self.enter(done);
    }
}
