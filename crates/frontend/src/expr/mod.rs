//! The `expr` dialect: the Expression Filter's language, as in `city=Jakarta AND price>2000`.

pub mod lexer;

mod builtins;
mod checker;
mod comparisons;
mod numbers;
mod operators;
mod parser;
mod references;
mod slips;
mod text;

pub use operators::{OPERATORS, Operator, OperatorKind, TextOperator};

use checker::Checker;
use parser::Step;
use references::{Expanded, References};

use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Lowering, Width};
use crate::{Column, Condition, Part, Refusal, Settings, Span};

pub(crate) fn compile(
    text: &str,
    columns: &[Column],
    settings: &Settings,
) -> Result<Condition, Refusal> {
    let mut references = References::new(settings);
    let Expanded { source, tokens } = references.expand_conditions(text)?;
    let mut lowering = Lowering::new(&source, columns, settings, Width::Wide);
    let lowered = parser::parse(&source, &tokens, &settings.limits)
        .and_then(|steps| lower(&mut lowering, &mut references, &steps));
    match lowered {
        Ok((root, parts)) => Ok(lowering.finish(root, parts, "; ")),
        Err(diagnostic) => Err(Refusal { diagnostic, source }),
    }
}

/// The condition, and its top-level `AND` terms.
fn lower(
    out: &mut Lowering,
    references: &mut References,
    steps: &[(Step, Span)],
) -> Checked<(NodeId, Vec<Part>)> {
    let mut results: Vec<(NodeId, Span)> = Vec::new();
    let mut terms = Vec::new();
    for &(ref step, span) in steps {
        let mut combine = |op, count: usize| {
            terms = results.split_off(results.len() - count);
            out.graph.test(op, terms.iter().map(|term| term.0).collect::<Vec<_>>(), span)
        };
        let node = match *step {
            Step::Not => combine(Op::Not, 1),
            Step::All(count) => combine(Op::All, count),
            Step::Any(count) => combine(Op::Any, count),
            Step::Test(ref test) => Checker { out, references, span }.test(test)?,
        };
        results.push((node, span));
    }
    let terms = if matches!(steps.last(), Some((Step::All(_), _))) { &terms } else { &results };
    let part = |&(test, span): &(NodeId, Span)| {
        let lines: Vec<_> = span.text(out.source).lines().map(str::trim).collect();
        Part { test, failure: lines.join(" ") + " failed" }
    };
    Ok((results[0].0, terms.iter().map(part).collect()))
}
