//! `&&` and `||`: flattens them, and turns a run of equality tests on one value into a set.

use std::sync::Arc;

use rowsplit_javalib::Type;

use super::simplify::Simplifier;
use crate::ConstantSet;
use crate::ir::{Comparison, Node, NodeId, Op};

/// The longest inner chain that is copied into an outer one. Without a bound, a long `?:` chain
/// would be copied once for each of its links.
const FLATTENED_TERMS: usize = 64;

/// A term that asks whether `subject` is one of some constants.
struct Membership {
    subject: NodeId,
    throws_on_null: bool,
    /// An `In` node or a constant.
    members: NodeId,
}

impl Simplifier<'_> {
    pub(super) fn chain(&mut self, node: &Node) -> NodeId {
        let decisive = matches!(node.op, Op::Any);
        let mut terms = Vec::with_capacity(node.operands.len());
        for &operand in &node.operands {
            let inner = &self.graph[operand];
            let is_same = matches!((&inner.op, &node.op), (Op::All, Op::All) | (Op::Any, Op::Any));
            match self.as_boolean(operand) {
                Some(value) if value == decisive => {
                    terms.push(operand);
                    break;
                }
                Some(_) => {}
                None if is_same && inner.operands.len() <= FLATTENED_TERMS => {
                    terms.extend(&inner.operands)
                }
                None => terms.push(operand),
            }
        }
        let terms = self.merge_memberships(&terms, &node.op);
        match terms[..] {
            [] => self.boolean(!decisive),
            [only] => only,
            _ => self.intern(Node { operands: terms, ..node.clone() }),
        }
    }

    /// Merges neighbours only: a term between two tests might throw.
    fn merge_memberships(&mut self, terms: &[NodeId], chain: &Op) -> Vec<NodeId> {
        let tests: Vec<_> =
            terms.iter().map(|&term| (term, self.membership(term, chain))).collect();
        let runs = tests.chunk_by(
            |(_, a), (_, b)| matches!((a, b), (Some(a), Some(b)) if a.subject == b.subject),
        );
        let mut merged = Vec::new();
        for run in runs {
            let tests: Vec<_> = run.iter().filter_map(|(_, test)| test.as_ref()).collect();
            match (run.len() > 1).then(|| self.union(&tests)).flatten() {
                Some(union) if matches!(chain, Op::Any) => merged.push(union),
                Some(union) => merged.push(self.test(Op::Not, [union])),
                None => merged.extend(run.iter().map(|(term, _)| term)),
            }
        }
        merged
    }

    /// In `||` a term counts if it tests for a value, and in `&&` if it tests against one.
    fn membership(&mut self, term: NodeId, chain: &Op) -> Option<Membership> {
        let (test, comparison) = match (chain, &self.graph[term].op) {
            (Op::Any, _) => (term, Comparison::Equal),
            (_, Op::Not) => (self.graph[term].operands[0], Comparison::Equal),
            (_, Op::Compare(_)) => (term, Comparison::NotEqual),
            _ => return None,
        };
        let (subject, members) = match (&self.graph[test].op, &self.graph[test].operands[..]) {
            (Op::In(set), &[subject]) if !set.has_null => (subject, test),
            (Op::Compare(op), &[number, constant]) if *op == comparison => {
                self.graph.as_integer(constant)?;
                let boxed = Type::Object(self.graph[number].ty.primitive()?.boxed());
                (self.make(Op::Box, [number], boxed), constant)
            }
            _ => return None,
        };
        let throws_on_null = matches!(self.graph[subject].op, Op::NonNull);
        let subject = if throws_on_null { self.graph[subject].operands[0] } else { subject };
        Some(Membership { subject, throws_on_null, members })
    }

    fn union(&mut self, tests: &[&Membership]) -> Option<NodeId> {
        let mut subject = tests.first()?.subject;
        let values = tests.iter().flat_map(|test| match &self.graph[test.members].op {
            Op::In(set) => set.values(),
            _ => self.graph.as_constant(test.members).into_iter().collect(),
        });
        let set = ConstantSet::new(self.graph[subject].ty, values)?;
        // Null is in none of the sets, so it reaches every test.
        if tests.iter().any(|test| test.throws_on_null) {
            subject = self.non_null(subject);
        }
        Some(self.test(Op::In(Arc::new(set)), [subject]))
    }
}
