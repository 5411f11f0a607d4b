//! Cuts and tests of one text, with no call.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{NodeId, Op};
use rowsplit_javalib::text::{BytePattern, Place};
use rowsplit_javalib::{Primitive, Tag};

use super::objects::Object;
use super::rows::Row;
use super::{Emitter, PLAIN};
use crate::needle::NEEDLE_BYTES;
use crate::text_test::{TextTest, cut_from};
use crate::{Storage, Strings};

/// The most patterns that are tried one after the other.
const PATTERNS: usize = 3;

pub(crate) fn is_inlined(test: &TextTest) -> bool {
    let is_simple = |it: &BytePattern| {
        it.place != Place::Anywhere
            && it.classes.len() <= NEEDLE_BYTES
            && it.classes.iter().all(|class| class.is_masked())
    };
    test.patterns.len() <= PATTERNS && test.patterns.iter().all(is_simple)
}

impl Emitter<'_, '_> {
    /// `trim()`, and `substring` of ASCII.
    pub(super) fn inline_cut(&mut self, id: NodeId, row: Row) -> Option<Object> {
        let node = &self.unit.graph[id];
        match (node.intrinsic()?, &node.operands[..]) {
            (Intrinsic::Trim, &[text]) => {
                let text = self.present(text, row);
                let text = self.without_spaces(text, Place::Start);
                Some(self.without_spaces(text, Place::End))
            }
            (Intrinsic::Substring, &[text, begin, ref end @ ..]) if self.is_ascii(text, row) => {
                let text = self.present(text, row);
                let begin = self.index(begin, row);
                let end = end.first().map_or(text.second, |&it| self.index(it, row));
                for (low, high) in [(begin, end), (end, text.second)] {
                    let is_outside = self.ins().icmp(IntCC::UnsignedGreaterThan, low, high);
                    self.jump_if(is_outside, row.throw, &[]);
                }
                let (start, length) =
                    (self.ins().iadd(text.first, begin), self.ins().isub(end, begin));
                Some(self.tagged(Tag::String, start, length))
            }
            _ => None,
        }
    }

    /// `length()` and `charAt` of ASCII.
    pub(super) fn inline_measure(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let node = &self.unit.graph[id];
        match (node.intrinsic()?, &node.operands[..]) {
            (Intrinsic::Length, &[text]) if self.is_ascii(text, row) => {
                let text = self.present(text, row);
                Some(self.ins().ireduce(I32, text.second))
            }
            (Intrinsic::CharAt, &[text, index]) if self.is_ascii(text, row) => {
                let (text, index) = (self.present(text, row), self.index(index, row));
                let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, index, text.second);
                self.jump_unless(is_inside, row.throw, &[]);
                let address = self.ins().iadd(text.first, index);
                let byte = self.ins().load(I8, PLAIN, address, 0);
                Some(self.ins().uextend(I16, byte))
            }
            _ => None,
        }
    }

    pub(super) fn inline_text_test(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let test = TextTest::of(self.unit.graph, id).filter(is_inlined)?;
        if test.case.is_some() && !self.is_ascii(test.text, row) {
            return None;
        }
        let done = self.block(&[I8]);
        let text = match test.on_null {
            Some(on_null) => {
                let (text, on_null) = (self.object(test.text, row), self.int(I8, on_null.into()));
                self.jump_unless(text.tag, done, &[on_null]);
                text
            }
            None => self.present(test.text, row),
        };
        let none = self.int(I8, 0);
        let found = test.patterns.iter().fold(none, |found, pattern| {
            let has_it = self.has_pattern(text, pattern);
            self.ins().bor(found, has_it)
        });
        self.jump(done, &[found]);
        let [found] = self.enter(done);
        Some(found)
    }

    /// Whether two columns are equal. Their lengths and first eight bytes decide for short text.
    pub(super) fn inline_equal_texts(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let graph = self.unit.graph;
        let (Op::Call(builtin), &[left, right]) = (&graph[id].op, &graph[id].operands[..]) else {
            return None;
        };
        let column = |node: NodeId| match graph[node].op {
            Op::Field(field) if matches!(self.storage(field), Storage::Text(_)) => {
                row.valid.contains(&field).then_some(field)
            }
            _ => None,
        };
        let [(a, a_length), (b, length)] = [column(left)?, column(right)?].map(|field| {
            // A view has twelve bytes of its own, or points at more.
            self.unit.needs_padding[field.index()] |=
                self.storage(field) != Storage::Text(Strings::Views);
            let text = self.read_present(field, row);
            (self.ins().load(I64, PLAIN, text.first, 0), text.second)
        });
        let (differing, done) = (self.ins().bxor(a, b), self.block(&[I8]));
        let same_bits = self.ins().ctz(differing);
        let same_bytes = self.ins().ushr_imm_s(same_bits, 3);
        let covered = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, same_bytes, length);
        let as_long = self.ins().icmp(IntCC::Equal, a_length, length);
        let equal = self.ins().band(covered, as_long);
        let is_short = self.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, length, 8);
        self.jump_if(is_short, done, &[equal]);
        self.jump_if(differing, done, &[equal]);
        let equal = self.call_builtin(builtin, &[left, right], row);
        let equal = self.payload(equal, Primitive::Boolean);
        self.jump(done, &[equal]);
        let [equal] = self.enter(done);
        Some(equal)
    }

    /// Reads only the text's own bytes: the last load overlaps the one before it.
    pub(super) fn has_pattern(&mut self, text: Object, pattern: &BytePattern) -> Value {
        let count = pattern.classes.len();
        let condition = match pattern.place {
            Place::Whole => IntCC::Equal,
            _ => IntCC::UnsignedGreaterThanOrEqual,
        };
        let fits = self.ins().icmp_imm_s(condition, text.second, count as i64);
        if count == 0 {
            return fits;
        }
        let done = self.block(&[I8]);
        self.jump_unless(fits, done, &[fits]);
        let (address, skipped) = match pattern.place {
            Place::End => (self.ins().iadd(text.first, text.second), -(count as i32)),
            _ => (text.first, 0),
        };
        let width = 1 << count.min(8).ilog2();
        let ty = Type::int_with_byte_size(width as u16).unwrap_or(I64);
        let mut difference = self.int(ty, 0);
        for start in (0..count).step_by(width).map(|start| start.min(count - width)) {
            let (mask, wanted) = pattern.word(start, width);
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

    fn without_spaces(&mut self, text: Object, end: Place) -> Object {
        let done = self.block(&[I64, I64]);
        let (again, [start, length]) = self.enter_loop([text.first, text.second]);
        self.jump_unless(length, done, &[start, length]);
        let shorter = self.ins().iadd_imm_s(length, -1);
        let (address, next_start) = match end {
            Place::Start => (start, self.ins().iadd_imm_s(start, 1)),
            _ => (self.ins().iadd(start, shorter), start),
        };
        let byte = self.ins().load(I8, PLAIN, address, 0);
        let is_space = self.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, byte, i64::from(b' '));
        self.jump_if(is_space, again, &[next_start, shorter]);
        self.jump(done, &[start, length]);
        let [start, length] = self.enter(done);
        self.tagged(Tag::String, start, length)
    }

    /// A negative one comes out beyond any length.
    fn index(&mut self, index: NodeId, row: Row) -> Value {
        let index = self.primitive(index, row);
        self.ins().sextend(I64, index)
    }

    fn is_ascii(&self, text: NodeId, row: Row) -> bool {
        cut_from(self.unit.graph, text).is_some_and(|field| row.ascii.contains(&field))
    }
}
