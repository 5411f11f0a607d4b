//! Unary and arithmetic operators, on primitives, text, BigDecimals and numbers from cells.

use rowsplit_javalib::{Class, Context, Decimal, Element, Primitive, Type, Value};

use super::checker::Checker;
use super::lexer::Literal;
use super::literal::{Sign, decimal_digits};
use super::syntax::{Binary, BinaryOperator, Expression, ExpressionId, UnaryOperator};
use super::types::{DECIMAL, NUMBER, described, is_boolean, numeric, promoted};

use crate::builtins::decimal::DECIMAL_OF;
use crate::builtins::find;
use crate::builtins::object::CONCAT;
use crate::ir::{Arithmetic, NodeId, Op};
use crate::lowering::{Checked, Operand, boxed};
use crate::{Diagnostic, Span, cells};

/// Two operands in the one form that their operator computes in.
pub enum Numbers {
    Primitives([NodeId; 2]),
    Decimals([NodeId; 2]),
    Mixed([NodeId; 2]),
}

impl Checker<'_, '_> {
    pub fn unary(
        &mut self,
        operator: UnaryOperator,
        id: ExpressionId,
        span: Span,
    ) -> Checked<Operand> {
        let operand = match (operator, &self.tree[id]) {
            (UnaryOperator::Not, _) => {
                let test = self.test(id, "`!`").map_err(|it| self.with_brackets_help(it, id))?;
                return Ok(Operand::Typed(self.out.graph.test(Op::Not, [test], span)));
            }
            (UnaryOperator::Minus, Expression::Literal(Literal::Number)) => {
                Operand::Typed(self.literal(Literal::Number, Sign::Negated, self.tree.span(id))?)
            }
            _ => self.operand(id)?,
        };
        let value = self.out.read(operand, NUMBER);
        let ty = self.ty(value);
        let is_complement = operator == UnaryOperator::Complement;
        match (operand, numeric(ty)) {
            (Operand::Cell(..) | Operand::Mixed(_), _) => {
                let factor = Value::Long(if operator == UnaryOperator::Plus { 1 } else { -1 });
                let factor = self.out.graph.constant(factor, Type::LONG, span);
                let op = if is_complement { Arithmetic::Xor } else { Arithmetic::Multiply };
                Ok(Operand::Mixed(cells::arithmetic(&mut self.out.graph, op, value, factor, span)))
            }
            (_, Some(from)) if !(is_complement && from.is_floating()) => Ok(Operand::Typed(
                self.primitive_unary(operator, value, promoted(from, from), span),
            )),
            _ if ty == DECIMAL && operator == UnaryOperator::Plus => Ok(operand),
            _ if ty == DECIMAL && !is_complement => {
                self.decimal_method("negate", &[value], span).map(Operand::Typed)
            }
            _ => {
                let symbol = self.text(span).chars().next().unwrap_or_default();
                Err(Diagnostic::new(
                    span,
                    format!("`{symbol}` does not apply to {}", described(ty)),
                ))
            }
        }
    }

    /// `a + b - c`, from the left in a loop, so that a run of `+` on text becomes one call.
    pub fn arithmetic_chain(&mut self, mut first: ExpressionId) -> Checked<Operand> {
        let mut steps = Vec::new();
        while let Expression::Binary(binary) = self.tree[first]
            && let BinaryOperator::Arithmetic(op) = binary.operator
        {
            steps.push((op, binary, self.tree.span(first)));
            first = binary.left;
        }
        let mut left = self.operand(first)?;
        while let Some((op, binary, mut span)) = steps.pop() {
            let right = self.operand(binary.right)?;
            let is_text = |it| matches!(it, Operand::Typed(node) if self.ty(node) == Type::STRING);
            left = if op == Arithmetic::Add && (is_text(left) || is_text(right)) {
                let mut pieces = vec![left, right];
                while let Some((_, next, longer)) = steps.pop_if(|it| it.0 == Arithmetic::Add) {
                    pieces.push(self.operand(next.right)?);
                    span = longer;
                }
                Operand::Typed(self.concatenate(pieces, span))
            } else {
                self.arithmetic(op, binary, [left, right], span)?
            };
        }
        Ok(left)
    }

