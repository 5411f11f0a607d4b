//! Whole division by a constant as vector code, for the rows in which the dividend is a positive
//! `int`, as most are.

use cranelift_codegen::ir::types::I32;
use rowsplit_frontend::ir::{Arithmetic, Comparison, NodeId, Op};

use super::Lowering;
use super::bounds::within;
use super::combine::{all, negate};
use super::lanes::{convert, subtract};
use crate::plan::{LaneOp, Lanes, Mask};

/// The largest dividend, since a remainder repeats it.
const DIVIDEND_SIZE: usize = 64;

impl Lowering<'_, '_> {
    /// `/` or `%`.
    pub(super) fn divided(
        &mut self,
        op: Arithmetic,
        operands: &[NodeId],
        ready: &mut Vec<Mask>,
    ) -> Option<Lanes> {
        let (wide, divisor) = self.positive_division(operands, ready)?;
        let (ty, dividend) = (wide.ty, convert(wide, I32));
        let result = match op {
            Arithmetic::Remainder => dividend.remainder(divisor),
            _ => dividend.quotient(divisor),
        };
        Some(convert(result, ty))
    }

    /// `x % d == r` with no division. Multiplying by the inverse of an odd number takes its
    /// multiples, and nothing else, to the lowest numbers.
    pub(super) fn has_remainder(
        &mut self,
        op: Comparison,
        remainder: NodeId,
        wanted: i64,
        ready: &mut Vec<Mask>,
    ) -> Option<Mask> {
        let graph = self.unit.graph;
        let (Op::Arithmetic(Arithmetic::Remainder), Comparison::Equal | Comparison::NotEqual) =
            (&graph[remainder].op, op)
        else {
            return None;
        };
        let operands = &graph[remainder].operands;
        graph.as_integer(operands[1]).filter(|divisor| (0..*divisor).contains(&wanted))?;
        let (wide, divisor) = self.positive_division(operands, ready)?;
        let (twos, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
        // Each round of Newton's method doubles the bits that are right.
        let inverse =
            (0..4).fold(odd, |it, _| it.wrapping_mul(2i32.wrapping_sub(it.wrapping_mul(odd))));
        let rest = convert(wide, I32).with_constant(Arithmetic::Subtract, wanted);
        let product = rest.with_constant(Arithmetic::Multiply, inverse.into());
        let mut terms = vec![within(product.clone(), 0, (i32::MAX / odd).into())];
        if twos > 0 {
            terms.push(within(product.with_constant(Arithmetic::And, (1 << twos) - 1), 0, 0));
        }
        Some(if op == Comparison::Equal { all(terms) } else { negate(all(terms)) })
    }

    /// The dividend and the divisor, if that is a positive constant.
    pub(super) fn as_division(&self, id: NodeId) -> Option<(NodeId, i64)> {
        let node = &self.unit.graph[id];
        let Op::Arithmetic(Arithmetic::Divide) = node.op else { return None };
        Some((node.operands[0], self.unit.graph.as_integer(node.operands[1]).filter(|it| *it > 0)?))
    }

    /// The dividend, which is assumed from here on to be a positive `int`, and the divisor.
    fn positive_division(
        &mut self,
        operands: &[NodeId],
        ready: &mut Vec<Mask>,
    ) -> Option<(Lanes, i32)> {
        let divisor =
            i32::try_from(self.unit.graph.as_integer(operands[1])?).ok().filter(|it| *it > 1)?;
        let wide = self.lanes(operands[0], ready).filter(|it| it.size() <= DIVIDEND_SIZE)?;
        self.assumed.as_mut()?.push(within(wide.clone(), 0, i32::MAX.into()));
        Some((wide, divisor))
    }
}

/// Of 32-bit lanes that are not negative, by a divisor above one.
impl Lanes {
    pub(super) fn quotient(self, divisor: i32) -> Self {
        self.apply(LaneOp::Quotient(divisor), I32)
    }

    pub(super) fn remainder(self, divisor: i32) -> Self {
        let multiple = self.clone().quotient(divisor);
        subtract(self, multiple.with_constant(Arithmetic::Multiply, divisor.into()))
    }
}
