//! Compares lanes with constants, after undoing on the constants what was done to the lanes.

use rowsplit_frontend::ir::{Arithmetic, Comparison};

use super::combine::{negate, vector};
use crate::Logic;
use crate::plan::{LaneOp, LaneTest, Lanes, Mask};

pub(super) fn compare_with(lanes: Lanes, op: Comparison, constant: i128) -> Mask {
    as_range(op, constant, |low, high| within(lanes, low, high))
}

/// A comparison with a constant, by a test of whether a number lies between two ends.
pub(super) fn as_range(
    op: Comparison,
    constant: i128,
    within: impl FnOnce(i128, i128) -> Mask,
) -> Mask {
    let (min, max) = (i64::MIN.into(), i64::MAX.into());
    match op {
        Comparison::Equal => within(constant, constant),
        Comparison::NotEqual => negate(within(constant, constant)),
        Comparison::Less => within(min, constant - 1),
        Comparison::LessOrEqual => within(min, constant),
        Comparison::Greater => within(constant + 1, max),
        Comparison::GreaterOrEqual => within(constant, max),
    }
}

/// `low <= lanes <= high`, with ends that may lie beyond what a lane holds.
pub(super) fn within(mut lanes: Lanes, low: i128, high: i128) -> Mask {
    let (min, max) = limits(&lanes);
    let (low, high) = (low.max(min), high.min(max));
    if low > high || (low, high) == (min, max) {
        return Logic::constant(low <= high);
    }
    let constant = lanes.operands.get(1).and_then(as_constant);
    let (low, high) = match (lanes.op, constant) {
        _ if exact_range(&lanes).is_none() => {
            return vector(LaneTest::Within(lanes, low as i64, high as i64));
        }
        (LaneOp::Convert, _) => (low, high),
        (LaneOp::Arithmetic(Arithmetic::Add), Some(it)) => (low - it, high - it),
        (LaneOp::Arithmetic(Arithmetic::Subtract), Some(it)) => (low + it, high + it),
        (LaneOp::Arithmetic(Arithmetic::Multiply), Some(it @ 1..)) => {
            (-(-low).div_euclid(it), high.div_euclid(it))
        }
        _ => return vector(LaneTest::Within(lanes, low as i64, high as i64)),
    };
    within(lanes.operands.swap_remove(0), low, high)
}

/// What whole lanes can be, if their last operation loses nothing.
fn exact_range(lanes: &Lanes) -> Option<(i128, i128)> {
    let range = |it: &Lanes| exact_range(it).unwrap_or_else(|| limits(it));
    let (low, high) = match (lanes.op, &lanes.operands[..]) {
        (LaneOp::Constant(constant), _) => (constant.into(), constant.into()),
        (LaneOp::Convert, [from]) => range(from),
        (LaneOp::ZeroExtend, [from]) => (0, (1 << from.ty.bits()) - 1),
        (LaneOp::Arithmetic(op), [left, right]) => {
            let (left, right) = (range(left), range(right));
            match op {
                Arithmetic::Add => (left.0 + right.0, left.1 + right.1),
                Arithmetic::Subtract => (left.0 - right.1, left.1 - right.0),
                Arithmetic::Multiply => {
                    let ends =
                        [left.0 * right.0, left.0 * right.1, left.1 * right.0, left.1 * right.1];
                    (*ends.iter().min()?, *ends.iter().max()?)
                }
                _ => return None,
            }
        }
        _ => return None,
    };
    let (min, max) = limits(lanes);
    (min <= low && high <= max).then_some((low, high))
}

fn as_constant(lanes: &Lanes) -> Option<i128> {
    if let LaneOp::Constant(constant) = lanes.op { Some(constant.into()) } else { None }
}

fn limits(lanes: &Lanes) -> (i128, i128) {
    let (min, max) = lanes.limits();
    (min.into(), max.into())
}
