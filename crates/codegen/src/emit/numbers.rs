//! Java's operators on numbers, for scalars and vectors alike.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value};
use cranelift_codegen::isa::TargetIsa;
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, Comparison, Node};
use rowsplit_javalib::{self as java, Primitive};

use super::Emitter;
use crate::plan::MathOp;

/// The bits of a primitive.
pub(crate) fn constant_bits(value: java::Value) -> Option<i64> {
    match value {
        java::Value::Boolean(value) => Some(value.into()),
        java::Value::Float(number) => Some(number.to_bits().into()),
        java::Value::Double(number) => Some(number.to_bits() as i64),
        other => other.as_integer(),
    }
}

/// The instruction that a call is, if the processor has one.
pub(crate) fn math_op(call: &Node, isa: &dyn TargetIsa) -> Option<MathOp> {
    call.ty.primitive()?;
    Some(match call.intrinsic()? {
        Intrinsic::Abs => MathOp::Abs,
        Intrinsic::Min => MathOp::Min,
        Intrinsic::Max => MathOp::Max,
        Intrinsic::Sqrt => MathOp::Sqrt,
        Intrinsic::Floor if isa.has_round() => MathOp::Floor,
        Intrinsic::Ceil if isa.has_round() => MathOp::Ceil,
        Intrinsic::Rint if isa.has_round() => MathOp::Rint,
        _ => return None,
    })
}

/// A primitive's type, in memory and in registers.
pub(crate) fn machine_type(primitive: Primitive) -> Type {
    match primitive {
        Primitive::Boolean | Primitive::Byte => I8,
        Primitive::Short | Primitive::Char => I16,
        Primitive::Int => I32,
        Primitive::Long => I64,
        Primitive::Float => F32,
        Primitive::Double => F64,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn number(&mut self, ty: Type, bits: i64) -> Value {
        match ty {
            F32 => self.ins().f32const(f32::from_bits(bits as u32)),
            F64 => self.ins().f64const(f64::from_bits(bits as u64)),
            _ => self.int(ty, bits),
        }
    }

    /// Any operator but a remainder and the division of whole numbers.
    pub(super) fn arithmetic(&mut self, op: Arithmetic, left: Value, right: Value) -> Value {
        let is_real = self.is_real(left);
        let ins = self.ins();
        match op {
            Arithmetic::Add if is_real => ins.fadd(left, right),
            Arithmetic::Subtract if is_real => ins.fsub(left, right),
            Arithmetic::Multiply if is_real => ins.fmul(left, right),
            Arithmetic::Divide => ins.fdiv(left, right),
            Arithmetic::Add => ins.iadd(left, right),
            Arithmetic::Subtract => ins.isub(left, right),
            Arithmetic::Multiply => ins.imul(left, right),
            Arithmetic::And => ins.band(left, right),
            Arithmetic::Or => ins.bor(left, right),
            Arithmetic::Xor => ins.bxor(left, right),
            Arithmetic::ShiftLeft => ins.ishl(left, right),
            Arithmetic::ShiftRight => ins.sshr(left, right),
            Arithmetic::ShiftRightUnsigned => ins.ushr(left, right),
            Arithmetic::Remainder => unreachable!("a remainder has code of its own"),
        }
    }

    /// `/` or `%` on whole numbers. The instruction traps on zero and on `MIN / -1`, so it meets neither.
    pub(super) fn divide(
        &mut self,
        op: Arithmetic,
        left: Value,
        right: Value,
        constant: Option<i64>,
        throw: Block,
    ) -> Value {
        let divide = |this: &mut Self, divisor| match op {
            Arithmetic::Divide => this.ins().sdiv(left, divisor),
            _ => this.ins().srem(left, divisor),
        };
        if constant.is_some_and(|it| it != 0 && it != -1) {
            return divide(self, right);
        }
        self.jump_unless(right, throw, &[]);
        let is_minus_one = self.ins().icmp_imm_s(IntCC::Equal, right, -1);
        let one = self.int(self.type_of(right), 1);
        let divisor = self.ins().select(is_minus_one, one, right);
        let result = divide(self, divisor);
        let negated = self.ins().ineg(result);
        self.ins().select(is_minus_one, negated, result)
    }

    pub(super) fn negate(&mut self, number: Value) -> Value {
        if self.is_real(number) { self.ins().fneg(number) } else { self.ins().ineg(number) }
    }

    pub(super) fn compare(&mut self, op: Comparison, left: Value, right: Value) -> Value {
        let (whole, real) = match op {
            Comparison::Equal => (IntCC::Equal, FloatCC::Equal),
            Comparison::NotEqual => (IntCC::NotEqual, FloatCC::NotEqual),
            Comparison::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
            Comparison::LessOrEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Comparison::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Comparison::GreaterOrEqual => {
                (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual)
            }
        };
        if self.is_real(left) {
            self.ins().fcmp(real, left, right)
        } else {
            self.ins().icmp(whole, left, right)
        }
    }

    pub(super) fn math(&mut self, op: MathOp, operands: &[Value]) -> Value {
        let is_real = self.is_real(operands[0]);
        let ins = self.ins();
        match op {
            MathOp::Abs if is_real => ins.fabs(operands[0]),
            MathOp::Min if is_real => ins.fmin(operands[0], operands[1]),
            MathOp::Max if is_real => ins.fmax(operands[0], operands[1]),
            MathOp::Abs => ins.iabs(operands[0]),
            MathOp::Min => ins.smin(operands[0], operands[1]),
            MathOp::Max => ins.smax(operands[0], operands[1]),
            MathOp::Sqrt => ins.sqrt(operands[0]),
            MathOp::Floor => ins.floor(operands[0]),
            MathOp::Ceil => ins.ceil(operands[0]),
            MathOp::Rint => ins.nearest(operands[0]),
        }
    }

    /// Java's cast of a scalar.
    pub(super) fn convert(&mut self, number: Value, from: Primitive, to: Primitive) -> Value {
        let target = machine_type(to);
        match (from, to) {
            _ if from == to => number,
            (Primitive::Float, Primitive::Double) => self.ins().fpromote(F64, number),
            (Primitive::Double, Primitive::Float) => self.ins().fdemote(F32, number),
            (Primitive::Float | Primitive::Double, Primitive::Long) => {
                self.ins().fcvt_to_sint_sat(I64, number)
            }
            (Primitive::Float | Primitive::Double, _) => {
                let int = self.ins().fcvt_to_sint_sat(I32, number);
                self.convert(int, Primitive::Int, to)
            }
            (Primitive::Long, _) if to.is_floating() => self.ins().fcvt_from_sint(target, number),
            (Primitive::Long, _) => self.ins().ireduce(target, number),
            _ => {
                let long = if from == Primitive::Char {
                    self.ins().uextend(I64, number)
                } else {
                    self.ins().sextend(I64, number)
                };
                self.convert(long, Primitive::Long, to)
            }
        }
    }

    fn is_real(&self, number: Value) -> bool {
        self.type_of(number).lane_type().is_float()
    }
}
