//! Any node of the IR, on one row.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, Comparison, NodeId, Op};
use rowsplit_frontend::recurse;
use rowsplit_javalib::{Class, Element, Primitive, Tag, Type};

use super::numbers::math_op;
use super::objects::Object;
use super::rows::Row;
use super::{Emitter, FIXED};
use crate::uniform::Source;
use crate::{Slot, abi};

/// The largest node that gets code of its own. Cranelift's time grows faster than a function does.
const NODE_SIZE: usize = 4000;

impl Emitter<'_, '_> {
    /// A node of any type; a primitive comes boxed.
    pub(super) fn object(&mut self, id: NodeId, row: Row) -> Object {
        let node = &self.unit.graph[id];
        if let Some(primitive) = node.ty.primitive() {
            let number = self.primitive(id, row);
            return self.boxed(number, primitive);
        }
        recurse(|| self.supplied(id, row).unwrap_or_else(|| self.computed_object(id, row)))
    }

    /// A node of a primitive type. A boolean is 0 or 1.
    pub(super) fn primitive(&mut self, id: NodeId, row: Row) -> Value {
        let primitive =
            self.unit.graph[id].ty.primitive().expect("the checker unboxes every operand");
        recurse(|| {
            let boxed = match self.supplied(id, row) {
                Some(boxed) => boxed,
                None => match self.inline_primitive(id, primitive, row) {
                    Some(number) => return number,
                    None => self.computed_object(id, row),
                },
            };
            self.payload(boxed, primitive)
        })
    }

    /// An object, after a throw if it is null.
    pub(super) fn present(&mut self, id: NodeId, row: Row) -> Object {
        if let Op::Field(field) = self.unit.graph[id].op {
            if let Some(is_valid) = self.is_valid(field, row) {
                self.jump_unless(is_valid, row.throw, &[]);
            }
            return self.read_present(field, row);
        }
        let object = self.object(id, row);
        self.jump_unless(object.tag, row.throw, &[]);
        object
    }

    /// A node whose value comes from outside: it is the same on every row, or too large.
    fn supplied(&mut self, id: NodeId, row: Row) -> Option<Object> {
        let node = &self.unit.graph[id];
        if let Op::Constant(constant) | Op::Prepared { prepared: constant, .. } = &node.op {
            return Some(self.constant_object(constant));
        }
        let facts = self.unit.facts[id];
        if !facts.is_uniform() {
            return (facts.size > NODE_SIZE).then(|| self.evaluate_node(id, row));
        }
        let uniform = self.unit.uniforms.add(Source::Value(id));
        let slot = self.slot(uniform);
        let ready = self.ins().load(I64, FIXED, slot, offset_of!(Slot, ready) as i32);
        self.jump_unless(ready, row.throw, &[]);
        let value = self.ins().iadd_imm_s(slot, offset_of!(Slot, value) as i64);
        Some(self.load_object(value, node.ty, FIXED))
    }

    fn computed_object(&mut self, id: NodeId, row: Row) -> Object {
        let node = &self.unit.graph[id];
        match (&node.op, &node.operands[..]) {
            (Op::Field(field), _) => self.read(*field, row),
            (Op::Box, &[number]) => self.object(number, row),
            (Op::Unbox | Op::NonNull, &[object]) => self.present(object, row),
            (Op::Call(builtin), operands) => self
                .inline_cut(id, row)
                .unwrap_or_else(|| self.call_builtin(builtin, operands, row)),
            (Op::If, &[condition, then, otherwise]) => {
                let (if_not, done) = (self.block(&[]), self.object_block());
                let holds = self.primitive(condition, row);
                self.jump_unless(holds, if_not, &[]);
                let then = self.object(then, row);
                self.jump(done, &then.words());
                let [] = self.enter(if_not);
                let otherwise = self.object(otherwise, row);
                self.join(done, otherwise)
            }
            (Op::Array, members) if let Type::Array(element @ Element::Object(_)) = node.ty => {
                self.array(element, members, row)
            }
            _ => self.apply(id, row),
        }
    }

