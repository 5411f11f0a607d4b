//! Finds the nullable fields that a condition uses where null throws, with no test before.

use rowsplit_javalib::Type;

use super::lexer::is_identifier;
use crate::builtins::Intrinsic;
use crate::ir::{FieldId, NodeId, Op};
use crate::lowering::Lowering;
use crate::{Diagnostic, Severity, recurse};

pub fn warn_of_unguarded_fields(lowering: &mut Lowering, root: NodeId) {
    let fields = lowering.graph.fields().len();
    let mut search = Search { lowering, guards: vec![0; fields], unguarded: Vec::new() };
    search.visit(root);
    for (field, node) in search.unguarded {
        let (name, span) = (lowering.graph[field].path.join("."), lowering.graph[node].span);
        let written = if is_identifier(&name) { &name } else { span.text(lowering.source) };
        let warning = Diagnostic::new(span, format!("a row on which `{name}` is null throws here"))
            .with_help(format!("test it first: {written} != null && .."));
        lowering.warnings.push(Diagnostic { severity: Severity::Advice, ..warning });
    }
}

struct Search<'s, 'a> {
    lowering: &'s Lowering<'a>,
    /// For each field, the tests in force that show it is not null.
    guards: Vec<u32>,
    unguarded: Vec<(FieldId, NodeId)>,
}

/// The fields that are not null if a test is false, and those if it is true.
type Present = [Vec<FieldId>; 2];

impl Search<'_, '_> {
    fn visit(&mut self, id: NodeId) -> Present {
        let node = &self.lowering.graph[id];
        let operands = &node.operands;
        let field = |index: usize| Vec::from_iter(self.lowering.nullable_field(operands[index]));
        let mut present = match node.op {
            Op::IsNull => [field(0), Vec::new()],
            Op::InstanceOf(_) => [Vec::new(), field(0)],
            Op::Call(builtin) if builtin.traits.intrinsic == Some(Intrinsic::Equals) => {
                [Vec::new(), field(1)]
            }
            _ => Present::default(),
        };
        recurse(|| match node.op {
            Op::Not => {
                present = self.visit(operands[0]);
                present.reverse();
            }
            Op::All => present[1] = self.chain(operands, 1),
            Op::Any => present[0] = self.chain(operands, 0),
            Op::If => {
                let [if_false, if_true] = self.visit(operands[0]);
                for (fields, branch) in [(if_true, operands[1]), (if_false, operands[2])] {
                    self.guard(&fields);
                    self.visit(branch);
                    self.unguard(&fields);
                }
            }
            _ => (operands.iter().enumerate()).for_each(|(position, &operand)| {
                self.visit(operand);
                match node.op {
                    Op::Unbox => self.require(operand),
                    Op::Call(it) if !it.parameters[position].accepts_null => self.require(operand),
                    _ => {}
                }
            }),
        });
        if node.ty == Type::BOOLEAN { present } else { Present::default() }
    }

    /// Terms of which each runs only if those before had the outcome `going_on`.
    fn chain(&mut self, terms: &[NodeId], going_on: usize) -> Vec<FieldId> {
        let mut known = Vec::new();
        for &term in terms {
            let mut fields = std::mem::take(&mut self.visit(term)[going_on]);
            fields.retain(|it| self.guards[it.index()] == 0);
            self.guard(&fields);
            known.extend(fields);
        }
        self.unguard(&known);
        known
    }

    fn guard(&mut self, fields: &[FieldId]) {
        fields.iter().for_each(|it| self.guards[it.index()] += 1);
    }

    fn unguard(&mut self, fields: &[FieldId]) {
        fields.iter().for_each(|it| self.guards[it.index()] -= 1);
    }

    fn require(&mut self, node: NodeId) {
        if let Some(field) = self.lowering.nullable_field(node)
            && self.guards[field.index()] == 0
        {
            // A guard that is never lifted, so that each field is named once.
            self.guard(&[field]);
            self.unguarded.push((field, node));
        }
    }
}
