//! In Talend an empty cell is `""` in a String column, and null in any other.

use rowsplit_javalib::{Class, Type};

use crate::builtins::find;
use crate::ir::{FieldId, NodeId, Op};
use crate::{Column, Condition, Content};

/// Makes a null test true of a blank cell, in each undeclared column that the condition also reads
/// as something other than text. Only the whole condition shows which those are.
pub fn as_null(mut condition: Condition, columns: &[Column]) -> Condition {
    let Condition { graph: old, readings, .. } = &condition;
    let is_undeclared_cell = |field: FieldId| {
        let column = columns.iter().find(|it| old[field].path == [it.name.as_str()]);
        column.is_some_and(|it| it.declared.is_none() && matches!(it.content, Content::Cells(_)))
    };
    let typed = readings.iter().filter(|it| it.ty != Type::STRING).map(|it| it.field);
    let typed: Vec<_> = typed.filter(|&it| is_undeclared_cell(it)).collect();
    let Some(is_blank) = find(Class::String, "isBlank", &[]).filter(|_| !typed.is_empty()) else {
        return condition;
    };
    let mut graph = old.without_nodes();
    let mut moved: Vec<NodeId> = Vec::with_capacity(old.nodes().len());
    for (_, node) in old.nodes() {
        let operands: Vec<_> = node.operands.iter().map(|it| moved[it.index()]).collect();
        let copy = graph.add(node.op.clone(), &operands[..], node.ty, node.span);
        let is_typed =
            |cell: NodeId| matches!(graph[cell].op, Op::Field(it) if typed.contains(&it));
        moved.push(match node.op {
            Op::IsNull if is_typed(operands[0]) => {
                let is_blank = graph.call(is_blank, operands, node.span);
                graph.test(Op::Any, [copy, is_blank], node.span)
            }
            _ => copy,
        });
    }
    condition.root = moved[condition.root.index()];
    condition.parts.iter_mut().for_each(|part| part.test = moved[part.test.index()]);
    Condition { graph, ..condition }
}
