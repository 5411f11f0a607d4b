//! The Java and the failure text of a simple condition.

use rowsplit_javalib::{Class, Primitive, Type};

use super::conditions::{Function, Simple};
use super::scope::Talend;
use crate::java::lexer::{is_identifier, tokens};
use crate::lowering::{Checked, Lowering, Operand, Place, Width, boxed};
use crate::{Column, Diagnostic, Refusal, Settings, Span, java};

/// What a template needs to know of an operand. A cell has no type until it is used.
#[derive(Clone, Copy)]
struct Typed {
    ty: Option<Type>,
    is_constant: bool,
}

pub fn fill(
    simple: &Simple,
    columns: &[Column],
    settings: &Settings,
) -> Result<(String, String), Refusal> {
    let Simple { column: name, function, operator, value } = simple;
    let column = typed(name, columns, settings, |out, span| {
        let place = Place::find(columns, name, span)?;
        out.field(&place.ok_or_else(|| Place::missing(columns, name, span))?, span)
    })?;
    // Parsed alone first, so that it cannot reach out of its place in the template.
    let given = typed(value, columns, settings, |out, span| match super::code(value) {
        Some(_) => java::expression(out, &Talend, span).map_err(|it| with_quotes_help(it, value)),
        None => Err(Diagnostic::new(span, "the value is empty").with_help("empty text is \"\"")),
    })?;
    if *function == Function::Match && !matches!(&**operator, "==" | "!=") {
        let diagnostic =
            Diagnostic::new(Span::new(0, operator.len()), "`match` takes `==` or `!=`");
        return Err(Refusal { source: operator.clone(), diagnostic });
    }

    let field = match is_identifier(name) {
        true => format!("input_row.{name}"),
        false => format!("input_row.get({})", java::quoted(name)),
    };
    let code = super::code(value).unwrap_or_default();
    let operand = if tokens(code).nth(1).is_none() { code.to_owned() } else { format!("({code})") };
    let template = match function.template().split_once(':') {
        Some((_, test)) => test,
        None => function.template(),
    };
    let java = Java { field: &field, operator, code, operand: &operand, columns };
    Ok(match function {
        Function::None
            if code == "null" || column.ty.is_some_and(|it| it.primitive().is_some()) =>
        {
            (format!("{field} {operator} {operand}"), format!("{name}{operator}{value} failed"))
        }
        Function::None => {
            (java.compared(column, given), format!("{name}.compareTo({value}) {operator} 0 failed"))
        }
        _ => (java.applied(template), filled(template, name, operator, value) + " failed"),
    })
}

struct Java<'a> {
    field: &'a str,
    operator: &'a str,
    /// The value, as an argument.
    code: &'a str,
    /// The value, beside an operator.
    operand: &'a str,
    columns: &'a [Column],
}

impl Java<'_> {
    fn applied(&self, template: &str) -> String {
        let value = if template.contains("($target)") { self.code } else { self.operand };
        let test = filled(template.trim_start(), self.field, self.operator, value);
        match test.strip_prefix("Math") {
            Some(call) => self.class("Math") + call,
            None => format!("{} != null && {test}", self.field),
        }
    }

    /// An object against a value. `equals` stands in where it means the same, so that a run of such
    /// conditions becomes a set.
    fn compared(&self, column: Typed, value: Typed) -> String {
        let Self { field, operator, code, operand, .. } = *self;
        let is_equal_to_constant = operator == "==" && value.is_constant;
        let is_number = |ty: Type| boxed(ty).is_subtype_of(Type::Object(Class::Number));
        let other = match (column.ty, value.ty) {
            (None | Some(Type::STRING), Some(Type::STRING)) if is_equal_to_constant => {
                return format!("{operand}.equals({field})");
            }
            (Some(ty @ Type::Object(class @ (Class::Integer | Class::Long))), Some(given))
                if is_equal_to_constant
                    && (given == Type::INT || given.primitive() == ty.unboxed()) =>
            {
                return format!(
                    "{}.valueOf({code}).equals({field})",
                    self.class(class.simple_name())
                );
            }
            (None, given) if given.is_none_or(is_number) => {
                return format!("{field} != null && {field} {operator} {operand}");
            }
            (Some(ty), given) if is_number(ty) && given.map(boxed) != Some(ty) => {
                self.parsed_as(ty)
            }
            _ => code.to_owned(),
        };
        format!("{field} != null && {field}.compareTo({other}) {operator} 0")
    }

    /// Talend turns the value into text, and parses that as the column's type.
    fn parsed_as(&self, ty: Type) -> String {
        let text = format!("{}.valueOf({})", self.class("String"), self.code);
        match ty.unboxed() {
            None => format!("new BigDecimal({text})"),
            Some(Primitive::Byte) => format!("{}.decode({text})", self.class("Byte")),
            Some(other) => format!("{}.valueOf({text})", self.class(other.boxed().simple_name())),
        }
    }

    /// A class of `java.lang`, which a column of the same name would hide.
    fn class(&self, name: &str) -> String {
        let is_hidden = self.columns.iter().any(|it| it.name == name);
        format!("{}{name}", if is_hidden { "java.lang." } else { "" })
    }
}

/// In one pass, so that a `$` in a name or a value stays as it is.
fn filled(template: &str, source: &str, operator: &str, target: &str) -> String {
    let marks = [("source", source), ("operator", operator), ("target", target)];
    let mut pieces = template.split('$');
    let start = pieces.next().unwrap_or_default();
    let rest = pieces.filter_map(|piece| {
        marks.iter().find_map(|(mark, text)| Some([*text, piece.strip_prefix(mark)?]))
    });
    [start].into_iter().chain(rest.flatten()).collect()
}

fn typed(
    source: &str,
    columns: &[Column],
    settings: &Settings,
    lower: impl FnOnce(&mut Lowering, Span) -> Checked<Operand>,
) -> Result<Typed, Refusal> {
    let mut lowering = Lowering::new(source, columns, settings, Width::Exact);
    let operand = lower(&mut lowering, Span::new(0, source.len()))
        .map_err(|diagnostic| Refusal { source: source.to_owned(), diagnostic })?;
    let (graph, node) = (&lowering.graph, operand.node());
    Ok(Typed {
        ty: (!matches!(operand, Operand::Cell(..))).then_some(graph[node].ty),
        is_constant: graph.as_constant(node).is_some_and(|it| !it.is_null()),
    })
}

fn with_quotes_help(diagnostic: Diagnostic, value: &str) -> Diagnostic {
    match value.chars().all(|it| it.is_alphanumeric() || it == ' ')
        && !value.starts_with(char::is_numeric)
    {
        true => diagnostic.with_help(format!(
            "a value is Java, so text needs quotes of its own: \"value\": \"\\\"{value}\\\"\""
        )),
        false => diagnostic,
    }
}