    pub fn concatenate(&mut self, pieces: Vec<Operand>, span: Span) -> NodeId {
        let as_object = |piece| {
            let piece = self.out.read_text(piece);
            self.out.graph.to_object(piece)
        };
        let pieces: Vec<_> = pieces.into_iter().map(as_object).collect();
        let array = self.out.graph.add(
            Op::Array,
            pieces,
            Type::Array(Element::Object(Class::Object)),
            span,
        );
        self.out.graph.call(&CONCAT, [array], span)
    }

    /// Promotes the operands of `binary`. `None` if either is no number.
    pub fn numbers(&mut self, binary: Binary, operands: [Operand; 2]) -> Checked<Option<Numbers>> {
        let nodes = operands.map(Operand::node);
        let types = nodes.map(|it| self.ty(it));
        let is_mixed = operands.map(|it| matches!(it, Operand::Mixed(_)));
        if !(0..2)
            .all(|side| is_mixed[side] || types[side] == DECIMAL || numeric(types[side]).is_some())
        {
            return Ok(None);
        }
        if types.contains(&DECIMAL) {
            let left = self.exact_decimal(nodes[0], binary.left)?;
            if let (Some(left), Some(right)) = (left, self.exact_decimal(nodes[1], binary.right)?) {
                return Ok(Some(Numbers::Decimals([left, right])));
            }
        }
        let nodes = nodes.map(|node| match self.ty(node) {
            DECIMAL => self.read_for(Operand::Mixed(node), Type::DOUBLE),
            ty if is_mixed.contains(&true) && numeric(ty) == Some(Primitive::Char) => {
                self.primitive(node, Primitive::Int)
            }
            _ => node,
        });
        Ok(Some(match nodes.map(|it| numeric(self.ty(it))) {
            [Some(left), Some(right)] => {
                Numbers::Primitives(nodes.map(|it| self.primitive(it, promoted(left, right))))
            }
            _ => Numbers::Mixed(nodes),
        }))
    }

    /// Any number as a BigDecimal.
    pub fn decimal_of(&mut self, mut number: NodeId) -> NodeId {
        match self.ty(number) {
            DECIMAL => return number,
            ty if numeric(ty) == Some(Primitive::Char) => {
                number = self.primitive(number, Primitive::Int)
            }
            _ => {}
        }
        let span = self.out.graph[number].span;
        let number = self.out.graph.to_object(number);
        self.out.graph.call(&DECIMAL_OF, [number], span)
    }

    pub fn decimal_method(
        &mut self,
        name: &str,
        operands: &[NodeId],
        span: Span,
    ) -> Checked<NodeId> {
        let method = find(Class::BigDecimal, name, &[DECIMAL][..operands.len() - 1])
            .ok_or_else(|| Diagnostic::new(span, format!("BigDecimal has no method `{name}`")))?;
        Ok(self.out.graph.call(method, operands, span))
    }

    pub fn mismatch(&self, binary: Binary, [left, right]: [NodeId; 2]) -> Diagnostic {
        let symbol = self.text(binary.operator_span);
        let (left, right) = (described(self.ty(left)), described(self.ty(right)));
        Diagnostic::new(
            binary.operator_span,
            format!("`{symbol}` does not apply to {left} and {right}"),
        )
    }

    fn with_brackets_help(&self, diagnostic: Diagnostic, operand: ExpressionId) -> Diagnostic {
        let span = self.tree.span(operand);
        let is_compared =
            self.out.source[span.end..].trim_start().starts_with(['=', '!', '<', '>']);
        match diagnostic.span == span && diagnostic.help.is_none() && is_compared {
            true => diagnostic.with_help("put the comparison in brackets: !(a == b)"),
            false => diagnostic,
        }
    }

    fn primitive_unary(
        &mut self,
        operator: UnaryOperator,
        value: NodeId,
        to: Primitive,
        span: Span,
    ) -> NodeId {
        let (value, ty) = (self.primitive(value, to), Type::Primitive(to));
        let node = match operator {
            UnaryOperator::Minus => self.out.graph.add(Op::Negate, [value], ty, span),
            UnaryOperator::Complement => {
                let ones = self.out.graph.constant(Value::Int(-1), Type::INT, span);
                let ones = self.primitive(ones, to);
                self.out.graph.add(Op::Arithmetic(Arithmetic::Xor), [value, ones], ty, span)
            }
            _ => return value,
        };
        self.out.folded(node)
    }

