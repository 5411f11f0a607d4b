//! Binds a test's fields and values, and gives it its IR.

use rowsplit_javalib::{Class, Primitive, Type, Value};

use super::builtins::{AS_TEXT, IS_NUMBER};
use super::lexer::{Token, TokenKind, is_blank, unwrapped, written_name};
use super::operators::{OperatorKind, TextOperator};
use super::parser::Test;
use super::references::References;
use super::slips;
use crate::builtins::{Builtin, find};
use crate::ir::{Comparison, NodeId, Op};
use crate::lowering::{Checked, Lowering, Operand, Place};
use crate::suggest::nearest;
use crate::{CellFormat, Column, Content, Diagnostic, Span};

pub struct Checker<'c, 'a, 'r> {
    pub out: &'c mut Lowering<'a>,
    pub references: &'c mut References<'r>,
    /// Of the whole test.
    pub span: Span,
}

/// What stands after an operator.
pub enum Argument<'a> {
    Field(Place<'a>, Span),
    Constant(Constant),
}

pub struct Constant {
    pub text: String,
    pub is_quoted: bool,
    pub span: Span,
}

/// A field that has been read. The node is an object, and may be null.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub column: &'a Column,
    pub node: NodeId,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Whole,
    Real,
    Decimal,
    Date,
    Boolean,
    Other,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Real | Self::Decimal)
    }
}

impl<'a> Checker<'_, 'a, '_> {
    pub fn test(&mut self, test: &Test) -> Checked<NodeId> {
        let (place, at) = (self.place(test.field)?, test.field);
        let arguments = self.arguments(test)?;
        let (positive, is_negated) = match test.operator.kind {
            OperatorKind::Compare(Comparison::Equal) | OperatorKind::InList => {
                (self.equals_any(&place, at, &arguments)?, false)
            }
            OperatorKind::Compare(Comparison::NotEqual) => {
                (self.equals_any(&place, at, &arguments)?, true)
            }
            OperatorKind::Compare(op) => (self.comparison(op, &place, at, &arguments[0])?, false),
            OperatorKind::Text(op) => (self.text_test(op, &place, at, &arguments[0])?, false),
            kind @ (OperatorKind::IsNull | OperatorKind::IsNotNull) => {
                let side = self.as_written(&place, at)?;
                (self.has_value(side), kind == OperatorKind::IsNull)
            }
            kind @ (OperatorKind::IsNumber | OperatorKind::IsNotNumber) => {
                (self.is_number(&place, at)?, kind == OperatorKind::IsNotNumber)
            }
            OperatorKind::IsLetter => {
                let side = self.as_written(&place, at)?;
                let (text, letters) = (self.text_of(side), self.text(r"\p{L}+"));
                let terms = [self.is_present(side), self.method(text, "matches", [letters])];
                (self.all(terms), false)
            }
        };
        Ok(if is_negated { self.not(positive) } else { positive })
    }

