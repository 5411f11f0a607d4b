//! Rebuilds a folded graph in few forms, with equal subtrees as one node.
//!
//! Each row's value, and whether it throws, are kept. Which exception, and where, are not: those are
//! found from the folded graph.

use std::sync::Arc;

use foldhash::HashMap;
use rowsplit_javalib::{Context, OwnedValue, Type, Value};

use crate::builtins::Varies;
use crate::ir::{Arithmetic, Comparison, FieldId, Graph, Node, NodeId, Op};
use crate::{ConstantSet, Evaluator, Span};

/// `roots` are updated to point into the new graph.
pub fn simplify(graph: &Graph, roots: &mut [NodeId], cx: &Context) -> Graph {
    let mut simplifier = Simplifier {
        graph: graph.without_nodes(),
        cx,
        known: HashMap::default(),
        sizes: Vec::new(),
    };
    let mut moved: Vec<NodeId> = Vec::with_capacity(graph.nodes().len());
    for (_, node) in graph.nodes() {
        let operands = node.operands.iter().map(|it| moved[it.index()]).collect::<Vec<_>>();
        moved.push(simplifier.make(node.op.clone(), operands, node.ty));
    }
    for root in roots {
        *root = moved[root.index()];
    }
    simplifier.graph
}

pub(super) struct Simplifier<'a> {
    pub graph: Graph,
    pub cx: &'a Context,
    known: HashMap<(Key, Vec<NodeId>, Type), NodeId>,
    /// The number of nodes under each, counted as a tree.
    sizes: Vec<usize>,
}

/// What tells two operations apart.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Constant(Type, Vec<u8>),
    Prepared(Vec<u8>, std::any::TypeId),
    Field(FieldId),
    InstanceOf(Type),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Call(usize),
    In(Arc<ConstantSet>),
    Plain(std::mem::Discriminant<Op>),
}

impl Simplifier<'_> {
    /// The simplest node that means `op` applied to `operands`.
    pub fn make(&mut self, op: Op, operands: impl Into<Vec<NodeId>>, ty: Type) -> NodeId {
        let node = Node { op, operands: operands.into(), ty, span: Span::default() };
        let is_constant = !node.operands.is_empty()
            && node.varies() == Varies::Never
            && node.operands.iter().all(|&it| self.graph.as_constant(it).is_some());
        if !is_constant && let Some(simpler) = self.rewrite(&node) {
            return simpler;
        }
        let id = self.intern(node);
        let evaluator = Evaluator { graph: &self.graph, cx: self.cx, row: &() };
        match is_constant.then(|| evaluator.value(id)) {
            Some(Ok(value)) => self.constant(OwnedValue::from(value), ty),
            _ => id,
        }
    }

    pub fn test(&mut self, op: Op, operands: impl Into<Vec<NodeId>>) -> NodeId {
        self.make(op, operands, Type::BOOLEAN)
    }

    pub fn constant(&mut self, value: impl Into<OwnedValue>, ty: Type) -> NodeId {
        self.make(Op::Constant(value.into()), [], ty)
    }

    pub fn boolean(&mut self, value: bool) -> NodeId {
        self.constant(Value::Boolean(value), Type::BOOLEAN)
    }

    pub fn as_boolean(&self, node: NodeId) -> Option<bool> {
        match self.graph.as_constant(node)? {
            Value::Boolean(value) => Some(value),
            _ => None,
        }
    }

    pub fn size(&self, node: NodeId) -> usize {
        self.sizes[node.index()]
    }

    /// Adds a node as it is.
    pub fn intern(&mut self, node: Node) -> NodeId {
        let key = key(&node.op).map(|key| (key, node.operands.clone(), node.ty));
        if let Some(&known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return known;
        }
        let size = node.operands.iter().fold(1usize, |sum, &it| sum.saturating_add(self.size(it)));
        self.sizes.push(size);
        let id = self.graph.add(node.op, node.operands, node.ty, node.span);
        self.known.extend(key.map(|key| (key, id)));
        id
    }
}

/// `None` for a constant that is not worth comparing with others.
fn key(op: &Op) -> Option<Key> {
    Some(match op {
        Op::Constant(value) => {
            Key::Constant(value.as_value().runtime_type(), bytes(value.as_value())?)
        }
        Op::Prepared { written, prepared } => match prepared.as_value() {
            Value::Object(object) => {
                Key::Prepared(bytes(written.as_value())?, (**object).type_id())
            }
            _ => return None,
        },
        Op::Field(field) => Key::Field(*field),
        Op::InstanceOf(ty) => Key::InstanceOf(*ty),
        Op::Arithmetic(op) => Key::Arithmetic(*op),
        Op::Compare(op) => Key::Compare(*op),
        Op::Call(builtin) => Key::Call(std::ptr::from_ref(*builtin).addr()),
        Op::In(set) => Key::In(set.clone()),
        plain => Key::Plain(std::mem::discriminant(plain)),
    })
}

fn bytes(value: Value<'_>) -> Option<Vec<u8>> {
    Some(match value {
        Value::Null => Vec::new(),
        Value::Boolean(value) => vec![value.into()],
        Value::Float(number) => number.to_le_bytes().into(),
        Value::Double(number) => number.to_le_bytes().into(),
        Value::String(text) => text.as_bytes().into(),
        other => other.as_integer()?.to_le_bytes().into(),
    })
}
