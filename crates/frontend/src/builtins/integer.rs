//! What only `Integer` and `Long` have: bits, radixes and unsigned values.

use rowsplit_javalib::number::{in_radix, parse_unsigned};
use rowsplit_javalib::{Result, Text};

use super::number::present;
use super::{Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&INTEGER, &LONG, &BYTE];

macro_rules! integers {
    ($($group:ident $class:ident $rust:ident $unsigned:ident $parse_unsigned:ident;)*) => {$(
        builtins! {
            static $group: $class in Mathematical;

            /// The number of bits in the type.
            #[example = concat!(stringify!($class), ".SIZE == ", stringify!($class), ".bitCount(-1)")]
            Constant SIZE() -> i32 { $rust::BITS as i32 }

            /// -1, 0 or 1, by the number's sign.
            #[example = concat!(stringify!($class), ".signum(-5) == -1")]
            #[intrinsic = Intrinsic::Rising]
            Function signum(number: $rust) -> i32 { number.signum() as i32 }

            /// The smaller of two numbers.
            #[example = concat!(stringify!($class), ".min(2, 3) == 2")]
            #[intrinsic = Intrinsic::Min]
            Function min(left: $rust, right: $rust) -> $rust { left.min(right) }

            /// The larger of two numbers.
            #[example = concat!(stringify!($class), ".max(2, 3) == 3")]
            #[intrinsic = Intrinsic::Max]
            Function max(left: $rust, right: $rust) -> $rust { left.max(right) }

            /// The same as `+`.
            #[example = concat!(stringify!($class), ".sum(2, 3) == 5")]
            Function sum(left: $rust, right: $rust) -> $rust { left.wrapping_add(right) }

            /// How many bits are set.
            #[example = concat!(stringify!($class), ".bitCount(7) == 3")]
            Function bitCount(number: $rust) -> i32 { number.count_ones() as i32 }

            /// How many zero bits come before the highest one.
            #[example = concat!(stringify!($class), ".numberOfLeadingZeros(-1) == 0")]
            Function numberOfLeadingZeros(number: $rust) -> i32 { number.leading_zeros() as i32 }

            /// How many zero bits come after the lowest one.
            #[example = concat!(stringify!($class), ".numberOfTrailingZeros(8) == 3")]
            Function numberOfTrailingZeros(number: $rust) -> i32 { number.trailing_zeros() as i32 }

            /// Only the highest bit that is set.
            #[example = concat!(stringify!($class), ".highestOneBit(12) == 8")]
            Function highestOneBit(number: $rust) -> $rust {
                number.cast_unsigned().checked_ilog2().map_or(0, |bit| 1 << bit)
            }

            /// Only the lowest bit that is set.
            #[example = concat!(stringify!($class), ".lowestOneBit(12) == 4")]
            Function lowestOneBit(number: $rust) -> $rust { number & number.wrapping_neg() }

            /// The bits moved up, with those that fall out coming back in below.
            #[example = concat!(stringify!($class), ".rotateLeft(3, 1) == 6")]
            Function rotateLeft(number: $rust, count: i32) -> $rust { number.rotate_left(count.cast_unsigned()) }

            /// The bits moved down, with those that fall out coming back in above.
            #[example = concat!(stringify!($class), ".rotateRight(1, 1) < 0")]
            Function rotateRight(number: $rust, count: i32) -> $rust { number.rotate_right(count.cast_unsigned()) }

            /// The bits in reverse order.
            #[example = concat!(stringify!($class), ".reverse(1) == ", stringify!($class), ".MIN_VALUE")]
            Function reverse(number: $rust) -> $rust { number.reverse_bits() }

            /// The bytes in reverse order.
            #[example = concat!(stringify!($class), ".reverseBytes(128) == ", stringify!($class), ".MIN_VALUE")]
            Function reverseBytes(number: $rust) -> $rust { number.swap_bytes() }

            /// -1, 0 or 1, comparing the bits as numbers without a sign.
            #[example = concat!(stringify!($class), ".compareUnsigned(-1, 1) > 0")]
            Function compareUnsigned(left: $rust, right: $rust) -> i32 {
                left.cast_unsigned().cmp(&right.cast_unsigned()) as i32
            }

            /// Reads a number that may use the sign bit as its highest.
            #[example = concat!(stringify!($class), ".", stringify!($parse_unsigned), "(\"7\") == 7")]
            #[cost = Cost::Medium]
            Function $parse_unsigned(numeral: Option<Text<'a>>) -> Result<$rust> {
                parse_unsigned(present(numeral)?, 10).map($unsigned::cast_signed)
            }

            /// The same, in a radix from 2 to 36.
            #[example = concat!(stringify!($class), ".", stringify!($parse_unsigned), "(\"ff\", 16) == 255")]
            #[cost = Cost::Medium]
            Function $parse_unsigned(numeral: Option<Text<'a>>, radix: i32) -> Result<$rust> {
                parse_unsigned(present(numeral)?, radix).map($unsigned::cast_signed)
            }

            /// The sign and digits in a radix from 2 to 36.
            #[example = concat!(stringify!($class), ".toString(-255, 16).equals(\"-ff\")")]
            #[cost = Cost::High]
            Function toString[cx](number: $rust, radix: i32) -> Text<'a> { in_radix(cx, number.into(), radix) }

            /// The bits as a decimal number without a sign.
            #[example = concat!(stringify!($class), ".toUnsignedString(-1).endsWith(\"5\")")]
            #[cost = Cost::High]
            Function toUnsignedString[cx](number: $rust) -> Text<'a> { in_radix(cx, number.cast_unsigned().into(), 10) }

            /// The bits in hexadecimal, without zeros in front.
            #[example = concat!(stringify!($class), ".toHexString(255).equals(\"ff\")")]
            #[cost = Cost::High]
            Function toHexString[cx](number: $rust) -> Text<'a> { in_radix(cx, number.cast_unsigned().into(), 16) }

            /// The bits in octal, without zeros in front.
            #[example = concat!(stringify!($class), ".toOctalString(8).equals(\"10\")")]
            #[cost = Cost::High]
            Function toOctalString[cx](number: $rust) -> Text<'a> { in_radix(cx, number.cast_unsigned().into(), 8) }

            /// The bits, without zeros in front.
            #[example = concat!(stringify!($class), ".toBinaryString(5).equals(\"101\")")]
            #[cost = Cost::High]
            Function toBinaryString[cx](number: $rust) -> Text<'a> { in_radix(cx, number.cast_unsigned().into(), 2) }
        }
    )*};
}

integers! {
    INTEGER Integer i32 u32 parseUnsignedInt;
    LONG Long i64 u64 parseUnsignedLong;
}

builtins! {
    static BYTE: Byte in Conversion;

    /// The byte as a number from 0 to 255.
    #[example = "Byte.toUnsignedInt((byte) -1) == 255"]
    Function toUnsignedInt(number: i8) -> i32 { number.cast_unsigned().into() }
}
