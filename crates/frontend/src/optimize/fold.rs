//! Computes constant subtrees and prepares constant arguments. Every exception and span is kept.

use rowsplit_javalib::{Context, Exception, OwnedValue, Throw};

use crate::builtins::Varies;
use crate::ir::{Graph, NodeId, Op};
use crate::{Diagnostic, Evaluator, Severity, Span};

/// A graph of only what `roots` need, which are updated to point into it.
///
/// A constant that throws stays, since a guard may keep every row from it. One past a limit is refused.
pub fn fold(graph: &Graph, roots: &mut [NodeId], cx: &Context) -> Result<Graph, Diagnostic> {
    fold_and_report(graph, roots, cx, &mut |_, _| {})
}

/// A warning for each constant that throws on every row that reaches it, such as a malformed pattern.
pub fn doomed_constants(graph: &Graph, root: NodeId, cx: &Context) -> Vec<Diagnostic> {
    const MOST_WARNINGS: usize = 20;
    let mut warnings = Vec::new();
    let _ = fold_and_report(graph, &mut [root], cx, &mut |span, throw| {
        let warning = Diagnostic::new(span, format!("each row that gets here throws {throw}"));
        warnings.push(Diagnostic { severity: Severity::Warning, ..warning });
    });
    warnings.sort_by_key(|it| it.span.start);
    warnings.dedup();
    warnings.truncate(MOST_WARNINGS);
    warnings
}

type Report<'r> = &'r mut dyn FnMut(Span, Throw);

fn fold_and_report(
    graph: &Graph,
    roots: &mut [NodeId],
    cx: &Context,
    report: Report,
) -> Result<Graph, Diagnostic> {
    let mut folded = graph.without_nodes();
    let mut moved: Vec<Option<NodeId>> = Vec::with_capacity(graph.nodes().len());
    for ((_, node), fate) in graph.nodes().zip(fates(graph, roots, cx, report)?) {
        moved.push(match fate {
            Fate::Unused => None,
            Fate::Folded(value) => Some(folded.constant(value, node.ty, node.span)),
            Fate::Kept => {
                let mut operands: Vec<_> =
                    node.operands.iter().filter_map(|it| moved[it.index()]).collect();
                prepare_arguments(&mut folded, &node.op, &mut operands, cx, report);
                Some(folded.add(node.op.clone(), operands, node.ty, node.span))
            }
        });
    }
    for root in roots {
        *root = moved[root.index()].unwrap_or(*root);
    }
    Ok(folded)
}

#[derive(Clone)]
enum Fate {
    Unused,
    Kept,
    Folded(OwnedValue),
}

/// Works from the roots down, so that only the largest constant subtrees are evaluated.
fn fates(
    graph: &Graph,
    roots: &[NodeId],
    cx: &Context,
    report: Report,
) -> Result<Vec<Fate>, Diagnostic> {
    let mut constant: Vec<bool> = Vec::with_capacity(graph.nodes().len());
    for (_, node) in graph.nodes() {
        let operands = node.operands.iter().all(|it| constant[it.index()]);
        constant.push(operands && node.varies() == Varies::Never);
    }
    let mut fates = vec![Fate::Unused; constant.len()];
    for root in roots {
        fates[root.index()] = Fate::Kept;
    }
    // Inside a subtree that throws, only leaves are tried again: a long chain would take quadratic time.
    let mut throws = vec![false; constant.len()];
    for (id, node) in graph.nodes().rev() {
        let index = id.index();
        if matches!(fates[index], Fate::Unused) || matches!(node.op, Op::Constant(_)) {
            continue;
        }
        if constant[index] && !throws[index] {
            match (Evaluator { graph, cx, row: &() }).value(id) {
                Ok(value) => {
                    fates[index] = Fate::Folded(value.into());
                    continue;
                }
                Err(failure) if failure.throw.exception() == Exception::Limit => {
                    return Err(Diagnostic::new(graph[failure.node].span, failure.throw.message()));
                }
                Err(failure) => {
                    throws[index] = true;
                    report(graph[failure.node].span, failure.throw);
                }
            }
        }
        for operand in &node.operands {
            fates[operand.index()] = Fate::Kept;
            throws[operand.index()] |= throws[index];
        }
    }
    Ok(fates)
}

fn prepare_arguments(
    graph: &mut Graph,
    op: &Op,
    arguments: &mut [NodeId],
    cx: &Context,
    report: Report,
) {
    let Op::Call(builtin) = op else { return };
    for (parameter, argument) in builtin.parameters.iter().zip(arguments) {
        let node = &graph[*argument];
        if let (Some(prepare), Op::Constant(written)) = (parameter.prepare, &node.op)
            && !written.as_value().is_null()
            && let Ok(prepared) =
                prepare(cx, written.as_value()).map_err(|throw| report(node.span, throw))
        {
            let op = Op::Prepared { written: written.clone(), prepared };
            *argument = graph.add(op, [], node.ty, node.span);
        }
    }
}
