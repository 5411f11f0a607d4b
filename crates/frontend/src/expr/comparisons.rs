//! `=`, `<`, `In List` and their like. The field's type decides what they compare.

use rowsplit_javalib::{Class, Context, OwnedValue, Primitive, Type, Value};

use super::builtins::{ORDER_OF_DATES, ORDER_OF_NUMBERS, ORDER_OF_TEXTS, ORDER_TO_NUMBER};
use super::checker::{Argument, Checker, Constant, Kind, Side};
use super::lexer::is_blank;
use super::numbers::Digits;
use crate::builtins::object::SAME_VALUE;
use crate::ir::{Comparison, Graph, NodeId, Op};
use crate::lowering::{Checked, Place};
use crate::{CellFormat, Content, Diagnostic, Evaluator, Span, cells};

impl<'a> Checker<'_, 'a, '_> {
    pub fn equals_any(
        &mut self,
        place: &Place<'a>,
        at: Span,
        arguments: &[Argument<'a>],
    ) -> Checked<NodeId> {
        let left = self.side(place, at)?;
        let tests = arguments.iter().map(|it| self.compare(Comparison::Equal, left, it));
        let tests = tests.collect::<Checked<Vec<_>>>()?;
        Ok(self.out.graph.test(Op::Any, tests, self.span))
    }

    pub fn comparison(
        &mut self,
        op: Comparison,
        place: &Place<'a>,
        at: Span,
        argument: &Argument<'a>,
    ) -> Checked<NodeId> {
        let left = self.side(place, at)?;
        self.compare(op, left, argument)
    }

    fn compare(&mut self, op: Comparison, left: Side, right: &Argument<'a>) -> Checked<NodeId> {
        match right {
            Argument::Constant(constant) if constant.text.is_empty() => Ok(self.never(constant)),
            Argument::Constant(constant) => self.with_constant(op, left, constant),
            Argument::Field(place, span) => {
                let right = self.side(place, *span)?;
                let guards = [self.has_value(left), self.has_value(right)];
                let test = self.with_field(op, left, right)?;
                Ok(self.all([guards[0], guards[1], test]))
            }
        }
    }

    fn with_constant(
        &mut self,
        op: Comparison,
        side: Side,
        constant: &Constant,
    ) -> Checked<NodeId> {
        let (ty, is_equality) = (self.out.graph[side.node].ty, op == Comparison::Equal);
        let written = constant.text.trim_matches(is_blank);
        let test = match (side.kind, Digits::parse(written.as_bytes())) {
            (kind, None) if kind.is_number() => return Err(unfit(side, constant, "a number")),
            (Kind::Whole, Some(number)) => return self.with_whole(op, side, number, constant),
            (Kind::Real, _) => {
                let is_narrow = match side.column.content {
                    Content::Values { exact, .. } if side.column.declared.is_none() => exact,
                    _ => ty,
                } == Type::Object(Class::Float);
                let number = match is_narrow {
                    true => written.parse::<f32>().map(f64::from),
                    false => written.parse(),
                };
                let number = self.constant(Value::Double(number.unwrap_or(f64::NAN)), Type::DOUBLE);
                self.as_primitives(op, [side.node, number], Primitive::Double)
            }
            (Kind::Decimal | Kind::Date | Kind::Boolean, _) => {
                let value = self.converted(side, constant)?;
                self.in_natural_order(op, side.node, value)
            }
            (Kind::Text, _) if is_equality => {
                let text = self.text(&constant.text);
                return Ok(self.method(text, "equals", [side.node]));
            }
            (_, _)
                if is_equality && matches!(ty, Type::Object(Class::Uuid | Class::InetAddress)) =>
            {
                let value = self.converted(side, constant)?;
                self.call(&SAME_VALUE, [side.node, value])
            }
            (_, Some(_)) if !is_equality && !constant.is_quoted => {
                let nearest = Value::Double(written.parse().unwrap_or(f64::NAN));
                let nearest = self.constant(nearest, Type::DOUBLE);
                let arguments =
                    [self.text_of(side), self.format_of(side), nearest, self.text(written)];
                let order = self.call(&ORDER_TO_NUMBER, arguments);
                self.against_zero(op, order)
            }
            _ => {
                let (text, other) = (self.text_of(side), self.text(&constant.text));
                // Empty text is below any other.
                let guard =
                    if op.holds(0, 1) { self.has_value(side) } else { self.is_present(side) };
                let terms = [guard, self.in_natural_order(op, text, other)];
                return Ok(self.all(terms));
            }
        };
        let is_present = self.is_present(side);
        Ok(self.all([is_present, test]))
    }

    /// A bound with a fraction becomes a whole one, so that the column is compared as it is stored.
    fn with_whole(
        &mut self,
        op: Comparison,
        side: Side,
        number: Digits,
        constant: &Constant,
    ) -> Checked<NodeId> {
        let (floor, is_whole) = number.floor();
        let ty = self.out.graph[side.node].ty;
        let op = match op {
            Comparison::Equal => {
                let long = i64::try_from(floor).ok().filter(|_| is_whole);
                let own = long.and_then(|it| Value::Long(it).convert(ty.unboxed()?));
                let own = own.filter(|it| it.as_integer() == long);
                let own =
                    own.ok_or_else(|| unfit(side, constant, "a whole number in its range"))?;
                let own = self.constant(own, ty);
                return Ok(self.method(own, "equals", [side.node]));
            }
            Comparison::Less if !is_whole => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual if !is_whole => Comparison::Greater,
            op => op,
        };
        let test = match i64::try_from(floor) {
            Ok(bound) => {
                let bound = self.constant(Value::Long(bound), Type::LONG);
                self.as_primitives(op, [side.node, bound], Primitive::Long)
            }
            Err(_) => self.out.graph.boolean(op.holds(0, floor), self.span),
        };
        let is_present = self.is_present(side);
        Ok(self.all([is_present, test]))
    }

    /// Where both fields have a value.
    fn with_field(&mut self, op: Comparison, left: Side, right: Side) -> Checked<NodeId> {
        let nodes = [left.node, right.node];
        let is_number = [left, right].map(|it| it.kind.is_number());
        let order = match (left.kind, right.kind) {
            (Kind::Whole, Kind::Whole) => {
                return Ok(self.as_primitives(op, nodes, Primitive::Long));
            }
            (Kind::Real, _) | (_, Kind::Real) if is_number == [true; 2] => {
                let doubles = nodes.map(|it| self.method(it, "doubleValue", []));
                return Ok(self.as_primitives(op, doubles, Primitive::Double));
            }
            (Kind::Date, Kind::Date) | (Kind::Boolean, Kind::Boolean) => {
                return Ok(self.in_natural_order(op, left.node, right.node));
            }
            _ if is_number == [true; 2] => {
                let [left, right] = nodes.map(|it| self.out.convert(it, Class::BigDecimal));
                return Ok(self.in_natural_order(op, left, right));
            }
            (Kind::Date, Kind::Text) => self.call(&ORDER_OF_DATES, nodes),
            (Kind::Text, Kind::Date) => return self.with_field(op.flipped(), right, left),
            (_, Kind::Text | Kind::Other) | (Kind::Text | Kind::Other, _) => {
                let texts = [self.text_of(left), self.text_of(right)];
                let builtin = match is_number {
                    [false, _] if op == Comparison::Equal => {
                        return Ok(self.method(texts[0], "equals", [texts[1]]));
                    }
                    [false, false] => &ORDER_OF_TEXTS,
                    _ => &ORDER_OF_NUMBERS,
                };
                let arguments = [texts[0], self.format_of(left), texts[1], self.format_of(right)];
                self.call(builtin, arguments)
            }
            _ => {
                let [left, right] =
                    [left, right].map(|it| (&it.column.name, self.out.graph[it.node].ty));
                let message = format!(
                    "the {} `{}` cannot be compared with the {} `{}`",
                    left.1, left.0, right.1, right.0
                );
                return Err(Diagnostic::new(self.span, message));
            }
        };
        Ok(self.against_zero(op, order))
    }

    /// The constant in the field's type, read as a cell of that field would be.
    fn converted(&mut self, side: Side, constant: &Constant) -> Checked<NodeId> {
        let ty = self.out.graph[side.node].ty;
        let cx = Context::new(self.out.settings.environment.clone(), 0);
        let read = |pattern| {
            let mut graph = Graph::default();
            let text = graph.constant(&*constant.text, Type::STRING, constant.span);
            let node = cells::read(&mut graph, text, CellFormat::Csv, ty, pattern);
            let value = Evaluator { graph: &graph, cx: &cx, row: &() }.value(node);
            value.ok().filter(|it| !it.is_null()).map(OwnedValue::from)
        };
        let pattern = side.column.declared.as_ref().and_then(|it| it.pattern.as_deref());
        let value = pattern.and_then(|it| read(Some(it))).or_else(|| read(None));
        let value = value.ok_or_else(|| match side.kind {
            Kind::Date => unfit(side, constant, "a date")
                .with_help("write it like 2024-03-09 or 2024-03-09 23:30:00"),
            Kind::Boolean => unfit(side, constant, "true or false"),
            _ => unfit(side, constant, &format!("of type {ty}")),
        })?;
        Ok(self.out.graph.constant(value, ty, constant.span))
    }

    fn as_primitives(&mut self, op: Comparison, nodes: [NodeId; 2], to: Primitive) -> NodeId {
        let primitives = nodes.map(|it| self.out.graph.to_primitive(it, to));
        self.out.graph.test(Op::Compare(op), primitives, self.span)
    }

    fn in_natural_order(&mut self, op: Comparison, left: NodeId, right: NodeId) -> NodeId {
        match [left, right].map(|it| self.out.graph[it].ty) {
            [Type::Object(Class::Boolean), _] if op == Comparison::Equal => {
                self.as_primitives(op, [left, right], Primitive::Boolean)
            }
            // A Date sees only the milliseconds of a Timestamp.
            [Type::Object(Class::Date), Type::Object(Class::Timestamp)] => {
                self.in_natural_order(op.flipped(), right, left)
            }
            _ => {
                let order = self.method(left, "compareTo", [right]);
                self.against_zero(op, order)
            }
        }
    }

    fn against_zero(&mut self, op: Comparison, order: NodeId) -> NodeId {
        let ty = self.out.graph[order].ty;
        let zero =
            self.constant(if ty == Type::INT { Value::Int(0) } else { Value::Double(0.0) }, ty);
        self.out.graph.test(Op::Compare(op), [order, zero], self.span)
    }
}

fn unfit(side: Side, constant: &Constant, wanted: &str) -> Diagnostic {
    let value = rowsplit_javalib::Text::from(&*constant.text).excerpt();
    let message = format!("`{}` is {wanted}, and `{value}` is not", side.column.name);
    Diagnostic::new(constant.span, message)
}
