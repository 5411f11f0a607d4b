//! Casts and `instanceof`, and advice where a conversion is missing.

use rowsplit_javalib::{Class, Primitive, Type};

use super::checker::Checker;
use super::literal::quoted;
use super::slips::spelling;
use super::syntax::{ExpressionId, TypeName};
use super::types::{DECIMAL, NUMBER, described, numeric, overlaps, passes};
use crate::builtins::{Builtin, find};
use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Operand, boxed};
use crate::{Diagnostic, Span};

/// Longer source text is not repeated in advice.
const LONGEST_QUOTE: usize = 60;

impl Checker<'_, '_> {
    pub fn cast(&mut self, to: TypeName, operand: ExpressionId, span: Span) -> Checked<NodeId> {
        let to = self.named_type(to)?;
        let operand = self.operand(operand)?;
        let value = match (operand, to.primitive().and_then(number_method)) {
            (Operand::Cell(..) | Operand::Mixed(_), Some(method)) => {
                let number = self.out.read(operand, NUMBER);
                return Ok(self.out.graph.call(method, [number], span));
            }
            _ => self.read_for(operand, to),
        };
        let from = self.ty(value);
        let is_numeric = |ty: Type| ty.primitive().is_some() && numeric(ty).is_some();
        match to {
            _ if passes(from, to) || (is_numeric(from) && is_numeric(to)) => {
                let value = self.coerce(value, to);
                Ok(self.out.upcast(value, to))
            }
            _ if from.primitive().is_none() && boxed(to).is_subtype_of(from) => {
                let object = self.out.graph.add(Op::Cast, [value], boxed(to), span);
                Ok(self.coerce(object, to))
            }
            Type::Object(_) if overlaps(from, to) => {
                Ok(self.out.graph.add(Op::Cast, [value], to, span))
            }
            _ => {
                let message = format!("{} cannot be cast to {to}", described(from));
                Err(Diagnostic {
                    help: self.conversion_help(value, to),
                    ..Diagnostic::new(span, message)
                })
            }
        }
    }

    pub fn instance_of(
        &mut self,
        operand: ExpressionId,
        ty: TypeName,
        span: Span,
    ) -> Checked<NodeId> {
        let operand = self.operand(operand)?;
        let value = self.out.settle(operand);
        let (from, to) = (self.ty(value), self.named_type(ty)?);
        if from.primitive().is_some() || !overlaps(from, to) {
            let message = format!("{} is never an instance of {to}", described(from));
            return Err(Diagnostic::new(span, message));
        }
        Ok(self.out.graph.test(Op::InstanceOf(to), [value], span))
    }

    /// How to write `node` so that it has the type `to`.
    pub fn conversion_help(&self, node: NodeId, to: Type) -> Option<String> {
        let from = self.ty(node);
        let text = self.text(self.out.graph[node].span);
        if passes(from, to) || text.len() > LONGEST_QUOTE {
            return None;
        }
        let is_text = matches!(to, Type::Object(Class::String | Class::CharSequence));
        let is_literal = self.is_literal(node);
        let unquoted = text.trim_matches(['"', '\'']);
        let namesake = self.out.columns.iter().find(|it| it.allowed && it.name == unquoted);
        let written = match (from, numeric(to)) {
            (Type::Null, _) => return None,
            (Type::STRING, _) if is_literal && let Some(column) = namesake => spelling(column),
            _ if is_text && is_literal => quoted(unquoted),
            _ if is_text => format!("String.valueOf({text})"),
            (Type::STRING, Some(Primitive::Char)) if is_literal => format!("'{unquoted}'"),
            (Type::STRING, Some(Primitive::Char)) => format!("{text}.charAt(0)"),
            (Type::STRING, Some(Primitive::Long)) if unquoted.parse::<i64>().is_ok() => {
                format!("{unquoted}L")
            }
            (Type::STRING, Some(to)) if to.is_floating() => format!("Double.parseDouble({text})"),
            (Type::STRING, Some(Primitive::Long)) => format!("Long.parseLong({text})"),
            (Type::STRING, Some(_)) => format!("Integer.parseInt({text})"),
            (Type::STRING, _) if to == DECIMAL => format!("new java.math.BigDecimal({text})"),
            (Type::STRING, _) if to.is_subtype_of(Type::Object(Class::Date)) => {
                format!("new java.text.SimpleDateFormat(\"yyyy-MM-dd\").parse({text})")
            }
            _ if to == DECIMAL && numeric(from).is_some() => {
                format!("java.math.BigDecimal.valueOf({text})")
            }
            (Type::INT, Some(Primitive::Long)) if is_literal => format!("{text}L"),
            (Type::Primitive(_), Some(to)) if numeric(from).is_some() => {
                format!("({}) ({text})", to.name())
            }
            (_, Some(to)) if from.is_subtype_of(NUMBER) => {
                format!("{text}.{}", number_method(to)?.name) + "()"
            }
            (Type::OBJECT, _) => format!("({to}) {text}"),
            _ => return None,
        };
        Some(format!("write {written}"))
    }

    pub fn is_literal(&self, node: NodeId) -> bool {
        let starts_literal = |it: char| it.is_ascii_digit() || matches!(it, '"' | '\'' | '-');
        let text = self.text(self.out.graph[node].span);
        text.starts_with(starts_literal) && !text.contains(['(', '+', '*'])
    }
}

/// `Number.longValue()` and its like.
pub fn number_method(to: Primitive) -> Option<&'static Builtin> {
    find(Class::Number, &format!("{}Value", to.name()), &[])
}
