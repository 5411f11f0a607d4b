//! Arithmetic on columns as vector code.

use cranelift_codegen::ir::Type as LaneType;
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId, Op};
use rowsplit_javalib::Primitive;

use super::Lowering;
use super::bounds::{as_range, within};
use super::combine::{all, vector};
use crate::emit::{constant_bits, math_op};
use crate::plan::{LaneOp, LaneTest, Lanes, Mask, MathOp};
use crate::uniform::Source;
use crate::{Meaning, Storage, Whole};

/// The largest expression that becomes vector code, in nodes.
const EXPRESSION_SIZE: usize = 400;

impl Lowering<'_, '_> {
    pub(super) fn lane_comparison(
        &mut self,
        op: Comparison,
        left: NodeId,
        right: NodeId,
    ) -> Option<Mask> {
        let mut terms = Vec::new();
        let test = match self.unit.graph.as_integer(right) {
            Some(constant)
                if let Some(test) = self.has_remainder(op, left, constant, &mut terms) =>
            {
                test
            }
            Some(constant) => {
                // Whole division rounds towards zero, and never falls as the dividend grows.
                let (dividend, by) = self.as_division(left).unwrap_or((left, 1));
                let (lanes, by) = (self.lanes(dividend, &mut terms)?, i128::from(by));
                let lowest = |it: i128| if it > 0 { it * by } else { (it - 1) * by + 1 };
                as_range(op, constant.into(), |low, high| {
                    within(lanes, lowest(low), lowest(high + 1) - 1)
                })
            }
            None => {
                let [left, right] = [self.lanes(left, &mut terms)?, self.lanes(right, &mut terms)?];
                let narrow = |it: &Lanes| {
                    (it.op == LaneOp::Convert && it.ty == I64).then(|| it.operands[0].clone())
                };
                let narrow = narrow(&left).zip(narrow(&right)).filter(|it| it.0.ty == it.1.ty);
                let (left, right) = narrow.unwrap_or((left, right));
                vector(LaneTest::Compare(op, left, right))
            }
        };
        terms.push(test);
        Some(all(terms))
    }

    /// A number, boxed or not, that is null on no live row and throws only if a term in `ready` does.
    pub(super) fn lanes(&mut self, id: NodeId, ready: &mut Vec<Mask>) -> Option<Lanes> {
        let graph = self.unit.graph;
        let (node, facts) = (&graph[id], self.unit.facts[id]);
        let ty = lane_type(node.ty.unboxed()?)?;
        if let Some(constant) = graph.as_constant(id) {
            return Some(Lanes::leaf(ty, LaneOp::Constant(constant_bits(constant)?)));
        }
        if facts.size > EXPRESSION_SIZE {
            return None;
        }
        if facts.is_uniform() && node.ty.primitive().is_some() {
            return Some(Lanes::leaf(ty, LaneOp::Uniform(self.uniform(Source::Value(id), ready))));
        }
        let op = match node.op {
            Op::Field(field) => return Some(convert(self.number_column(field)?, ty)),
            Op::Box | Op::Unbox | Op::NonNull => return self.lanes(node.operands[0], ready),
            Op::Convert => {
                let from = self.lanes(node.operands[0], ready)?;
                // No instruction rounds a long to a float in one step.
                let is_direct = (from.ty.is_int() || ty.is_float()) && (from.ty, ty) != (I64, F32);
                return is_direct.then(|| convert(from, ty));
            }
            Op::Negate => LaneOp::Negate,
            Op::Arithmetic(op @ (Arithmetic::Divide | Arithmetic::Remainder)) if ty.is_int() => {
                return self.divided(op, &node.operands, ready);
            }
            Op::Arithmetic(Arithmetic::Remainder) => return None,
            Op::Arithmetic(Arithmetic::Subtract) => {
                let left = self.lanes(node.operands[0], ready)?;
                return Some(subtract(left, self.lanes(node.operands[1], ready)?));
            }
            Op::Arithmetic(
                op @ (Arithmetic::ShiftLeft
                | Arithmetic::ShiftRight
                | Arithmetic::ShiftRightUnsigned),
            ) => {
                graph.as_integer(node.operands[1])?;
                LaneOp::Arithmetic(op)
            }
            Op::Arithmetic(op) => LaneOp::Arithmetic(op),
            _ if node.intrinsic() == Some(Intrinsic::GetTime) => {
                return self.millis(self.field_under(id)?);
            }
            _ if let Some(Intrinsic::DatePart(part)) = node.intrinsic() => {
                return self.date_part(part, self.field_under(id)?);
            }
            _ => LaneOp::Math(math_op(node, self.unit.isa)?),
        };
        if ty == I64 && matches!(op, LaneOp::Math(MathOp::Min | MathOp::Max)) {
            return None;
        }
        let operands =
            node.operands.iter().map(|&it| self.lanes(it, ready)).collect::<Option<_>>()?;
        Some(Lanes { ty, op, operands })
    }

