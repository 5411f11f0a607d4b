//! The `java` dialect: one Java expression, as in the Java Filter of Apache Hop.
//!
//! Other dialects that embed Java call [`expression`] or [`test`] with a [`Scope`] of their own.

pub mod lexer;

mod calls;
mod casts;
mod cell_uses;
mod checker;
mod comparisons;
mod conditional;
mod editor;
mod guards;
mod literal;
mod names;
mod operators;
mod overloads;
mod parser;
mod row;
mod slips;
mod syntax;
mod types;
mod variables;

#[cfg(test)]
mod tests;

pub use editor::{Completion, Receiver, completion_at};
pub(crate) use guards::warn_of_unguarded_fields;
pub use literal::quoted;
pub use syntax::BinaryOperator;
pub(crate) use variables::expand as expand_variables;
pub use variables::expand_text;

use checker::Checker;
use rowsplit_javalib::Class;

use crate::builtins::Builtin;
use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Lowering, Operand, Width};
use crate::{Column, Condition, Diagnostic, Part, Refusal, Settings, Span};

/// The names that a dialect adds to Java. They win over fields, parameters and classes.
pub trait Scope {
    /// A bare name, such as `column`.
    fn name(&self, _: &mut Lowering, _name: &str, _: Span) -> Option<Checked<Operand>> {
        None
    }

    /// `owner.name`, such as `input_row.city`. The span covers both.
    fn member(
        &self,
        _: &mut Lowering,
        _owner: &str,
        _name: &str,
        _: Span,
    ) -> Option<Checked<Operand>> {
        None
    }

    /// Whether `owner.anything(..)` goes to [`Scope::call`].
    fn has_methods(&self, _owner: &str) -> bool {
        false
    }

    /// `owner.method(arguments)`, such as `globalMap.get("k")`.
    fn call(
        &self,
        _: &mut Lowering,
        owner: &str,
        method: &str,
        _arguments: &[Operand],
        span: Span,
    ) -> Checked<Operand> {
        Err(Diagnostic::new(span, format!("`{owner}` has no method `{method}`")))
    }

    /// Whether a class needs no package, beyond those of `java.lang` and those that have none.
    fn imports(&self, _: Class) -> bool {
        false
    }

    /// Other nodes that mean the same as a call of a class's builtin.
    fn inlined(
        &self,
        _: &mut Lowering,
        _: (Class, &'static Builtin),
        _arguments: &[NodeId],
        _: Span,
    ) -> Option<NodeId> {
        None
    }
}

/// Hop's scope, which adds nothing.
pub struct Hop;

impl Scope for Hop {}

/// The expression at `span` of the source, whatever its type.
pub fn expression(lowering: &mut Lowering, scope: &dyn Scope, span: Span) -> Checked<Operand> {
    let (tree, root) = parser::parse(lowering.source, span, &lowering.settings.limits)?;
    Checker { out: lowering, scope, tree: &tree }.operand(root)
}

/// The condition at `span` of the source as a `boolean`, and its top-level `&&` terms.
pub fn test(
    lowering: &mut Lowering,
    scope: &dyn Scope,
    span: Span,
) -> Checked<(NodeId, Vec<Part>)> {
    let source = lowering.source;
    let (tree, root) = parser::parse(source, span, &lowering.settings.limits)?;
    let mut checker = Checker { out: lowering, scope, tree: &tree };
    let terms = tree.terms(root, BinaryOperator::All);
    let user = if terms.len() > 1 { "`&&`" } else { "a condition" };
    let mut parts = Vec::with_capacity(terms.len());
    for term in terms {
        let text = tree.span(tree.without_brackets(term)).text(source);
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        parts.push(Part { test: checker.test(term, user)?, failure: lines.join(" ") + " failed" });
    }
    let tests: Vec<_> = parts.iter().map(|it| it.test).collect();
    let root = match tests[..] {
        [only] => only,
        _ => lowering.graph.test(Op::All, tests, tree.span(root)),
    };
    warn_of_unguarded_fields(lowering, root);
    Ok((root, parts))
}

pub(crate) fn compile(
    text: &str,
    columns: &[Column],
    settings: &Settings,
) -> Result<Condition, Refusal> {
    let source = variables::expand(text, settings)?;
    let mut lowering = Lowering::new(&source, columns, settings, Width::Wide);
    let checked = names::check_parameters(columns, settings)
        .and_then(|()| test(&mut lowering, &Hop, Span::new(0, source.len())));
    match checked {
        Ok((root, parts)) => Ok(lowering.finish(root, parts, "; ")),
        Err(diagnostic) => {
            let odd_column = slips::odd_column(&source, diagnostic.span, columns);
            Err(Refusal { diagnostic: odd_column.unwrap_or(diagnostic), source })
        }
    }
}
