//! The boxed numbers: to and from text, and their order.

mod parse;
mod print;

pub use parse::{
    decode_integer, parse_double, parse_float, parse_integer, parse_long, parse_unsigned,
};
pub use print::{Digits, in_radix, write_double, write_float};

use crate::{Decimal, Primitive, Value};

/// `Number.longValue()` and its like. `None` if this is no number.
#[inline]
pub fn primitive_value(number: Value<'_>, to: Primitive) -> Option<Value<'static>> {
    number.convert(to).or_else(|| Decimal::held_by(number)?.to_primitive(to))
}

/// `Double.compare`: -0.0 is below 0.0, and NaN is above everything and equal to itself.
#[inline]
pub fn compare_doubles(left: f64, right: f64) -> i32 {
    match left.partial_cmp(&right) {
        Some(order) if order.is_ne() => order as i32,
        _ => double_bits(left).cmp(&double_bits(right)) as i32,
    }
}

/// `Double.doubleToLongBits`, under which every NaN is the same.
#[inline]
pub fn double_bits(number: f64) -> i64 {
    if number.is_nan() { 0x7FF8 << 48 } else { number.to_bits().cast_signed() }
}

/// `Float.floatToIntBits`.
#[inline]
pub fn float_bits(number: f32) -> i32 {
    if number.is_nan() { 0x7FC0 << 16 } else { number.to_bits().cast_signed() }
}

/// `Long.hashCode`.
#[inline]
pub fn hash_long(number: i64) -> i32 {
    (number ^ (number >> 32)) as i32
}
