//! Arithmetic on columns as vector code.

use cranelift_codegen::ir::Type as LaneType;
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId, Op};
use rowsplit_javalib::Primitive;

use super::Lowering;
use super::combine::{all, negate, vector, within};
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
        let left = self.lanes(left, &mut terms)?;
        let test = match self.unit.graph.as_integer(right) {
            Some(constant) => compare_with(left, op, constant.into()),
            None => vector(LaneTest::Compare(op, left, self.lanes(right, &mut terms)?)),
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
            Op::Arithmetic(Arithmetic::Remainder) => return None,
            Op::Arithmetic(Arithmetic::Divide) if ty.is_int() => return None,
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
            _ => LaneOp::Math(math_op(node, self.unit.isa)?),
        };
        if ty == I64 && matches!(op, LaneOp::Math(MathOp::Min | MathOp::Max)) {
            return None;
        }
        let operands =
            node.operands.iter().map(|&it| self.lanes(it, ready)).collect::<Option<_>>()?;
        Some(Lanes { ty, op, operands })
    }

    /// `getTime()` of a date or a timestamp column.
    pub(super) fn millis(&self, field: FieldId) -> Option<Lanes> {
        let whole = self.whole(field)?;
        let formula = whole.to_millis(&self.unit.environment.zone).filter(|it| it.divide == 1)?;
        let scaled =
            convert(raw(field, whole)?, I64).with_constant(Arithmetic::Multiply, formula.multiply);
        Some(scaled.with_constant(Arithmetic::Subtract, formula.subtract))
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

pub(super) fn compare_with(lanes: Lanes, op: Comparison, constant: i128) -> Mask {
    match op {
        Comparison::Equal => within(lanes, constant, constant),
        Comparison::NotEqual => negate(within(lanes, constant, constant)),
        Comparison::Less => within(lanes, i128::MIN, constant - 1),
        Comparison::LessOrEqual => within(lanes, i128::MIN, constant),
        Comparison::Greater => within(lanes, constant + 1, i128::MAX),
        Comparison::GreaterOrEqual => within(lanes, constant, i128::MAX),
    }
}

fn convert(lanes: Lanes, to: LaneType) -> Lanes {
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
