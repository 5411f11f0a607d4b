//! Which outcomes a test can have on rows that are known only by their fields' ranges.

use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Comparison, FieldId, Graph, NodeId, Op};
use rowsplit_frontend::{ConstantSet, Evaluator, Members, Row, recurse};
use rowsplit_javalib::{Context, Result, Value};

use crate::facts::{Facts, Nulls};
use crate::monotone::monotone_in;
use crate::threshold::Monotone;

/// What is known of one field.
#[derive(Clone, Copy)]
pub struct Range<'a> {
    /// No value is below the first or above the second, and none is NaN.
    pub ends: Option<[Value<'a>; 2]>,
    pub has_nulls: bool,
}

/// False only if no row can pass `test` or throw. There is one range for each field.
pub fn may_hold_or_throw(graph: &Graph, test: NodeId, ranges: &[Range], cx: &Context) -> bool {
    let is_valid = ranges.iter().map(|range| !range.has_nulls).collect();
    let possible = Pruner { graph, facts: Facts::of(graph), ranges, cx, is_valid }.possible(test);
    possible.holds || possible.throws
}

#[derive(Clone, Copy)]
struct Possible {
    holds: bool,
    fails: bool,
    throws: bool,
}

impl Possible {
    fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds, ..self }
    }
}

struct Pruner<'a> {
    graph: &'a Graph,
    facts: Facts,
    ranges: &'a [Range<'a>],
    cx: &'a Context,
    is_valid: Vec<bool>,
}

impl Pruner<'_> {
    fn possible(&mut self, id: NodeId) -> Possible {
        let node = &self.graph[id];
        recurse(|| match node.op {
            Op::Not => self.possible(node.operands[0]).negated(),
            Op::All => self.all(&node.operands, |it| it),
            Op::Any => self.all(&node.operands, Possible::negated).negated(),
            _ => {
                let (holds, fails) = self.leaf(id).unwrap_or((true, true));
                Possible {
                    holds,
                    fails,
                    throws: Nulls { graph: self.graph, is_valid: &self.is_valid }.may_throw(id),
                }
            }
        })
    }

    /// `&&` of the terms, each as `sense` turns it.
    fn all(&mut self, terms: &[NodeId], sense: fn(Possible) -> Possible) -> Possible {
        let mut all = Possible { holds: true, fails: false, throws: false };
        let mut learnt = Vec::new();
        for &term in terms {
            let possible = sense(self.possible(term));
            all = Possible {
                holds: possible.holds,
                fails: all.fails || possible.fails,
                throws: all.throws || possible.throws,
            };
            if !all.holds {
                break;
            }
            if let Some((field, on_null)) = self.null_test(term)
                && !sense(Possible { holds: on_null, fails: !on_null, throws: false }).holds
                && !std::mem::replace(&mut self.is_valid[field.index()], true)
            {
                learnt.push(field);
            }
        }
        learnt.into_iter().for_each(|field| self.is_valid[field.index()] = false);
        all
    }

    /// The field that a term tests for null, and its value on null.
    fn null_test(&self, id: NodeId) -> Option<(FieldId, bool)> {
        let node = &self.graph[id];
        match (&node.op, &self.graph[*node.operands.first()?].op) {
            (Op::IsNull, Op::Field(field)) => Some((*field, true)),
            (Op::Not, _) => {
                self.null_test(node.operands[0]).map(|(field, on_null)| (field, !on_null))
            }
            _ => None,
        }
    }

    /// Whether a test can be true, and whether it can be false.
    fn leaf(&self, id: NodeId) -> Option<(bool, bool)> {
        let node = &self.graph[id];
        if let Some(Value::Boolean(value)) = self.graph.as_constant(id) {
            return Some((value, !value));
        }
        if let Some((field, _)) = self.null_test(id) {
            return Some((!self.is_valid[field.index()], true));
        }
        let field = monotone_in(self.graph, &self.facts, &node.operands)?;
        let ends = self.ranges[field.index()].ends?;
        let at_ends = |test: Monotone| {
            let [low, high] = ends.map(|end| {
                test.holds(&Evaluator { graph: self.graph, cx: self.cx, row: &Cell(end) })
            });
            Some((low? || high?, !(low? && high?)))
        };
        match (&node.op, &node.operands[..]) {
            (Op::In(set), &[subject]) if self.facts[subject].size <= 2 => Some((
                set.has_null && !self.is_valid[field.index()] || has_member_within(set, ends)?,
                true,
            )),
            // `compareTo` tells zeros of two signs apart, which statistics need not.
            _ if matches!(ends[0], Value::Float(_) | Value::Double(_))
                && self.facts[id].cost > 1 =>
            {
                None
            }
            (Op::Compare(op @ (Comparison::Equal | Comparison::NotEqual)), &[left, right]) => {
                let (at_least, below) =
                    at_ends(Monotone::Order(Comparison::GreaterOrEqual, left, right))?;
                let (at_most, above) =
                    at_ends(Monotone::Order(Comparison::LessOrEqual, left, right))?;
                let (equal, unequal) = (at_least && at_most, below || above);
                Some(if *op == Comparison::Equal { (equal, unequal) } else { (unequal, equal) })
            }
            (Op::Compare(_), _) => at_ends(Monotone::Node(id)),
            _ if matches!(node.intrinsic()?, Intrinsic::Before | Intrinsic::After) => {
                at_ends(Monotone::Node(id))
            }
            _ => None,
        }
    }
}

fn has_member_within(set: &ConstantSet, ends: [Value; 2]) -> Option<bool> {
    match (&set.members, ends) {
        (Members::Texts(texts), [Value::String(low), Value::String(high)]) => {
            let first = texts.partition_point(|it| **it < *low.as_bytes());
            Some(texts.get(first).is_some_and(|it| **it <= *high.as_bytes()))
        }
        (Members::Numbers(_, numbers), [low, high]) => {
            let (low, high) = (low.as_integer()?, high.as_integer()?);
            Some(numbers.get(numbers.partition_point(|it| *it < low)).is_some_and(|it| *it <= high))
        }
        _ => None,
    }
}

/// A row in which the one field that is read has this value.
pub(crate) struct Cell<'v>(pub Value<'v>);

impl Row for Cell<'_> {
    fn read<'a>(&'a self, _: &'a Context, _: FieldId) -> Result<Value<'a>> {
        Ok(self.0)
    }
}