    /// `None`, with nothing emitted, for a node that gives a box or takes a call.
    fn inline_primitive(&mut self, id: NodeId, primitive: Primitive, row: Row) -> Option<Value> {
        let graph = self.unit.graph;
        Some(match (&graph[id].op, &graph[id].operands[..]) {
            (Op::Convert, &[number]) => {
                let from = graph[number].ty.primitive()?;
                let number = self.primitive(number, row);
                self.convert(number, from, primitive)
            }
            (Op::IsNull, &[object]) => {
                let is_present = match graph[object].op {
                    Op::Field(field) => {
                        self.is_valid(field, row).unwrap_or_else(|| self.int(I8, 1))
                    }
                    _ => self.object(object, row).tag,
                };
                self.ins().icmp_imm_s(IntCC::Equal, is_present, 0)
            }
            (Op::Not, &[test]) => {
                let holds = self.primitive(test, row);
                self.ins().bxor_imm_s(holds, 1)
            }
            (Op::Negate, &[number]) => {
                let number = self.primitive(number, row);
                self.negate(number)
            }
            (Op::Arithmetic(Arithmetic::Remainder), _) if primitive.is_floating() => return None,
            (Op::Arithmetic(op), &[left, right]) => {
                let divisor = graph.as_integer(right);
                let [left, right] = [left, right].map(|it| self.primitive(it, row));
                match op {
                    Arithmetic::Divide | Arithmetic::Remainder if !primitive.is_floating() => {
                        self.divide(*op, left, right, divisor, row.throw)
                    }
                    _ => self.arithmetic(*op, left, right),
                }
            }
            (Op::Compare(op), &[left, right]) => {
                let [left, right] = [left, right].map(|it| self.primitive(it, row));
                self.compare(*op, left, right)
            }
            (Op::All, terms) => self.short_circuit(terms, Self::jump_unless, row),
            (Op::Any, terms) => self.short_circuit(terms, Self::jump_if, row),
            (Op::In(set), &[subject]) => self.inline_text_test(id, row).unwrap_or_else(|| {
                let subject = self.object(subject, row);
                self.is_member(set, subject)
            }),
            (Op::Call(_), _) => self.inline_call(id, row)?,
            _ => return None,
        })
    }

    fn short_circuit(
        &mut self,
        terms: &[NodeId],
        leave: fn(&mut Self, Value, cranelift_codegen::ir::Block, &[Value]),
        row: Row,
    ) -> Value {
        let done = self.block(&[I8]);
        for (position, &term) in terms.iter().enumerate() {
            let holds = self.primitive(term, row);
            if position + 1 < terms.len() {
                leave(self, holds, done, &[holds])
            } else {
                self.jump(done, &[holds])
            }
        }
        let [holds] = self.enter(done);
        holds
    }

    fn inline_call(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let node = &self.unit.graph[id];
        if let Some(op) = math_op(node, self.unit.isa) {
            let operands: Vec<Value> =
                node.operands.iter().map(|&it| self.primitive(it, row)).collect();
            return Some(self.math(op, &operands));
        }
        let Op::Call(builtin) = node.op else { return None };
        let is_of_dates = builtin.parameters.last()?.ty == Type::Object(Class::Date);
        let op = match node.intrinsic()? {
            Intrinsic::GetTime => return Some(self.millis(node.operands[0], row)),
            Intrinsic::Before if is_of_dates => Comparison::Less,
            Intrinsic::After if is_of_dates => Comparison::Greater,
            Intrinsic::Equals | Intrinsic::ObjectsEquals | Intrinsic::SameValue
                if let Some(equal) = self.inline_equal_texts(id, row) =>
            {
                return Some(equal);
            }
            Intrinsic::CompareTo | Intrinsic::SameValue => {
                return self.inline_decimal_comparison(id, row);
            }
            Intrinsic::Length | Intrinsic::CharAt => return self.inline_measure(id, row),
            _ => return self.inline_text_test(id, row),
        };
        let [left, right] = [0, 1].map(|it| self.millis(node.operands[it], row));
        Some(self.compare(op, left, right))
    }

    fn millis(&mut self, date: NodeId, row: Row) -> Value {
        if let Op::Field(field) = self.unit.graph[date].op
            && self.is_valid(field, row).is_none()
            && let Some(millis) = self.read_millis(field, row)
        {
            return millis;
        }
        let (date, done) = (self.present(date, row), self.block(&[I64]));
        let is_plain = self.ins().icmp_imm_s(IntCC::Equal, date.tag, Tag::Date as i64);
        self.jump_if(is_plain, done, &[date.first]);
        self.mark_cold();
        let date = self.spill(&[date]);
        let millis = self.call(abi::millis as *const (), &[date], I64);
        self.jump(done, &[millis]);
        let [millis] = self.enter(done);
        millis
    }
}
