//! What Java's operators on objects lower to.

use rowsplit_javalib::{Exception, Items, Result, Throw, Type, Value, object};

use super::convert::unexpected;
use super::{Array, Builtin, Number, internal};

internal! {
    /// `bytes.length`.
    pub static BYTES_LENGTH = fn(bytes: &'a [u8]) -> i32 { bytes.len() as i32 }

    /// `bytes[index]`.
    pub static BYTES_MEMBER = fn(bytes: &'a [u8], index: i32) -> Result<i8> {
        let member = usize::try_from(index).ok().and_then(|index| bytes.get(index));
        member.map(|it| it.cast_signed()).ok_or_else(|| out_of_bounds(index, bytes.len()))
    }

    /// `array.length`, for any other array.
    pub static ARRAY_LENGTH = fn(array: AnyArray<'a>) -> i32 { array.0.len() as i32 }

    /// `array[index]` as an object, for any other array.
    pub static ARRAY_MEMBER = fn(array: AnyArray<'a>, index: i32) -> Result<Value<'a>> {
        let member = usize::try_from(index).ok().and_then(|index| array.0.get(index));
        member.ok_or_else(|| out_of_bounds(index, array.0.len()))
    }

    /// A number from cells, where a `long` is needed.
    pub static EXACT_LONG = fn(number: Number<'a>) -> Result<i64> { exact(number) }

    /// A number from cells, where an `int` is needed.
    pub static EXACT_INT = fn(number: Number<'a>) -> Result<i32> { exact(number) }

    /// A number from cells in the class of `example` if that keeps its value, else as it is. That
    /// lets `equals` and `contains`, which tell a Long from a Double, compare it by value.
    pub static NUMBER_LIKE = fn(number: Value<'a>, example: Value<'a>) -> Value<'a> {
        let converted = example.runtime_type().unboxed().and_then(|to| number.convert(to));
        converted.filter(|it| object::same_value(*it, number)).unwrap_or(number)
    }

    /// The member that has the value of a number from cells, and else the number.
    pub static NUMBER_AMONG = #[cost = Cost::Medium]
    fn(number: Value<'a>, members: Array<'a, Value<'a>>) -> Value<'a> {
        members.0.iter().find(|it| object::same_value(*it, number)).unwrap_or(number)
    }

    static MIXED_ABS = fn(number: Number<'a>) -> Number<'a> {
        Number(match number.0.as_integer() {
            Some(whole) => Value::Long(whole.wrapping_abs()),
            None => Value::Double(real(number).abs()),
        })
    }

    static MIXED_ROUND = fn(number: Number<'a>) -> i64 {
        number.0.as_integer().unwrap_or_else(|| {
            let floor = real(number).floor();
            if real(number) - floor >= 0.5 { (floor + 1.0) as i64 } else { floor as i64 }
        })
    }

    static MIXED_MIN = fn(left: Number<'a>, right: Number<'a>) -> Number<'a> {
        if is_below(right, left) || real(right).is_nan() { right } else { left }
    }

    static MIXED_MAX = fn(left: Number<'a>, right: Number<'a>) -> Number<'a> {
        if is_below(left, right) || real(right).is_nan() { right } else { left }
    }
}

/// What stands for a function of `Math` on numbers from cells, where a `double` would round them.
pub fn mixed_math(name: &str) -> Option<&'static Builtin> {
    match name {
        "abs" => Some(&MIXED_ABS),
        "round" => Some(&MIXED_ROUND),
        "min" => Some(&MIXED_MIN),
        "max" => Some(&MIXED_MAX),
        _ => None,
    }
}

/// An array of objects, or of any primitive but `byte`.
struct AnyArray<'a>(&'a Items<'a>);

impl<'a> super::Argument<'a> for AnyArray<'a> {
    const TYPE: Type = Type::OBJECT;

    #[inline(always)]
    fn from_value(_: &'a rowsplit_javalib::Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::Array(_, items) => Ok(AnyArray(items)),
            other => Err(unexpected(other)),
        }
    }
}

#[cold]
fn out_of_bounds(index: i32, length: usize) -> Throw {
    Exception::ArrayIndexOutOfBounds
        .with(format!("Index {index} out of bounds for length {length}"))
}

fn real(number: Number<'_>) -> f64 {
    match number.0.convert(rowsplit_javalib::Primitive::Double) {
        Some(Value::Double(real)) => real,
        _ => f64::NAN,
    }
}

fn is_below(left: Number<'_>, right: Number<'_>) -> bool {
    match (left.0.as_integer(), right.0.as_integer()) {
        (Some(left), Some(right)) => left < right,
        _ => real(left) < real(right),
    }
}

fn exact<T: TryFrom<i128>>(number: Number<'_>) -> Result<T> {
    let real = real(number);
    let whole =
        number.0.as_integer().map(i128::from).or((real.fract() == 0.0).then_some(real as i128));
    whole.and_then(|it| it.try_into().ok()).ok_or_else(|| {
        let bits = 8 * size_of::<T>();
        Exception::Conversion.with(format!("{real} is not a whole number of at most {bits} bits"))
    })
}
