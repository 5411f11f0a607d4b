//! Reads ahead of vector code. With 128-bit loads, too few cache lines are on their way at once.

use std::mem::offset_of;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::{I8, I64};
use rowsplit_frontend::ir::FieldId;

use super::Emitter;
use crate::abi::{self, LINE_BYTES};
use crate::plan::{LaneOp, LaneTest, Lanes, Mask, Term};
use crate::{Buffers, Storage, WORD_ROWS};

const AHEAD_BYTES: i64 = 2048;

impl Emitter<'_, '_> {
    /// With several columns, the processor has enough to fetch by itself.
    pub(super) fn read_ahead(&mut self, mask: &Mask) {
        let [(field, bytes)] = self.columns_in(mask)[..] else { return };
        let values = self.buffer(field, offset_of!(Buffers, values));
        let address = self.element(values, self.word, bytes * WORD_ROWS);
        let ahead = self.ins().iadd_imm_s(address, AHEAD_BYTES);
        let lines = self.int(I64, (bytes * WORD_ROWS / LINE_BYTES) as i64);
        self.call(abi::read_ahead as *const (), &[ahead, lines], I8);
    }

    /// The columns that vector code reads, each with its bytes for a row.
    fn columns_in(&self, mask: &Mask) -> Vec<(FieldId, usize)> {
        let mut pending: Vec<&Lanes> = Vec::new();
        for term in mask.leaves() {
            match term {
                Term::Store(lanes) => pending.push(lanes),
                Term::Vector(test) => pending.extend(test.leaves().flat_map(LaneTest::lanes)),
                _ => {}
            }
        }
        let mut columns = Vec::new();
        while let Some(lanes) = pending.pop() {
            pending.extend(&lanes.operands);
            columns.extend(match lanes.op {
                LaneOp::Column(field) => Some((field, lanes.ty.bytes() as usize)),
                LaneOp::Half(field, _) => Some((field, 16)),
                LaneOp::TextLength(field) | LaneOp::TextWord(field, _)
                    if let Storage::Text(strings) = self.storage(field) =>
                {
                    Some((field, strings.entry_bytes()))
                }
                _ => None,
            });
        }
        columns.sort_unstable();
        columns.dedup();
        columns
    }
}
