//! Evaluates the IR on one row. It folds constants, finds the details of an error, and is the
//! reference that generated code is tested against.

use rowsplit_javalib::{Context, Element, Exception, Primitive, Result, Throw, Type, Value};

use crate::ir::{Arithmetic, Comparison, FieldId, Graph, NodeId, Op};
use crate::recurse;

/// The cells of one row.
pub trait Row {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId) -> Result<Value<'a>>;
}

/// For nodes that read no field.
impl Row for () {
    fn read<'a>(&'a self, _: &'a Context, _: FieldId) -> Result<Value<'a>> {
        Err(Exception::Internal.with("a field was read without a row"))
    }
}

/// An exception and the node that threw it.
#[derive(Clone, Debug)]
pub struct Failure {
    pub node: NodeId,
    pub throw: Throw,
}

pub struct Evaluator<'a> {
    pub graph: &'a Graph,
    pub cx: &'a Context,
    pub row: &'a dyn Row,
}

type Outcome<T> = std::result::Result<T, Failure>;

impl<'a> Evaluator<'a> {
    pub fn test(&self, node: NodeId) -> Outcome<bool> {
        Ok(matches!(self.value(node)?, Value::Boolean(true)))
    }

    pub fn value(&self, id: NodeId) -> Outcome<Value<'a>> {
        let node = &self.graph[id];
        let operands = &node.operands;
        recurse(|| match node.op {
            Op::All | Op::Any => {
                let decisive = matches!(node.op, Op::Any);
                for &operand in operands {
                    if self.test(operand)? == decisive {
                        return Ok(Value::Boolean(decisive));
                    }
                }
                Ok(Value::Boolean(!decisive))
            }
            Op::If => self.value(operands[if self.test(operands[0])? { 1 } else { 2 }]),
            _ => {
                let scratch = self.cx.scratch(operands.len() * size_of::<Value>());
                let values = scratch.alloc_slice_fill_copy(operands.len(), Value::Null);
                for (value, &operand) in values.iter_mut().zip(operands) {
                    *value = self.value(operand)?;
                }
                (self.apply(id, values)).map_err(|throw| Failure { node: id, throw })
            }
        })
    }

    /// Applies a node that needs all of its operands to their values.
    pub fn apply(&self, id: NodeId, values: &[Value<'a>]) -> Result<Value<'a>> {
        let node = &self.graph[id];
        let result = match (&node.op, values) {
            (Op::Constant(constant) | Op::Prepared { prepared: constant, .. }, _) => {
                Some(constant.as_value())
            }
            (Op::Field(field), _) => Some(self.row.read(self.cx, *field)?),
            (Op::Unbox | Op::NonNull, [Value::Null]) => return Err(Throw::null()),
            (Op::Box | Op::Unbox | Op::NonNull, [value]) => Some(*value),
            (Op::In(set), [value]) => Some(Value::Boolean(set.contains(*value))),
            (Op::Convert, [value]) => node.ty.primitive().and_then(|to| value.convert(to)),
            (Op::Cast, [value]) => Some(cast(*value, node.ty)?),
            (Op::InstanceOf(ty), [value]) => {
                Some(Value::Boolean(!value.is_null() && value.runtime_type().is_subtype_of(*ty)))
            }
            (Op::IsNull, [value]) => Some(Value::Boolean(value.is_null())),
            (Op::Not, [Value::Boolean(value)]) => Some(Value::Boolean(!value)),
            (Op::Negate, [value]) => negate(*value),
            (Op::Arithmetic(op), [left, right]) => arithmetic(*op, *left, *right)?,
            (Op::Compare(op), [left, right]) => compare(*op, *left, *right).map(Value::Boolean),
            (Op::Array, _) => self.array(node.ty, values),
            (Op::Call(builtin), _) => Some(builtin.call(self.cx, values)?),
            _ => None,
        };
        result.ok_or_else(|| Exception::Internal.with(format!("ill-typed {:?}", node.op)))
    }

    fn array(&self, ty: Type, values: &[Value<'a>]) -> Option<Value<'a>> {
        match ty {
            Type::Array(Element::Primitive(Primitive::Byte)) => {
                let bytes = values.iter().map(|it| it.as_integer().unwrap_or(0) as u8);
                Some(Value::Bytes(self.cx.scratch(values.len()).alloc_slice_fill_iter(bytes)))
            }
            Type::Array(element) => Some(Value::Array(element, self.cx.items(values))),
            _ => None,
        }
    }
}

fn cast(value: Value<'_>, to: Type) -> Result<Value<'_>> {
    let from = value.runtime_type();
    if from.is_subtype_of(to) {
        return Ok(value);
    }
    Err(Exception::ClassCast.with(format!("{from} cannot be cast to {to}")))
}

fn negate(value: Value<'_>) -> Option<Value<'static>> {
    Some(match value {
        Value::Int(number) => Value::Int(number.wrapping_neg()),
        Value::Long(number) => Value::Long(number.wrapping_neg()),
        Value::Float(number) => Value::Float(-number),
        Value::Double(number) => Value::Double(-number),
        _ => return None,
    })
}

fn arithmetic(op: Arithmetic, left: Value, right: Value) -> Result<Option<Value<'static>>> {
    use Arithmetic::*;
    macro_rules! whole {
        ($left:ident, $right:ident) => {
            match op {
                Divide | Remainder if $right == 0 => {
                    return Err(Exception::Arithmetic.with("/ by zero"));
                }
                Add => $left.wrapping_add($right),
                Subtract => $left.wrapping_sub($right),
                Multiply => $left.wrapping_mul($right),
                Divide => $left.wrapping_div($right),
                Remainder => $left.wrapping_rem($right),
                And => $left & $right,
                Or => $left | $right,
                Xor => $left ^ $right,
                ShiftLeft => $left.wrapping_shl($right as u32),
                ShiftRight => $left.wrapping_shr($right as u32),
                ShiftRightUnsigned => {
                    $left.cast_unsigned().wrapping_shr($right as u32).cast_signed()
                }
            }
        };
    }
    macro_rules! real {
        ($left:ident, $right:ident) => {
            match op {
                Add => $left + $right,
                Subtract => $left - $right,
                Multiply => $left * $right,
                Divide => $left / $right,
                Remainder => $left % $right,
                _ => return Ok(None),
            }
        };
    }
    Ok(Some(match (left, right) {
        (Value::Int(left), Value::Int(right)) => Value::Int(whole!(left, right)),
        (Value::Long(left), Value::Long(right)) => Value::Long(whole!(left, right)),
        (Value::Float(left), Value::Float(right)) => Value::Float(real!(left, right)),
        (Value::Double(left), Value::Double(right)) => Value::Double(real!(left, right)),
        (Value::Boolean(left), Value::Boolean(right)) => Value::Boolean(match op {
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
            _ => return Ok(None),
        }),
        _ => return Ok(None),
    }))
}

/// Compares two primitives of one type.
pub fn compare(op: Comparison, left: Value, right: Value) -> Option<bool> {
    Some(match (left, right) {
        (Value::Boolean(left), Value::Boolean(right)) => op.holds(left, right),
        (Value::Int(left), Value::Int(right)) => op.holds(left, right),
        (Value::Long(left), Value::Long(right)) => op.holds(left, right),
        (Value::Float(left), Value::Float(right)) => op.holds(left, right),
        (Value::Double(left), Value::Double(right)) => op.holds(left, right),
        _ => return None,
    })
}
