//! The type of `test ? then : otherwise`.

use rowsplit_javalib::{Primitive, Type};

use super::checker::Checker;
use super::syntax::ExpressionId;
use super::types::{DECIMAL, NUMBER, common_supertype, is_boolean, numeric, promoted};
use crate::Span;
use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Operand, boxed};

impl Checker<'_, '_> {
    pub fn conditional(
        &mut self,
        test: ExpressionId,
        then: ExpressionId,
        otherwise: ExpressionId,
        span: Span,
    ) -> Checked<Operand> {
        let test = self.test(test, "`?`")?;
        let branches = [self.operand(then)?, self.operand(otherwise)?];
        if let Some(format) = self.shared_cell_format(branches) {
            let operands = [test, branches[0].node(), branches[1].node()];
            return Ok(Operand::Cell(
                self.out.graph.add(Op::If, operands, Type::STRING, span),
                format,
            ));
        }
        let branches = self.read_beside_each_other(branches);
        let is_mixed = branches.iter().any(|it| matches!(it, Operand::Mixed(_)));
        let mut nodes = branches.map(Operand::node);
        let types = nodes.map(|it| self.ty(it));
        let is_number = |ty: Type| ty == Type::Null || boxed(ty).is_subtype_of(NUMBER);
        let ty = match is_mixed && types.into_iter().all(is_number) {
            true if types.contains(&DECIMAL) => {
                nodes = nodes.map(|it| self.decimal_of(it));
                DECIMAL
            }
            true => NUMBER,
            false => self.conditional_type(nodes),
        };
        let [then, otherwise] = nodes.map(|it| self.coerce(it, ty));
        let node = self.out.graph.add(Op::If, [test, then, otherwise], ty, span);
        Ok(if is_mixed && ty == NUMBER { Operand::Mixed(node) } else { Operand::Typed(node) })
    }

    fn conditional_type(&self, [then, otherwise]: [NodeId; 2]) -> Type {
        use Primitive::{Byte, Short};
        let (left, right) = (self.ty(then), self.ty(otherwise));
        match (numeric(left), numeric(right)) {
            _ if left == right => left,
            _ if is_boolean(left) && is_boolean(right) => Type::BOOLEAN,
            (Some(left), Some(right)) => Type::Primitive(match (left, right) {
                (Byte, Short) | (Short, Byte) => Short,
                _ if left == right || self.is_constant_that_fits(otherwise, left) => left,
                _ if self.is_constant_that_fits(then, right) => right,
                _ => promoted(left, right),
            }),
            _ => common_supertype(boxed(left), boxed(right)),
        }
    }
}
