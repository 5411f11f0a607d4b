//! Compares sums and products of decimals in 64-bit integers, as long as they fit.
//!
//! A column's scale is fixed, so every intermediate scale is known while compiling.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{NodeId, Op};
use rowsplit_javalib::{self as java, Class, Decimal, Primitive, Type};

use super::Emitter;
use super::rows::Row;
use crate::{Meaning, Storage, Whole};

/// The largest comparison that is written out, in nodes.
const COMPARISON_SIZE: usize = 64;

/// Ten to the power of this fits 64 bits.
const DIGITS: u32 = 18;

impl Emitter<'_, '_> {
    /// `compareTo` or `==` of two decimals.
    pub(super) fn inline_decimal_comparison(&mut self, id: NodeId, row: Row) -> Option<Value> {
        let node = &self.unit.graph[id];
        let (Op::Call(builtin), &[left, right]) = (&node.op, &node.operands[..]) else {
            return None;
        };
        // Within the limit on digits, nothing that fits 64 bits throws.
        let is_allowed = self.unit.environment.limits.decimal_digits > 4 * DIGITS as usize;
        if self.unit.facts[id].size > COMPARISON_SIZE || !is_allowed {
            return None;
        }
        let scale = self.common_scale(left, right, row)?;
        let primitive = node.ty.primitive()?;
        let result_type = if primitive == Primitive::Boolean { I8 } else { I32 };
        let (too_large, done) = (self.block(&[]), self.block(&[result_type]));
        let [a, b] = [left, right].map(|it| self.rescaled(it, scale, row, too_large));
        let result = if primitive == Primitive::Boolean {
            self.ins().icmp(IntCC::Equal, a, b)
        } else {
            let [above, below] =
                [IntCC::SignedGreaterThan, IntCC::SignedLessThan].map(|condition| {
                    let holds = self.ins().icmp(condition, a, b);
                    self.ins().uextend(I32, holds)
                });
            self.ins().isub(above, below)
        };
        self.jump(done, &[result]);

        self.builder.set_cold_block(too_large);
        let [] = self.enter(too_large);
        let result = self.call_builtin(builtin, &node.operands, row);
        let result = self.payload(result, primitive);
        self.jump(done, &[result]);
        let [result] = self.enter(done);
        Some(result)
    }

    /// The scale of a decimal that is not null, if [`Self::unscaled`] can compute it.
    fn scale(&self, id: NodeId, row: Row) -> Option<i32> {
        let graph = self.unit.graph;
        let node = Some(&graph[id]).filter(|it| it.ty == Type::Object(Class::BigDecimal))?;
        let scale = match (&node.op, node.intrinsic(), &node.operands[..]) {
            (Op::Constant(_), ..) => small(graph.as_constant(id)?)?.0,
            (Op::Field(field), ..) if row.valid.contains(field) => match self.storage(*field) {
                Storage::Whole(Whole { meaning: Meaning::Decimal { scale }, .. }) => scale,
                _ => return None,
            },
            (Op::NonNull, _, &[inner]) => self.scale(inner, row)?,
            (_, Some(Intrinsic::DecimalOf), &[number]) => {
                (graph[number].ty.unboxed() == Some(Primitive::Long)).then_some(0)?
            }
            (_, Some(Intrinsic::DecimalAdd | Intrinsic::DecimalSubtract), &[left, right]) => {
                self.common_scale(left, right, row)?
            }
            (_, Some(Intrinsic::DecimalMultiply), &[left, right]) => {
                self.scale(left, row)? + self.scale(right, row)?
            }
            _ => return None,
        };
        (scale.unsigned_abs() <= 2 * DIGITS).then_some(scale)
    }

    fn common_scale(&self, left: NodeId, right: NodeId, row: Row) -> Option<i32> {
        let (left, right) = (self.scale(left, row)?, self.scale(right, row)?);
        (left.abs_diff(right) <= DIGITS).then_some(left.max(right))
    }

    fn rescaled(&mut self, id: NodeId, scale: i32, row: Row, too_large: Block) -> Value {
        let factor = 10i64.pow(self.scale(id, row).map_or(0, |own| own.abs_diff(scale)));
        let constant = self.unit.graph.as_constant(id).and_then(small);
        if let Some(product) = constant.and_then(|(_, unscaled)| unscaled.checked_mul(factor)) {
            return self.int(I64, product);
        }
        let unscaled = self.unscaled(id, row, too_large);
        if factor == 1 {
            return unscaled;
        }
        let factor = self.int(I64, factor);
        let (product, overflows) = self.ins().smul_overflow(unscaled, factor);
        self.jump_if(overflows, too_large, &[]);
        product
    }

    fn unscaled(&mut self, id: NodeId, row: Row, too_large: Block) -> Value {
        let node = &self.unit.graph[id];
        let (result, overflows) = match (node.intrinsic(), &node.operands[..]) {
            (Some(Intrinsic::DecimalOf), &[number]) => return self.present(number, row).first,
            (Some(Intrinsic::DecimalMultiply), &[left, right]) => {
                let [left, right] = [left, right].map(|it| self.unscaled(it, row, too_large));
                self.ins().smul_overflow(left, right)
            }
            (Some(intrinsic), &[left, right]) => {
                let scale = self.scale(id, row).unwrap_or_default();
                let [left, right] =
                    [left, right].map(|it| self.rescaled(it, scale, row, too_large));
                match intrinsic {
                    Intrinsic::DecimalAdd => self.ins().sadd_overflow(left, right),
                    _ => self.ins().ssub_overflow(left, right),
                }
            }
            (_, &[inner]) => return self.unscaled(inner, row, too_large),
            _ => return self.unscaled_leaf(id, row, too_large),
        };
        self.jump_if(overflows, too_large, &[]);
        result
    }

    fn unscaled_leaf(&mut self, id: NodeId, row: Row, too_large: Block) -> Value {
        let graph = self.unit.graph;
        if let Op::Field(field) = graph[id].op
            && let Storage::Whole(whole) = self.storage(field)
        {
            let (unscaled, fits) = self.load_unscaled(field, whole, row);
            self.jump_unless(fits, too_large, &[]);
            return unscaled;
        }
        self.int(I64, graph.as_constant(id).and_then(small).map_or(0, |it| it.1))
    }
}

/// The scale and the unscaled value.
fn small(value: java::Value) -> Option<(i32, i64)> {
    match value {
        java::Value::Decimal(Decimal::Small { scale, unscaled }) => Some((scale, unscaled)),
        _ => None,
    }
}