    pub fn side(&mut self, place: &Place<'a>, span: Span) -> Checked<Side<'a>> {
        let operand = self.out.field(place, span)?;
        Ok(self.side_of(place.column, operand))
    }

    /// A field that is stored as text keeps its spelling, whatever type is declared for it.
    pub fn as_written(&mut self, place: &Place<'a>, span: Span) -> Checked<Side<'a>> {
        let is_stored_as_text = match place.column.content {
            Content::Values { wide, .. } => wide == Type::STRING,
            ref other => matches!(other, Content::Cells(_)),
        };
        if !is_stored_as_text {
            return self.side(place, span);
        }
        let column = &Column { declared: None, ..place.column.clone() };
        let undeclared = Place { column, path: place.path.clone(), nullable: place.nullable };
        let operand = self.out.field(&undeclared, span)?;
        Ok(self.side_of(place.column, operand))
    }

    /// Meaningful only where the field is not null.
    pub fn text_of(&mut self, side: Side) -> NodeId {
        match side.kind {
            Kind::Text => side.node,
            Kind::Whole | Kind::Real | Kind::Boolean => self.method(side.node, "toString", []),
            _ => self.call(&AS_TEXT, [side.node]),
        }
    }

    /// How the field's text spells numbers.
    pub fn format_of(&mut self, side: Side) -> NodeId {
        let format = match side.column.content {
            Content::Cells(format) if side.kind == Kind::Text => format,
            _ => CellFormat::Csv,
        };
        self.constant(Value::Int(format as i32), Type::INT)
    }

    pub fn is_present(&mut self, side: Side) -> NodeId {
        let is_null = self.out.graph.test(Op::IsNull, [side.node], self.span);
        self.not(is_null)
    }

    pub fn has_value(&mut self, side: Side) -> NodeId {
        let is_present = self.is_present(side);
        if side.kind != Kind::Text {
            return is_present;
        }
        let is_empty = self.method(side.node, "isEmpty", []);
        let has_text = self.not(is_empty);
        self.all([is_present, has_text])
    }

    /// A test against empty text, which is no value.
    pub fn never(&mut self, constant: &Constant) -> NodeId {
        let warning = Diagnostic::new(constant.span, "this value is empty, so no field has it")
            .with_help("to find the fields without a value, write `Is Null`");
        self.out.warn(warning);
        self.out.graph.boolean(false, self.span)
    }

    /// A method of the receiver's class, whose parameters are the nearest that take the arguments.
    pub fn method<const N: usize>(
        &mut self,
        receiver: NodeId,
        name: &str,
        arguments: [NodeId; N],
    ) -> NodeId {
        let Type::Object(class) = self.out.graph[receiver].ty else {
            unreachable!("only instances of classes are receivers")
        };
        let own = arguments.map(|it| self.out.graph[it].ty);
        let wider =
            [Class::CharSequence, Class::Date, Class::Object].map(|it| [Type::Object(it); N]);
        let builtin = ([own].iter().chain(&wider))
            .find_map(|parameters| find(class, name, parameters))
            .expect("the table has each method that a test is lowered to");
        self.call(builtin, [&[receiver][..], &arguments].concat())
    }

    pub fn call(&mut self, builtin: &'static Builtin, arguments: impl Into<Vec<NodeId>>) -> NodeId {
        self.out.graph.call(builtin, arguments, self.span)
    }

    pub fn constant(&mut self, value: Value, ty: Type) -> NodeId {
        self.out.graph.constant(value, ty, self.span)
    }

    pub fn text(&mut self, text: &str) -> NodeId {
        self.out.graph.constant(text, Type::STRING, self.span)
    }

    pub fn all(&mut self, terms: impl Into<Vec<NodeId>>) -> NodeId {
        self.out.graph.test(Op::All, terms, self.span)
    }

    fn not(&mut self, test: NodeId) -> NodeId {
        self.out.graph.test(Op::Not, [test], self.span)
    }

    fn side_of(&mut self, column: &'a Column, operand: Operand) -> Side<'a> {
        let node = self.out.read_text(operand);
        let ty = self.out.graph[node].ty;
        let kind = match (ty, ty.unboxed()) {
            (Type::STRING, _) => Kind::Text,
            (Type::Object(Class::BigDecimal), _) => Kind::Decimal,
            (Type::Object(Class::Date | Class::Timestamp), _) => Kind::Date,
            (_, Some(Primitive::Boolean)) => Kind::Boolean,
            (_, Some(Primitive::Float | Primitive::Double)) => Kind::Real,
            (_, Some(Primitive::Char) | None) => Kind::Other,
            (_, Some(_)) => Kind::Whole,
        };
        Side { column, node, kind }
    }

    fn is_number(&mut self, place: &Place<'a>, span: Span) -> Checked<NodeId> {
        let side = self.as_written(place, span)?;
        let is_present = self.is_present(side);
        let is_number = match side.kind {
            Kind::Whole | Kind::Decimal => return Ok(is_present),
            Kind::Real => {
                let number = self.out.graph.to_primitive(side.node, Primitive::Double);
                let bounds =
                    [(Comparison::GreaterOrEqual, f64::MIN), (Comparison::LessOrEqual, f64::MAX)];
                let within = bounds.map(|(op, bound)| {
                    let bound = self.constant(Value::Double(bound), Type::DOUBLE);
                    self.out.graph.test(Op::Compare(op), [number, bound], self.span)
                });
                self.all(within)
            }
            _ => {
                let arguments = [self.text_of(side), self.format_of(side)];
                self.call(&IS_NUMBER, arguments)
            }
        };
        Ok(self.all([is_present, is_number]))
    }

    fn arguments(&mut self, test: &Test) -> Checked<Vec<Argument<'a>>> {
        let mut arguments = Vec::with_capacity(test.values.len());
        for &Token { kind, span } in &test.values {
            let written = span.text(self.out.source);
            let is_regex = test.operator.kind == OperatorKind::Text(TextOperator::MatchesPattern);
            let constant = |text, is_quoted| Argument::Constant(Constant { text, is_quoted, span });
            match kind {
                TokenKind::Quoted => arguments.push(constant(unwrapped(written), true)),
                TokenKind::Field => arguments.push(match self.place(span) {
                    Ok(place) => Argument::Field(place, span),
                    Err(_) if is_regex && !self.has_column(&unwrapped(written)) => {
                        constant(written.to_owned(), false)
                    }
                    Err(missing) => return Err(missing),
                }),
                _ => {
                    let warning = slips::in_bare_value(written, span, self.out.columns)?;
                    warning.into_iter().for_each(|it| self.out.warn(it));
                    let text = self.references.expand_value(written, span)?;
                    if test.operator.kind != OperatorKind::InList {
                        arguments.push(constant(text, false));
                        continue;
                    }
                    let members = text.split(',').map(|it| it.trim_matches(is_blank));
                    let members = members.filter(|it| !it.is_empty());
                    arguments.extend(members.map(|it| constant(it.to_owned(), false)));
                }
            }
        }
        Ok(arguments)
    }

    fn has_column(&self, name: &str) -> bool {
        self.out.columns.iter().any(|it| it.name == name)
    }

    /// A column of exactly that name, or else a struct's child as `parent.child`.
    fn place(&self, span: Span) -> Checked<Place<'a>> {
        let (columns, written) = (self.out.columns, span.text(self.out.source));
        let name = if written.starts_with('[') { unwrapped(written) } else { written.to_owned() };
        if let Some(place) = Place::find(columns, &name, span)? {
            return Ok(place);
        }
        let mut path = name.split('.');
        let parent = Place::find(columns, path.next().unwrap_or_default(), span)?;
        if let Some(parent) = parent.filter(|it| it.children().is_some()) {
            return path.try_fold(parent, |parent, child| parent.child(child, span));
        }
        let missing = Place::missing(columns, &name, span);
        let names = columns.iter().filter(|it| it.allowed).map(|it| &*it.name);
        Err(match nearest(&name, names, 0.8)[..] {
            [near, ..] if written_name(near) != near && !self.has_column(&name) => {
                missing.with_help(format!("did you mean {}?", written_name(near)))
            }
            _ => missing,
        })
    }
}
