//! What only `Float` and `Double` have: NaN, the infinities, and their bits.

use rowsplit_javalib::math;
use rowsplit_javalib::number::{double_bits, float_bits};

use super::{Boxed, Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&FLOAT, &DOUBLE, &FLOAT_FROM_DOUBLE];

macro_rules! floating {
    ($($group:ident $class:ident $rust:ident $bits:ident $to_bits_name:ident $to_bits:ident $from_bits_name:ident;)*) => {$(
        builtins! {
            static $group: $class in Mathematical;

            /// The largest finite value.
            #[example = concat!(stringify!($class), ".isInfinite(", stringify!($class), ".MAX_VALUE * 2)")]
            Constant MAX_VALUE() -> $rust { $rust::MAX }

            /// The smallest value above zero.
            #[example = concat!(stringify!($class), ".MIN_VALUE > 0")]
            Constant MIN_VALUE() -> $rust { $rust::from_bits(1) }

            /// The smallest value above zero that has full precision.
            #[example = concat!(stringify!($class), ".MIN_NORMAL > ", stringify!($class), ".MIN_VALUE")]
            Constant MIN_NORMAL() -> $rust { $rust::MIN_POSITIVE }

            /// Above every number.
            #[example = concat!(stringify!($class), ".POSITIVE_INFINITY == 1 / 0.0")]
            Constant POSITIVE_INFINITY() -> $rust { $rust::INFINITY }

            /// Below every number.
            #[example = concat!(stringify!($class), ".NEGATIVE_INFINITY == -1 / 0.0")]
            Constant NEGATIVE_INFINITY() -> $rust { $rust::NEG_INFINITY }

            /// Not a number. Only `!=` is true of it, so test with `isNaN`.
            #[example = concat!(stringify!($class), ".NaN != ", stringify!($class), ".NaN")]
            Constant NaN() -> $rust { $rust::NAN }

            /// Whether it is NaN.
            #[example = concat!(stringify!($class), ".isNaN(0 / 0f)")]
            #[intrinsic = Intrinsic::IsNaN]
            Function isNaN(number: $rust) -> bool { number.is_nan() }

            /// Whether it is NaN.
            #[example = concat!(stringify!($class), ".valueOf(\"NaN\").isNaN()")]
            #[intrinsic = Intrinsic::IsNaN]
            Method isNaN(number: Boxed<$rust>) -> bool { number.0.is_nan() }

            /// Whether it is either infinity.
            #[example = concat!(stringify!($class), ".isInfinite(1 / 0f)")]
            Function isInfinite(number: $rust) -> bool { number.is_infinite() }

            /// Whether it is either infinity.
            #[example = concat!(stringify!($class), ".valueOf(\"-Infinity\").isInfinite()")]
            Method isInfinite(number: Boxed<$rust>) -> bool { number.0.is_infinite() }

            /// Whether it is neither infinite nor NaN.
            #[example = concat!(stringify!($class), ".isFinite(1)")]
            Function isFinite(number: $rust) -> bool { number.is_finite() }

            /// The same as `Math.min`.
            #[example = concat!(stringify!($class), ".min(2, 3) == 2")]
            #[intrinsic = Intrinsic::Min]
            Function min(left: $rust, right: $rust) -> $rust { math::min(left.into(), right.into()) as $rust }

            /// The same as `Math.max`.
            #[example = concat!(stringify!($class), ".max(2, 3) == 3")]
            #[intrinsic = Intrinsic::Max]
            Function max(left: $rust, right: $rust) -> $rust { math::max(left.into(), right.into()) as $rust }

            /// The same as `+`.
            #[example = concat!(stringify!($class), ".sum(2, 3) == 5")]
            Function sum(left: $rust, right: $rust) -> $rust { left + right }

            /// The IEEE 754 bits, which are the same for every NaN.
            #[example = concat!(stringify!($class), ".", stringify!($to_bits_name), "(-0f) < 0")]
            Function $to_bits_name(number: $rust) -> $bits { $to_bits(number) }

            /// The number with these IEEE 754 bits.
            #[example = concat!(
                stringify!($class), ".", stringify!($from_bits_name), "(1) == ", stringify!($class), ".MIN_VALUE"
            )]
            Function $from_bits_name(bits: $bits) -> $rust { $rust::from_bits(bits.cast_unsigned()) }
        }
    )*};
}

floating! {
    FLOAT Float f32 i32 floatToIntBits float_bits intBitsToFloat;
    DOUBLE Double f64 i64 doubleToLongBits double_bits longBitsToDouble;
}

builtins! {
    static FLOAT_FROM_DOUBLE: Float in Conversion;

    /// The nearest `float`, as an object.
    #[example = "new Float(0.1).equals(0.1f)"]
    Constructor new(number: f64) -> Boxed<f32> { Boxed(number as f32) }
}
