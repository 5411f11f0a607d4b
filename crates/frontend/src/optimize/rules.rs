//! The simplifier's rewrites of one node, whose operands are simplified already.

use std::sync::Arc;

use rowsplit_javalib::{Primitive, Type, Value};

use super::simplify::Simplifier;
use crate::builtins::{Intrinsic, Varies};
use crate::ir::{Arithmetic, Comparison, Node, NodeId, Op};
use crate::{ConstantSet, recurse};

/// The largest `?:` whose consumer is copied into its branches.
const DISTRIBUTED_SIZE: usize = 96;

impl Simplifier<'_> {
    pub(super) fn rewrite(&mut self, node: &Node) -> Option<NodeId> {
        recurse(|| match (&node.op, &node.operands[..]) {
            (Op::All | Op::Any, _) => Some(self.chain(node)),
            (Op::If, &[condition, then, otherwise]) => {
                self.choice(condition, then, otherwise, node.ty)
            }
            _ => self.rewrite_strict(node).or_else(|| self.distribute(node)),
        })
    }

    fn rewrite_strict(&mut self, node: &Node) -> Option<NodeId> {
        match (&node.op, &node.operands[..]) {
            (Op::Call(_), _) => self.call(node),
            (Op::Compare(op), &[left, right]) => self.comparison(*op, left, right),
            (_, &[operand]) => self.unary(node, operand),
            _ => None,
        }
    }

    fn unary(&mut self, node: &Node, operand: NodeId) -> Option<NodeId> {
        let inner = self.graph[operand].clone();
        match (&node.op, &inner.op) {
            (Op::Not, Op::Not) | (Op::Unbox, Op::Box) => Some(inner.operands[0]),
            (Op::Box, Op::Unbox) => Some(self.non_null(inner.operands[0])),
            (Op::Unbox, Op::NonNull) => Some(self.make(Op::Unbox, inner.operands, node.ty)),
            (Op::NonNull, Op::NonNull | Op::Box) => Some(operand),
            (Op::NonNull, Op::Call(builtin)) if !builtin.may_return_null => Some(operand),
            (Op::Cast | Op::Convert, _) if inner.ty == node.ty => Some(operand),
            (Op::InstanceOf(ty), _) if inner.ty.is_subtype_of(*ty) => {
                let is_null = self.test(Op::IsNull, [operand]);
                Some(self.test(Op::Not, [is_null]))
            }
            _ => None,
        }
    }

    fn choice(
        &mut self,
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
        ty: Type,
    ) -> Option<NodeId> {
        if let Some(holds) = self.as_boolean(condition) {
            let chosen = if holds { then } else { otherwise };
            // The result's type picks rewrites further up, and null has none.
            return (self.graph[chosen].ty == ty).then_some(chosen);
        }
        if ty != Type::BOOLEAN {
            return None;
        }
        let (op, condition, rest) = match (self.as_boolean(then), self.as_boolean(otherwise)) {
            (Some(true), _) => (Op::Any, condition, otherwise),
            (Some(false), _) => (Op::All, self.test(Op::Not, [condition]), otherwise),
            (_, Some(true)) => (Op::Any, self.test(Op::Not, [condition]), then),
            (_, Some(false)) => (Op::All, condition, then),
            _ => return None,
        };
        Some(self.test(op, [condition, rest]))
    }

    /// `(c ? a : b) > 5` becomes `c ? a > 5 : b > 5`, which is mask algebra.
    fn distribute(&mut self, node: &Node) -> Option<NodeId> {
        let varying: Vec<(usize, NodeId)> = (node.operands.iter().copied().enumerate())
            .filter(|(_, it)| self.graph.as_constant(*it).is_none())
            .collect();
        let &(position, choice) =
            varying.iter().find(|it| matches!(self.graph[it.1].op, Op::If))?;
        // Other operands are written twice, which pays only where the branches become vector code.
        let is_on_numbers = matches!(node.op, Op::Arithmetic(_) | Op::Compare(_));
        let size =
            varying.iter().fold(node.operands.len(), |sum, it| sum.saturating_add(self.size(it.1)));
        let is_small = size <= DISTRIBUTED_SIZE;
        if varying.len() > 1 && !is_on_numbers || !is_small || node.varies() == Varies::ByRow {
            return None;
        }
        let (Op::If, &[condition, then, otherwise]) =
            (&self.graph[choice].op, &self.graph[choice].operands[..])
        else {
            return None;
        };
        // A branch of a narrower type could pick another rewrite than the whole would.
        let ty = self.graph[choice].ty;
        if [then, otherwise].iter().any(|&it| ![ty, Type::Null].contains(&self.graph[it].ty)) {
            return None;
        }
        let [then, otherwise] = [then, otherwise].map(|branch| {
            let mut operands = node.operands.clone();
            operands[position] = branch;
            self.make(node.op.clone(), operands, node.ty)
        });
        Some(self.make(Op::If, [condition, then, otherwise], node.ty))
    }

    fn comparison(&mut self, op: Comparison, left: NodeId, right: NodeId) -> Option<NodeId> {
        if self.graph.as_constant(left).is_some() {
            return Some(self.test(Op::Compare(op.flipped()), [right, left]));
        }
        let is_equality = matches!(op, Comparison::Equal | Comparison::NotEqual);
        let inner = self.graph[left].clone();
        if let (Some(Intrinsic::CompareTo), Some(0)) =
            (inner.intrinsic(), self.graph.as_integer(right))
        {
            return self.in_total_order(op, left, right);
        }
        let holds = match (self.as_boolean(right), self.graph.as_integer(right), inner.intrinsic())
        {
            (Some(true), ..) => left,
            (Some(false), ..) => self.test(Op::Not, [left]),
            (_, Some(0), Some(Intrinsic::CompareText)) if is_equality => {
                let (text, constant) = self.with_constant(&inner.operands)?;
                let text = self.non_null(text);
                self.graph.as_str(constant)?;
                self.equals_constant(text, constant)?
            }
            (_, Some(0), _) if is_equality => self.divisible_by_power_of_two(&inner, right)?,
            _ => return None,
        };
        Some(if op == Comparison::Equal { holds } else { self.test(Op::Not, [holds]) })
    }

    /// `x % 8 == 0` as `(x & 7) == 0`, since no vector instruction divides whole numbers.
    fn divisible_by_power_of_two(&mut self, remainder: &Node, zero: NodeId) -> Option<NodeId> {
        let (Op::Arithmetic(Arithmetic::Remainder), &[number, divisor]) =
            (&remainder.op, &remainder.operands[..])
        else {
            return None;
        };
        let divisor =
            self.graph.as_integer(divisor).filter(|it| *it > 0 && it.count_ones() == 1)?;
        let low_bits = Value::Long(divisor - 1).convert(remainder.ty.primitive()?)?;
        let low_bits = self.constant(low_bits, remainder.ty);
        let masked = self.make(Op::Arithmetic(Arithmetic::And), [number, low_bits], remainder.ty);
        Some(self.test(Op::Compare(Comparison::Equal), [masked, zero]))
    }

    fn call(&mut self, node: &Node) -> Option<NodeId> {
        let &first = node.operands.first()?;
        match node.intrinsic()? {
            Intrinsic::PrimitiveValue => {
                let from = Type::Primitive(self.graph[first].ty.unboxed()?);
                let unboxed = self.make(Op::Unbox, [first], from);
                Some(self.make(Op::Convert, [unboxed], node.ty))
            }
            Intrinsic::BoxValue if self.graph[first].ty.primitive() == node.ty.unboxed() => {
                Some(self.make(Op::Box, [first], node.ty))
            }
            Intrinsic::Equals => {
                let (other, constant) = self.with_constant(&node.operands)?;
                if other == first {
                    let receiver = self.non_null(other);
                    return self.equals_constant(receiver, constant);
                }
                self.graph.as_constant(constant).filter(|it| !it.is_null())?;
                self.equals_constant(other, constant)
            }
            Intrinsic::ObjectsEquals => {
                let (other, constant) = self.with_constant(&node.operands)?;
                self.equals_constant(other, constant)
            }
            Intrinsic::SameValue => {
                let (other, constant) = self.with_constant(&node.operands)?;
                let ty = self.graph.as_constant(constant)?.runtime_type();
                // Only there do `==` and `equals` agree.
                let agree =
                    ty == self.graph[other].ty && !ty.unboxed().is_some_and(Primitive::is_floating);
                agree.then(|| self.equals_constant(other, constant))?
            }
            Intrinsic::CollectionContains => self.list_contains(node),
            Intrinsic::Trim => self.trim_before_case(node, first),
            _ => None,
        }
    }

    /// The change of case goes last, where the test that follows can take it over.
    fn trim_before_case(&mut self, trim: &Node, text: NodeId) -> Option<NodeId> {
        let Node { op, mut operands, ty, .. } = self.graph[text].clone();
        let case = self.graph[text].intrinsic()?;
        matches!(case, Intrinsic::ToLowerCase | Intrinsic::ToUpperCase).then(|| {
            operands[0] = self.make(trim.op.clone(), [operands[0]], ty);
            self.intern(Node { op, operands, ty, span: trim.span })
        })
    }

    fn list_contains(&mut self, node: &Node) -> Option<NodeId> {
        let (Op::Call(contains), &[list, mut member]) = (&node.op, &node.operands[..]) else {
            return None;
        };
        let list = self.graph.as_constant(list)?;
        let (Value::List(items) | Value::Set(items)) = list else { return None };
        let set = ConstantSet::new(self.graph[member].ty, items.iter())?;
        if contains.call(self.cx, &[list, Value::Null]).is_err() {
            member = self.non_null(member);
        }
        Some(self.test(Op::In(Arc::new(set)), [member]))
    }

    /// Of two operands, the one that varies and the constant.
    fn with_constant(&self, operands: &[NodeId]) -> Option<(NodeId, NodeId)> {
        let &[left, right] = operands else { return None };
        [(left, right), (right, left)]
            .into_iter()
            .find(|(_, it)| self.graph.as_constant(*it).is_some())
    }

    fn equals_constant(&mut self, object: NodeId, constant: NodeId) -> Option<NodeId> {
        let set =
            ConstantSet::new(self.graph[object].ty, self.graph.as_constant(constant).into_iter())?;
        Some(self.test(Op::In(Arc::new(set)), [object]))
    }

    pub(super) fn non_null(&mut self, object: NodeId) -> NodeId {
        self.make(Op::NonNull, [object], self.graph[object].ty)
    }
}
