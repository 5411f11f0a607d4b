//! `Double.compare` as plain comparisons, which are vector code. It differs from them only in that
//! NaN is above everything, and -0.0 below 0.0.

use rowsplit_javalib::{Primitive, Type, Value};

use super::simplify::Simplifier;
use crate::Span;
use crate::ir::{Arithmetic, Comparison, Node, NodeId, Op};

/// The largest operand that is read more than once.
const REPEATED_SIZE: usize = 3;

impl Simplifier<'_> {
    /// `call op zero`, where `call` compares two floats or two doubles.
    pub(super) fn in_total_order(
        &mut self,
        op: Comparison,
        call: NodeId,
        zero: NodeId,
    ) -> Option<NodeId> {
        let &[left, right] = &self.graph[call].operands[..] else { return None };
        let primitive = self.graph[left].ty.unboxed().filter(|it| it.is_floating())?;
        let is_fit =
            |it| self.size(it) <= REPEATED_SIZE && self.graph[it].ty.unboxed() == Some(primitive);
        if !is_fit(left) || !is_fit(right) {
            return None;
        }
        let ty = Type::Primitive(primitive);
        let sides = [left, right].map(|it| match self.graph[it].ty == ty {
            true => it,
            false => self.make(Op::Unbox, [it], ty),
        });
        if let Some(constant) = self.graph.as_constant(right) {
            let Value::Double(bound) = constant.convert(Primitive::Double)? else { return None };
            let is_ordinary = !bound.is_nan() && bound.to_bits() != (-0.0_f64).to_bits();
            return is_ordinary.then(|| self.against_bound(op, sides, bound))?;
        }
        // The sum of squares is above zero unless one side is NaN or both are nearly zero.
        let squares = sides.map(|it| self.make(Op::Arithmetic(Arithmetic::Multiply), [it, it], ty));
        let sum = self.make(Op::Arithmetic(Arithmetic::Add), squares, ty);
        let nothing = self.constant(Value::Int(0).convert(primitive)?, ty);
        let exact = Node {
            op: Op::Compare(op),
            operands: vec![call, zero],
            ty: Type::BOOLEAN,
            span: Span::default(),
        };
        let branches = [
            self.test(Op::Compare(Comparison::Greater), [sum, nothing]),
            self.test(Op::Compare(op), sides),
            self.intern(exact),
        ];
        Some(self.test(Op::If, branches))
    }

    fn against_bound(&mut self, op: Comparison, sides: [NodeId; 2], bound: f64) -> Option<NodeId> {
        use Comparison::*;
        let [mut below, at_most, mut equal] =
            [Less, LessOrEqual, Equal].map(|op| self.test(Op::Compare(op), sides));
        if bound == 0.0 {
            let ([number, zero], ty) = (sides, self.graph[sides[0]].ty);
            let one = self.constant(Value::Int(1).convert(ty.primitive()?)?, ty);
            let inverse = self.make(Op::Arithmetic(Arithmetic::Divide), [one, number], ty);
            let [is_negative, is_positive] =
                [Less, Greater].map(|op| self.test(Op::Compare(op), [inverse, zero]));
            below = self.test(Op::Any, [below, is_negative]);
            equal = self.test(Op::All, [equal, is_positive]);
        }
        Some(match op {
            Less => below,
            LessOrEqual => at_most,
            Equal => equal,
            GreaterOrEqual => self.test(Op::Not, [below]),
            Greater => self.test(Op::Not, [at_most]),
            NotEqual => self.test(Op::Not, [equal]),
        })
    }
}
