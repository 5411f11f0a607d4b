//! `==`, `<` and their like. Unlike in Java, `==` on two objects compares their values.

use rowsplit_javalib::{Class, Primitive, Type, Value};

use super::checker::Checker;
use super::operators::Numbers;
use super::syntax::Binary;
use super::types::{NUMBER, is_boolean, numeric, overlaps};
use crate::builtins::object::SAME_VALUE;
use crate::ir::{Comparison, NodeId, Op};
use crate::lowering::{Checked, Operand, boxed};
use crate::{Diagnostic, Span, cells};

impl Checker<'_, '_> {
    pub fn comparison(&mut self, op: Comparison, binary: Binary, span: Span) -> Checked<NodeId> {
        let operands = [self.operand(binary.left)?, self.operand(binary.right)?];
        if matches!(op, Comparison::Equal | Comparison::NotEqual) {
            return self.equality(op, binary, operands, span);
        }
        let operands = self.read_as_numbers(operands);
        let compared = self.compare_numbers(op, binary, operands, span)?;
        compared.ok_or_else(|| self.unordered(op, binary, operands.map(Operand::node)))
    }

    fn equality(
        &mut self,
        op: Comparison,
        binary: Binary,
        operands: [Operand; 2],
        span: Span,
    ) -> Checked<NodeId> {
        let operands = self.char_as_text_beside_cell(operands);
        // A test for null needs no type, and so gives a cell none.
        let has_null = operands.iter().any(|it| self.ty(it.node()) == Type::Null);
        let operands = if has_null { operands } else { self.read_beside_each_other(operands) };
        let nodes = operands.map(Operand::node);
        let types = nodes.map(|it| self.ty(it));
        let has_primitive = types.iter().any(|it| it.primitive().is_some());
        if has_primitive && let Some(compared) = self.compare_values(op, binary, operands, span)? {
            return Ok(compared);
        }
        let is_number = |ty: Type| numeric(ty).is_some() || ty.is_subtype_of(NUMBER);
        let equal = match types {
            [Type::Null, _] | [_, Type::Null] if has_primitive => {
                return Err(self.mismatch(binary, nodes).with_help("a primitive is never null"));
            }
            [_, Type::Null] => self.out.graph.test(Op::IsNull, [nodes[0]], span),
            [Type::Null, _] => self.out.graph.test(Op::IsNull, [nodes[1]], span),
            [left, right]
                if overlaps(boxed(left), boxed(right)) || types.into_iter().all(is_number) =>
            {
                self.same_objects(binary, operands, span)?
            }
            _ => return Err(self.incomparable(binary, nodes)),
        };
        Ok(if op == Comparison::Equal {
            equal
        } else {
            self.out.graph.test(Op::Not, [equal], span)
        })
    }

    /// Two fields that are boxes are compared without a call, so that it can be vector code.
    fn same_objects(
        &mut self,
        binary: Binary,
        operands: [Operand; 2],
        span: Span,
    ) -> Checked<NodeId> {
        let nodes = operands.map(Operand::node);
        let is_plain_box = |&node: &NodeId| {
            matches!(self.out.graph[node].op, Op::Field(_) | Op::Constant(_))
                && self.ty(node).unboxed().is_some()
        };
        if nodes.iter().all(is_plain_box)
            && let Some(equal) = self.compare_values(Comparison::Equal, binary, operands, span)?
        {
            let graph = &mut self.out.graph;
            let nulls = nodes.map(|it| graph.test(Op::IsNull, [it], span));
            let [left, right] = nulls.map(|it| graph.test(Op::Not, [it], span));
            let cases =
                [graph.test(Op::All, [left, right, equal], span), graph.test(Op::All, nulls, span)];
            return Ok(graph.test(Op::Any, cases, span));
        }
        let objects = nodes.map(|it| self.out.graph.to_object(it));
        Ok(self.out.graph.call(&SAME_VALUE, objects, span))
    }

    /// Compares two booleans or two numbers, and throws on null.
    fn compare_values(
        &mut self,
        op: Comparison,
        binary: Binary,
        operands: [Operand; 2],
        span: Span,
    ) -> Checked<Option<NodeId>> {
        if !operands.iter().all(|it| is_boolean(self.ty(it.node()))) {
            return self.compare_numbers(op, binary, operands, span);
        }
        let booleans = operands.map(|it| self.primitive(it.node(), Primitive::Boolean));
        Ok(Some(self.out.graph.test(Op::Compare(op), booleans, span)))
    }

    fn compare_numbers(
        &mut self,
        op: Comparison,
        binary: Binary,
        operands: [Operand; 2],
        span: Span,
    ) -> Checked<Option<NodeId>> {
        let primitives = match self.numbers(binary, operands)? {
            None => return Ok(None),
            Some(Numbers::Mixed([left, right])) => {
                return Ok(Some(cells::compare(&mut self.out.graph, op, left, right, span)));
            }
            Some(Numbers::Primitives(primitives)) => primitives,
            Some(Numbers::Decimals(decimals)) => [
                self.decimal_method("compareTo", &decimals, span)?,
                self.out.graph.constant(Value::Int(0), Type::INT, span),
            ],
        };
        Ok(Some(self.out.graph.test(Op::Compare(op), primitives, span)))
    }

    fn incomparable(&self, binary: Binary, nodes @ [left, right]: [NodeId; 2]) -> Diagnostic {
        let (kept, changed) = if self.is_literal(left) { (right, left) } else { (left, right) };
        Diagnostic {
            help: self.conversion_help(changed, self.ty(kept)),
            ..self.mismatch(binary, nodes)
        }
    }

    fn unordered(&self, op: Comparison, binary: Binary, nodes: [NodeId; 2]) -> Diagnostic {
        let [left, right] = nodes.map(|it| self.ty(it));
        let symbol = self.text(binary.operator_span);
        let is = |ty: Type, class| ty != Type::Null && ty.is_subtype_of(Type::Object(class));
        let help = match op {
            Comparison::Less if is(left, Class::Date) => "write a.before(b)".to_owned(),
            Comparison::Greater if is(left, Class::Date) => "write a.after(b)".to_owned(),
            Comparison::LessOrEqual if is(left, Class::Date) => "write !a.after(b)".to_owned(),
            Comparison::GreaterOrEqual if is(left, Class::Date) => "write !a.before(b)".to_owned(),
            _ if left == Type::BOOLEAN => "for a range, write 1 < x && x < 5".to_owned(),
            _ if left == right && is(left, Class::Comparable) => {
                format!("write a.compareTo(b) {symbol} 0")
            }
            _ => {
                let text = nodes.into_iter().find(|it| self.ty(*it) == Type::STRING);
                let to = if numeric(left).or(numeric(right)).is_some() {
                    Type::DOUBLE
                } else {
                    Type::Null
                };
                let help = text.and_then(|it| self.conversion_help(it, to));
                return Diagnostic { help, ..self.mismatch(binary, nodes) };
            }
        };
        self.mismatch(binary, nodes).with_help(help)
    }
}
