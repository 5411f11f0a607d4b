//! The `talend` dialect: tFilterRow's simple conditions as JSON, its advanced mode, or both.
//!
//! Each simple condition is written out as Java, so that one checker types it all.

mod blank_cells;
mod conditions;
mod inlining;
mod scope;
mod templates;

pub use conditions::{Conditions, Function, LogicalOp, Simple};
pub use scope::Talend;

use crate::ir::Op;
use crate::java::lexer::{TokenKind, tokens};
use crate::lowering::{Checked, Lowering, Width};
use crate::{Column, Condition, Diagnostic, Part, Refusal, Settings, Severity, Span, java};

const ADVANCED_FAILURE: &str = "advanced condition failed";

/// Whether a condition is in the JSON form. No Java expression starts so.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The Java of all the conditions, with the place and the failure text of each.
#[derive(Default)]
struct Program {
    source: String,
    terms: Vec<(Span, String)>,
    logical_op: LogicalOp,
}

pub(crate) fn compile(
    text: &str,
    columns: &[Column],
    settings: &Settings,
) -> Result<Condition, Refusal> {
    let Program { source, terms, logical_op } = match is_json(text) {
        true => program(Conditions::parse(text)?, columns, settings)?,
        false => Program {
            source: text.to_owned(),
            terms: vec![(Span::new(0, text.len()), ADVANCED_FAILURE.to_owned())],
            ..Program::default()
        },
    };
    let mut lowering = Lowering::new(&source, columns, settings, Width::Exact);
    let part = |(span, failure)| Ok(Part { test: term(&mut lowering, span)?, failure });
    let parts = match terms.into_iter().map(part).collect::<Checked<Vec<_>>>() {
        Ok(parts) => parts,
        Err(diagnostic) => return Err(Refusal { diagnostic, source }),
    };
    let op = if logical_op == LogicalOp::And { Op::All } else { Op::Any };
    let tests: Vec<_> = parts.iter().map(|it| it.test).collect();
    let root = lowering.graph.test(op, tests, Span::new(0, source.len()));
    java::warn_of_unguarded_fields(&mut lowering, root);
    Ok(blank_cells::as_null(lowering.finish(root, parts, "|"), columns))
}

/// An earlier condition may guard this one, so only the whole can tell which fields are unguarded.
fn term(lowering: &mut Lowering, span: Span) -> Checked<crate::ir::NodeId> {
    let (test, _) = java::test(lowering, &Talend, span)?;
    lowering.warnings.retain(|it| it.severity != Severity::Advice);
    Ok(test)
}

fn program(
    conditions: Conditions,
    columns: &[Column],
    settings: &Settings,
) -> Result<Program, Refusal> {
    let mut program = Program { logical_op: conditions.logical_op, ..Program::default() };
    for (simple, number) in conditions.conditions.iter().zip(1..) {
        let (java, failure) =
            templates::fill(simple, columns, settings).map_err(|mut refusal| {
                let Diagnostic { message, .. } = &mut refusal.diagnostic;
                *message = format!("in condition {number}, {message}");
                refusal
            })?;
        program.push(&java, failure);
    }
    let advanced = conditions.advanced.as_deref().and_then(code);
    if let Some(advanced) = advanced {
        program.push(advanced, ADVANCED_FAILURE.to_owned());
    }
    Ok(program)
}

impl Program {
    fn push(&mut self, java: &str, failure: String) {
        self.source += match self.logical_op {
            _ if self.terms.is_empty() => "(",
            LogicalOp::And => "\n&& (",
            LogicalOp::Or => "\n|| (",
        };
        let start = self.source.len();
        self.terms.push((Span::new(start, start + java.len()), failure));
        self.source.extend([java, ")"]);
    }
}

/// Java without the comments and the white space around it, unless that is all of it.
fn code(text: &str) -> Option<&str> {
    let spans = tokens(text).filter(|it| it.kind != TokenKind::Comment).map(|it| it.span);
    Some(spans.reduce(Span::to)?.text(text))
}
