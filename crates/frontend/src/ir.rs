//! The typed IR that every dialect lowers to. Conversions, unboxing and casts are explicit.

use std::ops::Index;
use std::sync::Arc;

use rowsplit_javalib::{OwnedValue, Primitive, Type, Value};

use crate::builtins::{Builtin, Intrinsic, Passing, Varies};
use crate::{ConstantSet, Span};

/// Nodes in one list, each after its operands, so that no depth of nesting troubles `Drop`.
///
/// A node that has two users is evaluated twice, so share only small ones.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct NodeId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct FieldId(u32);

/// A column that the graph reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The column's name, then those of struct children.
    pub path: Vec<String>,
    /// One of the two types of `Content::Values`; `String` for cells, and `Object` for a struct.
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    /// Evaluated from left to right.
    pub operands: Vec<NodeId>,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Op {
    Constant(OwnedValue),
    /// An object or null, never a primitive.
    Field(FieldId),
    /// From a primitive to its own box.
    Box,
    /// From a box to its own primitive. Throws on null.
    Unbox,
    /// From one numeric primitive to the node's type.
    Convert,
    /// From an object to the node's type. Throws if it is not null and not of that type.
    Cast,
    InstanceOf(Type),
    IsNull,
    Not,
    /// Of an `int`, `long`, `float` or `double`.
    Negate,
    /// Both operands have the node's type, also in a shift: `int`, `long`, `float` or `double`.
    /// `And`, `Or` and `Xor` also take `boolean`.
    Arithmetic(Arithmetic),
    /// Both operands are `int`, `long`, `float` or `double`. `Equal` and `NotEqual` also take `boolean`.
    Compare(Comparison),
    /// `&&` of any number of operands.
    All,
    /// `||` of any number of operands.
    Any,
    /// `?:`, whose branches are subtypes of the node's type.
    If,
    /// An array of the node's type, with the operands as its members.
    Array,
    /// Each operand is a subtype of its parameter.
    Call(&'static Builtin),
    /// A constant argument, with what its parameter built from it. Made by folding.
    Prepared {
        written: OwnedValue,
        prepared: OwnedValue,
    },
    /// Its operand, an object. Throws on null. Made by the simplifier.
    NonNull,
    /// Whether an object or null equals a member of the set. Made by the simplifier.
    In(Arc<ConstantSet>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// The comparison that gives the same result with its operands swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            symmetric => symmetric,
        }
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl Node {
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        match self.op {
            Op::Call(builtin) => builtin.traits.intrinsic,
            _ => None,
        }
    }

    /// When this node, given the same operands, can have another value.
    pub fn varies(&self) -> Varies {
        match self.op {
            Op::Field(_) => Varies::ByRow,
            Op::Call(builtin) => builtin.traits.varies,
            _ => Varies::Never,
        }
    }
}

impl Graph {
    /// A graph with the same fields, under the same ids, and no nodes.
    pub fn without_nodes(&self) -> Graph {
        Graph { nodes: Vec::new(), fields: self.fields.clone() }
    }

    pub fn add(
        &mut self,
        op: Op,
        operands: impl Into<Vec<NodeId>>,
        ty: Type,
        span: Span,
    ) -> NodeId {
        self.nodes.push(Node { op, operands: operands.into(), ty, span });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn constant(&mut self, value: impl Into<OwnedValue>, ty: Type, span: Span) -> NodeId {
        self.add(Op::Constant(value.into()), [], ty, span)
    }

    pub fn boolean(&mut self, value: bool, span: Span) -> NodeId {
        self.constant(Value::Boolean(value), Type::BOOLEAN, span)
    }

    /// The id of a field, which is new only if the graph does not read it yet.
    pub fn declare_field(&mut self, field: Field) -> FieldId {
        let known = self.fields.iter().position(|known| *known == field);
        FieldId(known.unwrap_or_else(|| {
            self.fields.push(field);
            self.fields.len() - 1
        }) as u32)
    }

    pub fn field(&mut self, field: FieldId, span: Span) -> NodeId {
        self.add(Op::Field(field), [], self[field].ty, span)
    }

    /// A node of type `boolean`.
    pub fn test(&mut self, op: Op, operands: impl Into<Vec<NodeId>>, span: Span) -> NodeId {
        self.add(op, operands, Type::BOOLEAN, span)
    }

    pub fn call(
        &mut self,
        builtin: &'static Builtin,
        arguments: impl Into<Vec<NodeId>>,
        span: Span,
    ) -> NodeId {
        let mut arguments = arguments.into();
        if builtin.parameters.last().is_some_and(|it| it.passing == Passing::CallSite) {
            arguments.push(self.constant(Value::Long(span.start as i64), Type::LONG, span));
        }
        self.add(Op::Call(builtin), arguments, builtin.result, span)
    }

    /// A primitive or a box as the primitive `to`, by as few nodes as that takes.
    pub fn to_primitive(&mut self, mut node: NodeId, to: Primitive) -> NodeId {
        let Node { ty, span, .. } = self[node];
        if let (Type::Object(_), Some(from)) = (ty, ty.unboxed()) {
            node = self.add(Op::Unbox, [node], Type::Primitive(from), span);
        }
        if ty.unboxed() != Some(to) {
            node = self.add(Op::Convert, [node], Type::Primitive(to), span);
        }
        node
    }

    /// Boxes a primitive, and leaves an object as it is.
    pub fn to_object(&mut self, node: NodeId) -> NodeId {
        let Node { ty, span, .. } = self[node];
        match ty.primitive() {
            Some(primitive) => self.add(Op::Box, [node], Type::Object(primitive.boxed()), span),
            None => node,
        }
    }

    pub fn as_constant(&self, node: NodeId) -> Option<Value<'_>> {
        match &self[node].op {
            Op::Constant(value) | Op::Prepared { written: value, .. } => Some(value.as_value()),
            _ => None,
        }
    }

    /// A constant `byte`, `short`, `char`, `int` or `long`.
    pub fn as_integer(&self, node: NodeId) -> Option<i64> {
        self.as_constant(node)?.as_integer()
    }

    /// A constant String with no half of a surrogate pair, so that its bytes can stand for it.
    pub fn as_str(&self, node: NodeId) -> Option<&str> {
        match self.as_constant(node)? {
            Value::String(text) => str::from_utf8(text.as_bytes()).ok(),
            _ => None,
        }
    }

    /// Every node, each after its operands.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> + ExactSizeIterator {
        (self.nodes.iter().enumerate()).map(|(index, node)| (NodeId(index as u32), node))
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = (FieldId, &Field)> {
        (self.fields.iter().enumerate()).map(|(index, field)| (FieldId(index as u32), field))
    }
}

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl FieldId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }
}

impl Index<FieldId> for Graph {
    type Output = Field;

    fn index(&self, field: FieldId) -> &Field {
        &self.fields[field.index()]
    }
}
