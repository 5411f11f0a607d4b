//! The names that a Talend job adds to Java.

use rowsplit_javalib::{Class, Type, Value, object};

use crate::builtins::{Builtin, Category, groups};
use crate::ir::NodeId;
use crate::java::Scope;
use crate::lowering::{Checked, Lowering, Operand, Place};
use crate::suggest::{did_you_mean, nearest};
use crate::{CellFormat, Diagnostic, Span};

/// `input_row` or the link's name, `context`, `globalMap`, and the routines.
pub struct Talend;

impl Talend {
    /// The names that stand before a dot, apart from classes.
    pub const OWNERS: [&'static str; 3] = ["input_row", "context", "globalMap"];
}

impl Scope for Talend {
    fn member(
        &self,
        out: &mut Lowering,
        owner: &str,
        name: &str,
        span: Span,
    ) -> Option<Checked<Operand>> {
        match owner {
            "context" => Some(variable(out, name, span).ok_or_else(|| unset(out, name, span))),
            _ => is_link(out, owner, name).then(|| column(out, name, span)),
        }
    }

    fn has_methods(&self, owner: &str) -> bool {
        Self::OWNERS.contains(&owner)
    }

    fn call(
        &self,
        out: &mut Lowering,
        owner: &str,
        method: &str,
        arguments: &[Operand],
        span: Span,
    ) -> Checked<Operand> {
        let wanted = if owner == "context" { "getProperty" } else { "get" };
        let name = match arguments {
            [name] if method == wanted => out.folded(name.node()),
            _ => {
                let message = format!("`{owner}` has one method, {wanted}(\"name\")");
                return Err(Diagnostic::new(span, message));
            }
        };
        let name = out.graph.as_str(name).map(str::to_owned).ok_or_else(|| {
            Diagnostic::new(out.graph[name].span, "this name must be a constant String")
        })?;
        let value = match owner {
            "input_row" => return column(out, &name, span),
            _ => variable(out, &name, span),
        };
        Ok(match (owner, value) {
            ("context", value) => {
                let value = as_cell(out, value.ok_or_else(|| unset(out, &name, span))?);
                Operand::Typed(out.read_text(value))
            }
            (_, Some(value)) => as_cell(out, value),
            (_, None) => {
                let message = format!("`{name}` is not set, so this is null");
                out.warn(Diagnostic { message, ..unset(out, &name, span) });
                Operand::Typed(out.graph.constant(Value::Null, Type::OBJECT, span))
            }
        })
    }

    fn imports(&self, class: Class) -> bool {
        matches!(class, Class::Date | Class::BigDecimal | Class::List)
            || groups().any(|it| it.owner == class && it.category == Category::Talend)
    }

    fn inlined(
        &self,
        out: &mut Lowering,
        routine: (Class, &'static Builtin),
        arguments: &[NodeId],
        span: Span,
    ) -> Option<NodeId> {
        super::inlining::inlined(&mut out.graph, routine, arguments, span)
    }
}

/// A link may have any name, so that is whatever else it cannot be, before a column's name.
fn is_link(out: &Lowering, owner: &str, name: &str) -> bool {
    let is_column = |name: &str| out.columns.iter().any(|it| it.name == name);
    let is_default = owner.strip_prefix("row").is_some_and(|it| it.parse::<u32>().is_ok());
    let is_other = || {
        matches!(owner, "java" | "javax" | "com" | "org" | "routines")
            || out.settings.parameters.contains_key(owner)
            || Class::ALL.iter().any(|it| *it != Class::Row && it.simple_name() == owner)
            || !nearest(owner, ["context", "globalMap"], 0.9).is_empty()
    };
    owner == "input_row" || !is_column(owner) && (is_default || is_column(name) && !is_other())
}

fn column(out: &mut Lowering, name: &str, span: Span) -> Checked<Operand> {
    let place = Place::find(out.columns, name, span)?;
    out.field(&place.ok_or_else(|| Place::missing(out.columns, name, span))?, span)
}

/// A typed parameter, or else a variable, which like a cell takes its type from its use.
fn variable(out: &mut Lowering, name: &str, span: Span) -> Option<Operand> {
    if let Some((ty, value)) = out.settings.parameters.get(name) {
        return Some(Operand::Typed(out.graph.constant(value.clone(), *ty, span)));
    }
    let text = out.settings.variables.get(name)?;
    Some(Operand::Cell(out.graph.constant(&**text, Type::STRING, span), CellFormat::Csv))
}

/// A number as text, so that a cast to any class of number takes it.
fn as_cell(out: &mut Lowering, value: Operand) -> Operand {
    let cx = rowsplit_javalib::Context::new(out.settings.environment.clone(), 0);
    let number = out.graph.as_constant(value.node());
    let number = number.filter(|it| {
        it.runtime_type() != Type::Null
            && it.runtime_type().is_subtype_of(Type::Object(Class::Number))
    });
    let Some(text) = number.and_then(|it| object::to_text(&cx, it).ok()) else { return value };
    let (text, span) = (text.to_string_lossy().into_owned(), out.graph[value.node()].span);
    Operand::Cell(out.graph.constant(&*text, Type::STRING, span), CellFormat::Csv)
}

fn unset(out: &Lowering, name: &str, span: Span) -> Diagnostic {
    let known = out.settings.variables.keys().chain(out.settings.parameters.keys());
    let help = did_you_mean(name, known.map(String::as_str))
        .unwrap_or_else(|| format!("give it a value: `--var {name}=VALUE`"));
    Diagnostic::new(span, format!("the context variable `{name}` is not set")).with_help(help)
}
