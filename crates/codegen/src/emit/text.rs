//! Tests of one text against short constants, with no call.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::NodeId;

use super::objects::Object;
use super::rows::Row;
use super::{Emitter, PLAIN};
use crate::plan::{Case, Literal, Place};

/// The longest constant that is compared by instructions of its own.
pub(crate) const LITERAL_BYTES: usize = 64;

/// The most members of a set that are tried one after the other.
const SET_MEMBERS: usize = 3;

impl Emitter<'_, '_> {
    pub(super) fn inline_text_call(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let graph = self.unit.graph;
        let operands = &graph[id].operands;
        let place = match graph[id].intrinsic()? {
            Intrinsic::IsEmpty if graph[operands[0]].ty == rowsplit_javalib::Type::STRING => {
                let text = self.present(operands[0], row);
                return Some(self.ins().icmp_imm_s(IntCC::Equal, text.second, 0));
            }
            Intrinsic::StartsWith => Place::Start,
            Intrinsic::EndsWith => Place::End,
            _ => return None,
        };
        let bytes = graph.as_str(operands[1]).filter(|it| it.len() <= LITERAL_BYTES)?.into();
        let text = self.present(operands[0], row);
        Some(self.has_literal(text, &Literal { bytes, place, case: Case::Exact }))
    }

    pub(super) fn is_one_of(&mut self, text: Object, members: &[Box<[u8]>]) -> Option<Value> {
        if members.len() > SET_MEMBERS || members.iter().any(|it| it.len() > LITERAL_BYTES) {
            return None;
        }
        let none = self.int(I8, 0);
        Some(members.iter().fold(none, |found, member| {
            let equal = self.has_literal(
                text,
                &Literal { bytes: member.to_vec(), place: Place::Whole, case: Case::Exact },
            );
            self.ins().bor(found, equal)
        }))
    }

    /// Reads only the text's own bytes: the last load overlaps the one before it.
    pub(super) fn has_literal(&mut self, text: Object, literal: &Literal) -> Value {
        let count = literal.bytes.len();
        let condition = if literal.place == Place::Whole {
            IntCC::Equal
        } else {
            IntCC::UnsignedGreaterThanOrEqual
        };
        let fits = self.ins().icmp_imm_s(condition, text.second, count as i64);
        if count == 0 {
            return fits;
        }
        let done = self.block(&[I8]);
        self.jump_unless(fits, done, &[fits]);
        let (address, skipped) = match literal.place {
            Place::End => (self.ins().iadd(text.first, text.second), -(count as i32)),
            _ => (text.first, 0),
        };
        let width = 1 << count.min(8).ilog2();
        let ty = Type::int_with_byte_size(width as u16).unwrap_or(I64);
        let mut difference = self.int(ty, 0);
        for start in (0..count).step_by(width).map(|start| start.min(count - width)) {
            let (mask, wanted) = literal.word(start, width);
            let word = self.ins().load(ty, PLAIN, address, skipped + start as i32);
            let word = self.ins().band_imm_u(word, mask as i64);
            let differs = self.ins().bxor_imm_u(word, wanted as i64);
            difference = self.ins().bor(difference, differs);
        }
        let equal = self.ins().icmp_imm_s(IntCC::Equal, difference, 0);
        self.jump(done, &[equal]);
        let [equal] = self.enter(done);
        equal
    }
}
