//! What can be known of a node without running it.

use std::ops::Index;

use rowsplit_frontend::builtins::{Cost, Intrinsic, Parameter, Varies};
use rowsplit_frontend::ir::{Arithmetic, FieldId, Graph, NodeId, Op};
use rowsplit_frontend::{Members, recurse};
use rowsplit_javalib::Value;
use rowsplit_javalib::regex::Regex;

/// The facts of every node in a graph.
pub(crate) struct Facts(Vec<NodeFacts>);

#[derive(Clone, Copy)]
pub(crate) struct NodeFacts {
    pub fields: Fields,
    /// The most that any call under it varies. Fields do not count.
    pub calls_vary: Varies,
    pub size: usize,
    /// Roughly in nanoseconds for each row.
    pub cost: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fields {
    None,
    One(FieldId),
    Several,
}

impl NodeFacts {
    /// Whether every row of a call has the same value.
    pub fn is_uniform(self) -> bool {
        self.fields == Fields::None && self.calls_vary < Varies::ByRow
    }
}

impl Facts {
    pub fn of(graph: &Graph) -> Self {
        let mut all: Vec<NodeFacts> = Vec::with_capacity(graph.nodes().len());
        for (_, node) in graph.nodes() {
            let mut facts =
                NodeFacts { fields: Fields::None, calls_vary: Varies::Never, size: 1, cost: 0 };
            match node.op {
                Op::In(ref set) if matches!(&set.members, Members::Texts(it) if it.len() > 3) => {
                    facts.cost = 2 * Cost::Low as usize
                }
                Op::Field(field) => (facts.fields, facts.cost) = (Fields::One(field), 1),
                Op::Call(builtin) => {
                    (facts.calls_vary, facts.cost) =
                        (builtin.traits.varies, builtin.traits.cost as usize)
                }
                _ => {}
            }
            for operand in node.operands.iter().map(|it| all[it.index()]) {
                facts.fields = match (facts.fields, operand.fields) {
                    (Fields::None, fields) | (fields, Fields::None) => fields,
                    (left, right) if left == right => left,
                    _ => Fields::Several,
                };
                facts.calls_vary = facts.calls_vary.max(operand.calls_vary);
                facts.size = facts.size.saturating_add(operand.size);
                facts.cost = facts.cost.saturating_add(operand.cost);
            }
            all.push(facts);
        }
        Self(all)
    }
}

impl Index<NodeId> for Facts {
    type Output = NodeFacts;

    fn index(&self, node: NodeId) -> &NodeFacts {
        &self.0[node.index()]
    }
}

/// The text and the constant pattern of a call of `matches`.
pub(crate) fn regex_of(graph: &Graph, id: NodeId) -> Option<(NodeId, &Regex)> {
    let (Some(Intrinsic::Matches), &[left, right]) =
        (graph[id].intrinsic(), &graph[id].operands[..])
    else {
        return None;
    };
    [(left, right), (right, left)].into_iter().find_map(|(text, pattern)| {
        let Op::Prepared { prepared, .. } = &graph[pattern].op else { return None };
        let Value::Object(object) = prepared.as_value() else { return None };
        Some((text, object.downcast()?))
    })
}

/// Questions whose answers depend on which fields cannot be null.
pub(crate) struct Nulls<'a> {
    pub graph: &'a Graph,
    pub is_valid: &'a [bool],
}

impl Nulls<'_> {
    pub fn may_be_null(&self, id: NodeId) -> bool {
        let node = &self.graph[id];
        recurse(|| match &node.op {
            Op::Constant(value) => value.as_value().is_null(),
            Op::Field(field) => !self.is_valid[field.index()],
            Op::Cast => self.may_be_null(node.operands[0]),
            Op::If => node.operands[1..].iter().any(|&it| self.may_be_null(it)),
            Op::Call(builtin) => builtin.may_return_null,
            _ => false,
        })
    }

    pub fn may_throw(&self, id: NodeId) -> bool {
        let node = &self.graph[id];
        let itself = match &node.op {
            Op::Cast => true,
            Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder) => {
                node.ty.primitive().is_some_and(|it| !it.is_floating())
                    && self.graph.as_integer(node.operands[1]).is_none_or(|divisor| divisor == 0)
            }
            Op::Call(builtin) => {
                let is_unprepared = |(parameter, &operand): (&Parameter, &NodeId)| {
                    parameter.prepare.is_some()
                        && !matches!(self.graph[operand].op, Op::Prepared { .. })
                };
                let is_safe_regex =
                    regex_of(self.graph, id).is_some_and(|it| !it.1.matches_can_throw());
                builtin.may_throw && !is_safe_regex
                    || builtin.parameters.iter().zip(&node.operands).any(is_unprepared)
            }
            _ => false,
        };
        itself
            || self.dereferenced(id).any(|operand| self.may_be_null(operand))
            || recurse(|| node.operands.iter().any(|&operand| self.may_throw(operand)))
    }

    /// Adds the fields whose being null makes the node throw, whatever the others hold.
    pub fn required_fields(&self, id: NodeId, required: &mut Vec<FieldId>) {
        let node = &self.graph[id];
        required.extend(self.dereferenced(id).filter_map(|operand| match self.graph[operand].op {
            Op::Field(field) => Some(field),
            _ => None,
        }));
        let always_evaluated =
            if matches!(node.op, Op::All | Op::Any | Op::If) { 1 } else { usize::MAX };
        for &operand in node.operands.iter().take(always_evaluated) {
            recurse(|| self.required_fields(operand, required));
        }
    }

    /// Adds the fields under the node that cannot be null.
    pub fn valid_fields(&self, id: NodeId, valid: &mut Vec<FieldId>) {
        match self.graph[id].op {
            Op::Field(field) if self.is_valid[field.index()] => valid.push(field),
            _ => self.graph[id]
                .operands
                .iter()
                .for_each(|&it| recurse(|| self.valid_fields(it, valid))),
        }
    }

    /// The operands on which the node throws if they are null.
    fn dereferenced(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let node = &self.graph[id];
        let rejects_null = |position: usize| match node.op {
            Op::Unbox | Op::NonNull => true,
            Op::Call(builtin) => !builtin.parameters[position].accepts_null,
            _ => false,
        };
        (node.operands.iter().enumerate())
            .filter(move |(position, _)| rejects_null(*position))
            .map(|(_, &it)| it)
    }
}
