//! Operators on numbers that are whole on some rows and fractional on others.

use std::cmp::Ordering;

use rowsplit_javalib::{Exception, Result, Throw, Value};

use crate::Span;
use crate::builtins::{Builtin, Number, internal};
use crate::ir::{Arithmetic, Comparison, Graph, NodeId};

/// `left op right` as a `Number`, for operands of any numeric type. Two whole numbers behave as
/// `long`s, except that `/` is real division. Null throws.
pub fn arithmetic(
    graph: &mut Graph,
    op: Arithmetic,
    left: NodeId,
    right: NodeId,
    span: Span,
) -> NodeId {
    let operands = [graph.to_object(left), graph.to_object(right)];
    graph.call(arithmetic_builtin(op), operands, span)
}

/// `left op right` as a `boolean`, with no rounding of a large whole number. Null throws.
pub fn compare(
    graph: &mut Graph,
    op: Comparison,
    left: NodeId,
    right: NodeId,
    span: Span,
) -> NodeId {
    let operands = [graph.to_object(left), graph.to_object(right)];
    graph.call(comparison_builtin(op), operands, span)
}

/// Declares a builtin for each operator, and the function that picks one.
macro_rules! operators {
    ($pick:ident, $kind:ident, $apply:ident -> $result:ty: $($op:ident)*) => {
        fn $pick(op: $kind) -> &'static Builtin {
            match op {$(
                $kind::$op => {
                    internal! {
                        static MIXED_NUMBERS = fn(left: Number<'a>, right: Number<'a>) -> $result {
                            $apply($kind::$op, Mixed::of(left), Mixed::of(right))
                        }
                    }
                    &MIXED_NUMBERS
                }
            )*}
        }
    };
}

operators!(comparison_builtin, Comparison, holds -> bool:
    Equal NotEqual Less LessOrEqual Greater GreaterOrEqual);
operators!(arithmetic_builtin, Arithmetic, compute -> Result<Number<'a>>:
    Add Subtract Multiply Divide Remainder And Or Xor ShiftLeft ShiftRight ShiftRightUnsigned);

#[derive(Clone, Copy)]
enum Mixed {
    Whole(i64),
    Real(f64),
}

impl Mixed {
    #[inline(always)]
    fn of(number: Number<'_>) -> Self {
        match number.0 {
            Value::Long(whole) => Self::Whole(whole),
            Value::Double(real) => Self::Real(real),
            Value::Float(real) => Self::Real(real.into()),
            other => other.as_integer().map_or(Self::Real(f64::NAN), Self::Whole),
        }
    }

    fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    fn whole(self) -> Result<i64> {
        match self {
            Self::Whole(whole) => Ok(whole),
            Self::Real(real) if order(real as i64, real) == Some(Ordering::Equal) => {
                Ok(real as i64)
            }
            Self::Real(real) => Err(not_whole(real)),
        }
    }
}

#[inline(always)]
fn holds(op: Comparison, left: Mixed, right: Mixed) -> bool {
    let ordering = match (left, right) {
        (Mixed::Whole(left), Mixed::Whole(right)) => return op.holds(left, right),
        (Mixed::Real(left), Mixed::Real(right)) => return op.holds(left, right),
        (Mixed::Whole(left), Mixed::Real(right)) => order(left, right),
        (Mixed::Real(left), Mixed::Whole(right)) => order(right, left).map(Ordering::reverse),
    };
    ordering.map_or(op == Comparison::NotEqual, |it| op.holds(it, Ordering::Equal))
}

#[inline(always)]
fn order(whole: i64, real: f64) -> Option<Ordering> {
    if whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
        return (whole as f64).partial_cmp(&real);
    }
    // Doubles of this size have no fraction, and the cast saturates far beyond any long.
    (!real.is_nan()).then(|| i128::from(whole).cmp(&(real as i128)))
}

#[inline(always)]
fn compute<'a>(op: Arithmetic, left: Mixed, right: Mixed) -> Result<Number<'a>> {
    if let (Mixed::Whole(left), Mixed::Whole(right)) = (left, right) {
        return compute_whole(op, left, right);
    }
    Ok(Number(Value::Double(match op {
        Arithmetic::Add => left.real() + right.real(),
        Arithmetic::Subtract => left.real() - right.real(),
        Arithmetic::Multiply => left.real() * right.real(),
        Arithmetic::Divide => left.real() / right.real(),
        Arithmetic::Remainder => left.real() % right.real(),
        _ => return compute_whole(op, left.whole()?, right.whole()?),
    })))
}

#[inline(always)]
fn compute_whole<'a>(op: Arithmetic, left: i64, right: i64) -> Result<Number<'a>> {
    Ok(Number(Value::Long(match op {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Subtract => left.wrapping_sub(right),
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide if left.checked_rem(right) == Some(0) => left / right,
        Arithmetic::Divide => return Ok(Number(Value::Double(left as f64 / right as f64))),
        Arithmetic::Remainder if right == 0 => return Err(Exception::Arithmetic.with("/ by zero")),
        Arithmetic::Remainder => left.wrapping_rem(right),
        Arithmetic::And => left & right,
        Arithmetic::Or => left | right,
        Arithmetic::Xor => left ^ right,
        Arithmetic::ShiftLeft => left.wrapping_shl(right as u32),
        Arithmetic::ShiftRight => left.wrapping_shr(right as u32),
        Arithmetic::ShiftRightUnsigned => (left as u64).wrapping_shr(right as u32) as i64,
    })))
}

#[cold]
fn not_whole(real: f64) -> Throw {
    Exception::Conversion.with(format!("{real} is not a whole number, as bit operators need"))
}