    fn arithmetic(
        &mut self,
        op: Arithmetic,
        binary: Binary,
        operands: [Operand; 2],
        span: Span,
    ) -> Checked<Operand> {
        use Arithmetic::*;
        let is_logical = matches!(op, And | Or | Xor);
        let is_shift = matches!(op, ShiftLeft | ShiftRight | ShiftRightUnsigned);
        let operands = match operands {
            [Operand::Cell(..), Operand::Cell(..)] if is_logical => {
                operands.map(|it| Operand::Typed(self.out.read(it, boxed(Type::BOOLEAN))))
            }
            _ => self.read_as_numbers(operands),
        };
        let nodes = operands.map(Operand::node);
        let types = nodes.map(|it| self.ty(it));
        let is_fractional = |ty| ty == DECIMAL || numeric(ty).is_some_and(Primitive::is_floating);
        let numbers = match types.map(numeric) {
            _ if is_logical && types.into_iter().all(is_boolean) => {
                Some(Numbers::Primitives(nodes.map(|it| self.primitive(it, Primitive::Boolean))))
            }
            _ if (is_logical || is_shift) && types.into_iter().any(is_fractional) => None,
            [Some(left), Some(_)] if is_shift => {
                Some(Numbers::Primitives(nodes.map(|it| self.primitive(it, promoted(left, left)))))
            }
            _ => self.numbers(binary, operands)?,
        };
        match numbers.ok_or_else(|| self.mismatch(binary, nodes))? {
            Numbers::Primitives(nodes) => {
                self.warn_of_overflow(op, nodes, span);
                let node = self.out.graph.add(Op::Arithmetic(op), nodes, self.ty(nodes[0]), span);
                Ok(Operand::Typed(self.out.folded(node)))
            }
            Numbers::Mixed([left, right]) => {
                Ok(Operand::Mixed(cells::arithmetic(&mut self.out.graph, op, left, right, span)))
            }
            Numbers::Decimals(decimals) => {
                let help = match op {
                    Add => return self.decimal_method("add", &decimals, span).map(Operand::Typed),
                    Subtract => {
                        return self
                            .decimal_method("subtract", &decimals, span)
                            .map(Operand::Typed);
                    }
                    Multiply => {
                        return self
                            .decimal_method("multiply", &decimals, span)
                            .map(Operand::Typed);
                    }
                    Divide => "say how to round: a.divide(b, 2, java.math.RoundingMode.HALF_UP)",
                    _ => "write a.remainder(b)",
                };
                Err(self.mismatch(binary, nodes).with_help(help))
            }
        }
    }

    fn warn_of_overflow(&mut self, op: Arithmetic, nodes: [NodeId; 2], span: Span) {
        let [Some(Value::Int(left)), Some(Value::Int(right))] =
            nodes.map(|it| self.out.graph.as_constant(it))
        else {
            return;
        };
        let exact = match op {
            Arithmetic::Add => i64::from(left) + i64::from(right),
            Arithmetic::Subtract => i64::from(left) - i64::from(right),
            Arithmetic::Multiply => i64::from(left) * i64::from(right),
            _ => return,
        };
        if i32::try_from(exact).is_err() {
            let message = format!("this overflows an int: it is {}, not {exact}", exact as i32);
            self.out.warn(
                Diagnostic::new(span, message).with_help("make the first number a long, as in 30L"),
            );
        }
    }

    /// A number as a BigDecimal, reading a literal as written. `None` for any other `double`.
    fn exact_decimal(
        &mut self,
        node: NodeId,
        mut written: ExpressionId,
    ) -> Checked<Option<NodeId>> {
        if !numeric(self.ty(node)).is_some_and(Primitive::is_floating) {
            return Ok(Some(self.decimal_of(node)));
        }
        let (span, mut is_negative) = (self.tree.span(written), false);
        while let Expression::Unary(operator, inner) =
            self.tree[self.tree.without_brackets(written)]
        {
            is_negative ^= operator == UnaryOperator::Minus;
            written = inner;
        }
        written = self.tree.without_brackets(written);
        let is_literal = matches!(self.tree[written], Expression::Literal(_));
        let Some(digits) =
            is_literal.then(|| decimal_digits(self.text(self.tree.span(written)))).flatten()
        else {
            return Ok(None);
        };
        let digits = if is_negative { format!("-{digits}") } else { digits };
        let cx = Context::new(self.out.settings.environment.clone(), 0);
        let decimal = Decimal::parse(&cx, digits.as_str().into())
            .map_err(|throw| Diagnostic::new(span, throw.message()))?;
        Ok(Some(self.out.graph.constant(Value::Decimal(decimal), DECIMAL, span)))
    }
}
