//! `java.lang.Number`, and what its six boxes have in common.

use rowsplit_javalib::number::{
    compare_doubles, decode_integer, parse_double, parse_float, parse_integer, primitive_value,
};
use rowsplit_javalib::object::{hash_code, to_text};
use rowsplit_javalib::{Exception, Primitive, Result, Text, Throw, Value};

use super::{Boxed, Group, Number, builtins};

#[rustfmt::skip]
pub(super) static GROUPS: &[&Group] = &[
    &NUMBER, &BYTE, &SHORT, &INTEGER, &LONG, &FLOAT, &DOUBLE,
    &BYTE_RADIX, &SHORT_RADIX, &INTEGER_RADIX, &LONG_RADIX,
];

macro_rules! primitive_values {
    ($($(#[$($attribute:tt)*])* $name:ident $primitive:ident $rust:ident;)*) => {
        builtins! {
            static NUMBER: Number in Conversion;
            $(
                $(#[$($attribute)*])*
                #[intrinsic = Intrinsic::PrimitiveValue]
                Method $name(number: Number<'a>) -> $rust {
                    match primitive_value(number.0, Primitive::$primitive) {
                        Some(Value::$primitive(it)) => it,
                        _ => $rust::default(),
                    }
                }
            )*
        }
    };
}

primitive_values! {
    /// The number as a `byte`: the lowest 8 bits of `intValue()`.
    #[example = "Long.valueOf(257).byteValue() == 1"]
    byteValue Byte i8;
    /// The number as a `short`: the lowest 16 bits of `intValue()`.
    #[example = "Long.valueOf(65537).shortValue() == 1"]
    shortValue Short i16;
    /// The number as an `int`, without its fraction. A whole number that is too large wraps.
    #[example = "Double.valueOf(-2.9).intValue() == -2"]
    intValue Int i32;
    /// The number as a `long`, without its fraction.
    #[example = "Double.valueOf(2.9).longValue() == 2"]
    longValue Long i64;
    /// The nearest `float`.
    #[example = "Double.valueOf(0.1).floatValue() == 0.1f"]
    floatValue Float f32;
    /// The nearest `double`.
    #[example = "Long.valueOf(3).doubleValue() / 2 == 1.5"]
    doubleValue Double f64;
}

/// `$seven` is the number seven as a literal of the type.
macro_rules! boxes {
    ($($group:ident $class:ident $variant:ident $rust:ident $seven:literal,
       $(#[$($parse_doc:tt)*])* $parse_name:ident $parse:expr, $compare:expr;)*) => {$(
        builtins! {
            static $group: $class in Conversion;

            /// The same as `valueOf`.
            #[example = concat!("new ", stringify!($class), "(", $seven, ").equals(", $seven, ")")]
            #[intrinsic = Intrinsic::BoxValue]
            Constructor new(number: $rust) -> Boxed<$rust> { Boxed(number) }

            /// The same as `valueOf`.
            #[example = concat!("new ", stringify!($class), "(\"7\").equals(", $seven, ")")]
            #[cost = Cost::Medium]
            Constructor new(numeral: Option<Text<'a>>) -> Result<Boxed<$rust>> { $parse(numeral).map(Boxed) }

            /// The number as an object.
            #[example = concat!(stringify!($class), ".valueOf(", $seven, ").equals(", $seven, ")")]
            #[intrinsic = Intrinsic::BoxValue]
            Function valueOf(number: $rust) -> Boxed<$rust> { Boxed(number) }

            #[doc = concat!("Like `", stringify!($parse_name), "`, giving an object.")]
            #[example = concat!(stringify!($class), ".valueOf(\"7\").equals(", $seven, ")")]
            #[cost = Cost::Medium]
            Function valueOf(numeral: Option<Text<'a>>) -> Result<Boxed<$rust>> { $parse(numeral).map(Boxed) }

            $(#[$($parse_doc)*])*
            #[example = concat!(stringify!($class), ".", stringify!($parse_name), "(\"-007\") == -7")]
            #[cost = Cost::Medium]
            Function $parse_name(numeral: Option<Text<'a>>) -> Result<$rust> { $parse(numeral) }

            /// The number as text.
            #[example = concat!(stringify!($class), ".toString(", $seven, ").startsWith(\"7\")")]
            #[cost = Cost::Medium]
            Function toString[cx](number: $rust) -> Result<Text<'a>> { to_text(cx, Value::$variant(number)) }

            /// Negative, zero or positive as the number is below, equal to or above another.
            #[example = concat!(stringify!($class), ".valueOf(\"5\").compareTo(", $seven, ") < 0")]
            #[intrinsic = Intrinsic::CompareTo]
            Method compareTo(number: Boxed<$rust>, other: Boxed<$rust>) -> i32 {
                $compare(number.0.into(), other.0.into())
            }

            /// Like `compareTo`, on two primitives.
            #[example = concat!(stringify!($class), ".compare(", $seven, ", ", $seven, ") == 0")]
            #[intrinsic = Intrinsic::CompareTo]
            Function compare(left: $rust, right: $rust) -> i32 { $compare(left.into(), right.into()) }

            /// The hash code that the number has as an object.
            #[example = concat!(
                stringify!($class), ".hashCode(", $seven, ") == java.util.Objects.hashCode(", $seven, ")"
            )]
            Function hashCode(number: $rust) -> i32 { hash_code(Value::$variant(number)) }
        }
    )*};
}

boxes! {
    BYTE Byte Byte i8 "(byte) 7",
    /// Reads a sign and digits. Throws on anything else, also on spaces, and outside -128 to 127.
    parseByte whole, difference;
    SHORT Short Short i16 "(short) 7",
    /// Reads a sign and digits. Throws on anything else, also on spaces, and beyond 16 bits.
    parseShort whole, difference;
    INTEGER Integer Int i32 "7",
    /// Reads a sign and digits. Throws on anything else, also on spaces, and beyond 32 bits.
    parseInt whole, order;
    LONG Long Long i64 "7L",
    /// Reads a sign and digits. Throws on anything else, also on spaces, and beyond 64 bits.
    parseLong whole, order;
    FLOAT Float Float f32 "7f",
    /// Reads a number with a point and an exponent, `NaN` or `Infinity`. Spaces may surround it.
    parseFloat float, compare_doubles;
    DOUBLE Double Double f64 "7d",
    /// Reads a number with a point and an exponent, `NaN` or `Infinity`. Spaces may surround it.
    parseDouble double, compare_doubles;
}

macro_rules! radixes {
    ($($group:ident $class:ident $rust:ident $parse_name:ident $least:literal $most:literal;)*) => {$(
        builtins! {
            static $group: $class in Conversion;

            /// The lowest value of the type.
            #[example = concat!(stringify!($class), ".MIN_VALUE == ", $least)]
            Constant MIN_VALUE() -> $rust { $rust::MIN }

            /// The highest value of the type.
            #[example = concat!(stringify!($class), ".MAX_VALUE == ", $most)]
            Constant MAX_VALUE() -> $rust { $rust::MAX }

            /// Reads a sign and digits in a radix from 2 to 36.
            #[example = concat!(stringify!($class), ".", stringify!($parse_name), "(\"7f\", 16) == 127")]
            #[cost = Cost::Medium]
            Function $parse_name(numeral: Option<Text<'a>>, radix: i32) -> Result<$rust> {
                parse_integer(present(numeral)?, radix)
            }

            #[doc = concat!("Like `", stringify!($parse_name), "` with a radix, giving an object.")]
            #[example = concat!(stringify!($class), ".valueOf(\"101\", 2) == 5")]
            #[cost = Cost::Medium]
            Function valueOf(numeral: Option<Text<'a>>, radix: i32) -> Result<Boxed<$rust>> {
                parse_integer(present(numeral)?, radix).map(Boxed)
            }

            /// Reads hexadecimal after `0x` or `#`, octal after `0`, and otherwise decimal.
            #[example = concat!(stringify!($class), ".decode(\"0x1F\") == 31")]
            #[cost = Cost::Medium]
            Function decode(numeral: Text<'a>) -> Result<Boxed<$rust>> { decode_integer(numeral).map(Boxed) }
        }
    )*};
}

radixes! {
    BYTE_RADIX Byte i8 parseByte "-128" "127";
    SHORT_RADIX Short i16 parseShort "-32768" "32767";
    INTEGER_RADIX Integer i32 parseInt "-2147483648" "2147483647";
    LONG_RADIX Long i64 parseLong "-9223372036854775808L" "9223372036854775807L";
}

/// For whole numbers, null is a malformed number and no NullPointerException.
#[inline]
pub(super) fn present(numeral: Option<Text<'_>>) -> Result<Text<'_>> {
    numeral.ok_or_else(|| Exception::NumberFormat.with("the text is null"))
}

#[inline]
fn whole<T: TryFrom<i128>>(numeral: Option<Text<'_>>) -> Result<T> {
    parse_integer(present(numeral)?, 10)
}

#[inline]
fn float(numeral: Option<Text<'_>>) -> Result<f32> {
    parse_float(numeral.ok_or_else(Throw::null)?)
}

#[inline]
fn double(numeral: Option<Text<'_>>) -> Result<f64> {
    parse_double(numeral.ok_or_else(Throw::null)?)
}

fn difference(left: i32, right: i32) -> i32 {
    left - right
}

fn order(left: i64, right: i64) -> i32 {
    left.cmp(&right) as i32
}
