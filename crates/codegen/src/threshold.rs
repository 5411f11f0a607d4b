//! Turns a comparison on a date, a decimal or any converted column into one on its raw integers.
//!
//! The test changes its answer once as the raw value grows, so bisection with the evaluator finds
//! where. No unit, zone or quirk of Java's needs a second implementation.

use std::ops::RangeInclusive;

use rowsplit_frontend::ir::{Comparison, FieldId, Graph, NodeId};
use rowsplit_frontend::{Evaluator, compare};
use rowsplit_javalib::{Context, object};

use crate::Whole;
use crate::prune::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    pub field: FieldId,
    pub whole: Whole,
    pub test: Monotone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Monotone {
    Node(NodeId),
    /// Of two primitives, or of two objects in their natural order. Never an equality.
    Order(Comparison, NodeId, NodeId),
}

impl Threshold {
    /// The raw values on which the test holds, which may be none. `None` if it throws.
    pub fn range(&self, graph: &Graph, cx: &Context) -> Option<RangeInclusive<i128>> {
        let (min, max) = self.whole.domain().into_inner();
        let holds = |raw: i128| {
            let row = &Cell(self.whole.value(cx, raw, graph[self.field].ty));
            self.test.holds(&Evaluator { graph, cx, row })
        };
        let at_min = holds(min)?;
        if at_min == holds(max)? {
            let (start, end) = if at_min { (min, max) } else { (max, min) };
            return Some(start..=end);
        }
        let (mut below, mut above) = (min, max);
        while below + 1 < above {
            let middle = below.midpoint(above);
            *(if holds(middle)? == at_min { &mut below } else { &mut above }) = middle;
        }
        Some(if at_min { min..=below } else { above..=max })
    }
}

impl Monotone {
    /// `None` if it throws.
    pub fn holds(self, evaluator: &Evaluator) -> Option<bool> {
        match self {
            Monotone::Node(node) => evaluator.test(node).ok(),
            Monotone::Order(op, left, right) => {
                let (left, right) = (evaluator.value(left).ok()?, evaluator.value(right).ok()?);
                compare(op, left, right)
                    .or_else(|| Some(op.holds(object::compare_to(left, right).ok()?, 0)))
            }
        }
    }
}