    /// A field that is stored as an integer, and is null on no live row.
    pub(super) fn whole(&self, field: FieldId) -> Option<Whole> {
        match self.storage(field) {
            Storage::Whole(whole) if self.is_valid[field.index()] => Some(whole),
            _ => None,
        }
    }

    fn number_column(&self, field: FieldId) -> Option<Lanes> {
        match self.storage(field) {
            _ if !self.is_valid[field.index()] => None,
            Storage::Float32 => Some(Lanes::leaf(F32, LaneOp::Column(field))),
            Storage::Float64 => Some(Lanes::leaf(F64, LaneOp::Column(field))),
            Storage::Whole(whole @ Whole { meaning: Meaning::Number, is_signed: true, .. }) => {
                raw(field, whole)
            }
            Storage::Whole(whole @ Whole { meaning: Meaning::Number, .. }) => {
                let column = raw(field, whole)?;
                let wider = column.ty.double_width()?;
                Some(column.apply(LaneOp::ZeroExtend, wider))
            }
            _ => None,
        }
    }
}

/// A column's own integers, if they fit a lane.
pub(super) fn raw(field: FieldId, whole: Whole) -> Option<Lanes> {
    let ty = LaneType::int_with_byte_size(whole.bytes.into()).filter(|ty| ty.bytes() <= 8)?;
    Some(Lanes::leaf(ty, LaneOp::Column(field)))
}

/// `left - right`. Two dates as milliseconds differ by a multiple of their days' difference.
pub(super) fn subtract(mut left: Lanes, mut right: Lanes) -> Lanes {
    let is_alike = left.ty.is_int()
        && left.op == right.op
        && matches!(&left.operands[..], [_, it] if matches!(it.op, LaneOp::Constant(_)) && *it == right.operands[1]);
    match left.op {
        LaneOp::Arithmetic(op @ (Arithmetic::Subtract | Arithmetic::Multiply)) if is_alike => {
            let difference = subtract(left.operands.swap_remove(0), right.operands.swap_remove(0));
            left.operands.insert(0, difference);
            if op == Arithmetic::Multiply { left } else { left.operands.swap_remove(0) }
        }
        _ => Lanes {
            ty: left.ty,
            op: LaneOp::Arithmetic(Arithmetic::Subtract),
            operands: vec![left, right],
        },
    }
}

pub(super) fn convert(lanes: Lanes, to: LaneType) -> Lanes {
    match lanes.op {
        _ if lanes.ty == to => lanes,
        // An int that was widened on its way converts quicker as it was.
        LaneOp::Convert if (lanes.operands[0].ty, lanes.ty) == (I32, I64) => {
            convert(lanes.operands[0].clone(), to)
        }
        _ => lanes.apply(LaneOp::Convert, to),
    }
}

fn lane_type(primitive: Primitive) -> Option<LaneType> {
    match primitive {
        Primitive::Int => Some(I32),
        Primitive::Long => Some(I64),
        Primitive::Float => Some(F32),
        Primitive::Double => Some(F64),
        _ => None,
    }
}
