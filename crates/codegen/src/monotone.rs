//! Finds expressions that only rise, or only fall, as one field grows.

use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, FieldId, Graph, NodeId, Op};
use rowsplit_javalib::{Primitive, Type, Value};

use crate::facts::Facts;

/// The longest chain of conversions that is searched for a field.
const MONOTONE_SIZE: usize = 32;

/// The field of which one operand is a monotone function, if every other one is uniform.
pub(crate) fn monotone_in(graph: &Graph, facts: &Facts, operands: &[NodeId]) -> Option<FieldId> {
    let mut varying = operands.iter().filter(|&&it| !facts[it].is_uniform());
    let (&id, None) = (varying.next()?, varying.next()) else { return None };
    let node = &graph[id];
    let is_plain_number =
        |it: NodeId| match graph.as_constant(it).and_then(|it| it.convert(Primitive::Double)) {
            Some(Value::Double(number)) => number.is_finite() && number != 0.0,
            _ => false,
        };
    let is_real = node.ty.primitive().is_some_and(Primitive::is_floating);
    let is_monotone = match (&node.op, &node.operands[..]) {
        (Op::Field(field), _) => return Some(*field),
        (Op::Box | Op::Unbox | Op::NonNull, _) => true,
        (Op::Convert, _) => is_real || node.ty == Type::LONG,
        (Op::Arithmetic(Arithmetic::Divide), &[_, divisor]) => {
            is_plain_number(divisor) && graph.as_integer(divisor) != Some(-1)
        }
        (
            Op::Arithmetic(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply),
            operands,
        ) => is_real && operands.iter().any(|&it| is_plain_number(it)),
        _ => match node.intrinsic()? {
            Intrinsic::CompareTo
            | Intrinsic::GetTime
            | Intrinsic::Rising
            | Intrinsic::DecimalOf => true,
            Intrinsic::DecimalAdd | Intrinsic::DecimalSubtract | Intrinsic::DecimalMultiply => true,
            Intrinsic::PrimitiveValue => is_real,
            _ => false,
        },
    };
    (is_monotone && facts[id].size <= MONOTONE_SIZE)
        .then(|| monotone_in(graph, facts, &node.operands))?
}
