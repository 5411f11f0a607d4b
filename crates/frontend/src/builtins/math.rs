//! `java.lang.Math`.

use std::f64::consts;

use rowsplit_javalib::Result;
use rowsplit_javalib::math::{self, ceil_divide, exact, floor_divide};

use super::{CallSite, Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&INT, &LONG, &FLOAT, &DOUBLE, &FUNCTIONS, &OTHERS];

/// `$seven` is the number seven as a literal of the type, which picks the overload in an example.
macro_rules! whole {
    ($($group:ident $rust:ident $class:literal $seven:literal;)*) => {$(
        builtins! {
            static $group: Math in Mathematical;

            /// The number without its sign. The lowest value of the type stays negative.
            #[example = concat!("Math.abs(-", $seven, ") == 7")]
            #[intrinsic = Intrinsic::Abs]
            Function abs(number: $rust) -> $rust { number.wrapping_abs() }

            /// The smaller of two numbers.
            #[example = concat!("Math.min(", $seven, ", 3) == 3")]
            #[intrinsic = Intrinsic::Min]
            Function min(left: $rust, right: $rust) -> $rust { left.min(right) }

            /// The larger of two numbers.
            #[example = concat!("Math.max(", $seven, ", 3) == 7")]
            #[intrinsic = Intrinsic::Max]
            Function max(left: $rust, right: $rust) -> $rust { left.max(right) }

            /// The number, or the nearer bound if it lies outside them.
            #[example = concat!("Math.clamp(9, 0, ", $seven, ") == 7")]
            Function clamp(number: i64, least: $rust, most: $rust) -> Result<$rust> {
                math::check_bounds(least, most).map(|()| number.clamp(least.into(), most.into()) as $rust)
            }

            /// The quotient, rounded down.
            #[example = concat!("Math.floorDiv(-", $seven, ", 2) == -4")]
            Function floorDiv(left: $rust, right: $rust) -> Result<$rust> {
                Ok(floor_divide(left.into(), right.into())?.0 as $rust)
            }

            /// The remainder, with the sign of the divisor.
            #[example = concat!("Math.floorMod(-1, ", $seven, ") == 6")]
            Function floorMod(left: $rust, right: $rust) -> Result<$rust> {
                Ok(floor_divide(left.into(), right.into())?.1 as $rust)
            }

            /// The quotient, rounded up.
            #[example = concat!("Math.ceilDiv(", $seven, ", 2) == 4")]
            Function ceilDiv(left: $rust, right: $rust) -> Result<$rust> {
                Ok(ceil_divide(left.into(), right.into())?.0 as $rust)
            }

            /// The sum. Throws if it overflows.
            #[example = concat!("Math.addExact(", $seven, ", 1) == 8")]
            Function addExact(left: $rust, right: $rust) -> Result<$rust> { exact(left.checked_add(right)) }

            /// The difference. Throws if it overflows.
            #[example = concat!("Math.subtractExact(", $seven, ", 1) == 6")]
            Function subtractExact(left: $rust, right: $rust) -> Result<$rust> { exact(left.checked_sub(right)) }

            /// The product. Throws if it overflows.
            #[example = concat!("Math.multiplyExact(", $seven, ", 2) == 14")]
            Function multiplyExact(left: $rust, right: $rust) -> Result<$rust> { exact(left.checked_mul(right)) }

            /// One more. Throws if that overflows.
            #[example = concat!("Math.incrementExact(", $seven, ") == 8")]
            Function incrementExact(number: $rust) -> Result<$rust> { exact(number.checked_add(1)) }

            /// One less. Throws if that overflows.
            #[example = concat!("Math.decrementExact(", $seven, ") == 6")]
            Function decrementExact(number: $rust) -> Result<$rust> { exact(number.checked_sub(1)) }

            #[doc = concat!("The number with the other sign. Throws on `", $class, ".MIN_VALUE`.")]
            #[example = concat!("Math.negateExact(", $seven, ") == -7")]
            Function negateExact(number: $rust) -> Result<$rust> { exact(number.checked_neg()) }

            #[doc = concat!("The number without its sign. Throws on `", $class, ".MIN_VALUE`.")]
            #[example = concat!("Math.absExact(-", $seven, ") == 7")]
            Function absExact(number: $rust) -> Result<$rust> { exact(number.checked_abs()) }
        }
    )*};
}

whole! {
    INT i32 "Integer" "7";
    LONG i64 "Long" "7L";
}

/// `$half` is 2.5 as a literal of the type.
macro_rules! real {
    ($($group:ident $rust:ident $rounded:ident $half:literal;)*) => {$(
        builtins! {
            static $group: Math in Mathematical;

            /// The number without its sign.
            #[example = concat!("Math.abs(-", $half, ") == 2.5")]
            #[intrinsic = Intrinsic::Abs]
            Function abs(number: $rust) -> $rust { number.abs() }

            /// The smaller of two numbers, or NaN if either is.
            #[example = concat!("Math.min(", $half, ", 3) == 2.5")]
            #[intrinsic = Intrinsic::Min]
            Function min(left: $rust, right: $rust) -> $rust { math::min(left.into(), right.into()) as $rust }

            /// The larger of two numbers, or NaN if either is.
            #[example = concat!("Math.max(", $half, ", 3) == 3")]
            #[intrinsic = Intrinsic::Max]
            Function max(left: $rust, right: $rust) -> $rust { math::max(left.into(), right.into()) as $rust }

            /// The number, or the nearer bound if it lies outside them.
            #[example = concat!("Math.clamp(", $half, ", 0, 1) == 1")]
            Function clamp(number: $rust, least: $rust, most: $rust) -> Result<$rust> {
                Ok(math::clamp(number.into(), least.into(), most.into())? as $rust)
            }

            /// The nearest whole number. A half goes up, and NaN gives zero.
            #[example = concat!("Math.round(-", $half, ") == -2")]
            Function round(number: $rust) -> $rounded { math::round(number.into()) as $rounded }

            /// -1, 0 or 1, by the number's sign.
            #[example = concat!("Math.signum(", $half, ") == 1")]
            Function signum(number: $rust) -> $rust { math::signum(number.into()) as $rust }

            /// The first number with the sign of the second.
            #[example = concat!("Math.copySign(", $half, ", -1) == -2.5")]
            Function copySign(number: $rust, sign: $rust) -> $rust {
                // Which sign a NaN has depends on the processor.
                if sign.is_nan() { number.abs() } else { number.copysign(sign) }
            }

            /// The next value of the type above the number.
            #[example = concat!("Math.nextUp(", $half, ") > 2.5")]
            Function nextUp(number: $rust) -> $rust { number.next_up() }

            /// The next value of the type below the number.
            #[example = concat!("Math.nextDown(", $half, ") < 2.5")]
            Function nextDown(number: $rust) -> $rust { number.next_down() }

            /// The distance to the next value of the type that is further from zero.
            #[example = concat!("Math.ulp(", $half, ") < 0.000001")]
            Function ulp(number: $rust) -> $rust {
                match number.abs() {
                    $rust::INFINITY => $rust::INFINITY,
                    $rust::MAX => $rust::MAX - $rust::MAX.next_down(),
                    size => size.next_up() - size,
                }
            }

            /// `left * right + addend`, rounded once.
            #[example = concat!("Math.fma(", $half, ", 2, 1) == 6")]
            Function fma(left: $rust, right: $rust, addend: $rust) -> $rust { left.mul_add(right, addend) }
        }
    )*};
}

real! {
    FLOAT f32 i32 "2.5f";
    DOUBLE f64 i64 "2.5";
}

macro_rules! functions {
    ($($(#[$($doc:tt)*])* $name:ident($($parameter:ident),*) $example:literal;)*) => {
        builtins! {
            static FUNCTIONS: Math in Mathematical;
            $(
                $(#[$($doc)*])*
                #[example = concat!("Math.", stringify!($name), $example)]
                #[cost = Cost::Medium]
                Function $name($($parameter: f64),*) -> f64 { math::$name($($parameter),*) }
            )*
        }
    };
}

functions! {
    /// The base raised to a power.
    pow(base, exponent) "(2, 10) == 1024";
    /// The cube root.
    cbrt(number) "(27) == 3";
    /// The length of the diagonal of a rectangle.
    hypot(left, right) "(3, 4) == 5";
    /// e raised to a power.
    exp(number) "(0) == 1";
    /// `exp(number) - 1`, accurate near zero.
    expm1(number) "(0) == 0";
    /// The natural logarithm.
    log(number) "(1) == 0";
    /// The logarithm to base ten.
    log10(number) "(1000) == 3";
    /// `log(1 + number)`, accurate near zero.
    log1p(number) "(0) == 0";
    /// The sine of an angle in radians.
    sin(angle) "(Math.PI / 2) == 1";
    /// The cosine of an angle in radians.
    cos(angle) "(Math.PI) == -1";
    /// The tangent of an angle in radians.
    tan(angle) "(0) == 0";
    /// The angle with this sine, in radians.
    asin(number) "(1) == Math.PI / 2";
    /// The angle with this cosine, in radians.
    acos(number) "(-1) == Math.PI";
    /// The angle with this tangent, in radians.
    atan(number) "(1) == Math.PI / 4";
    /// The angle from the x axis to a point, in radians.
    atan2(y, x) "(1, 0) == Math.PI / 2";
    /// The hyperbolic sine.
    sinh(number) "(0) == 0";
    /// The hyperbolic cosine.
    cosh(number) "(0) == 1";
    /// The hyperbolic tangent.
    tanh(number) "(0) == 0";
}

builtins! {
    static OTHERS: Math in Mathematical;

    /// Half a turn, in radians.
    #[example = "Math.round(Math.PI * 100) == 314"]
    Constant PI() -> f64 { consts::PI }

    /// A whole turn, in radians.
    #[example = "Math.TAU == 2 * Math.PI"]
    Constant TAU() -> f64 { consts::TAU }

    /// The base of the natural logarithm.
    #[example = "Math.log(Math.E) == 1"]
    Constant E() -> f64 { consts::E }

    /// The square root, or NaN for a negative number.
    #[example = "Math.sqrt(9) == 3"]
    #[intrinsic = Intrinsic::Sqrt]
    Function sqrt(number: f64) -> f64 { number.sqrt() }

    /// The number rounded down.
    #[example = "Math.floor(-2.5) == -3"]
    #[intrinsic = Intrinsic::Floor]
    Function floor(number: f64) -> f64 { number.floor() }

    /// The number rounded up.
    #[example = "Math.ceil(2.1) == 3"]
    #[intrinsic = Intrinsic::Ceil]
    Function ceil(number: f64) -> f64 { number.ceil() }

    /// The nearest whole number. A half goes to the even one.
    #[example = "Math.rint(2.5) == 2"]
    #[intrinsic = Intrinsic::Rint]
    Function rint(number: f64) -> f64 { number.round_ties_even() }

    /// What is left after the nearest multiple of the divisor.
    #[example = "Math.IEEEremainder(8, 3) == -1"]
    #[cost = Cost::Medium]
    Function IEEEremainder(left: f64, right: f64) -> f64 { math::remainder(left, right) }

    /// An angle in degrees, as radians.
    #[example = "Math.toRadians(180) == Math.PI"]
    Function toRadians(angle: f64) -> f64 { angle * (consts::PI / 180.0) }

    /// An angle in radians, as degrees.
    #[example = "Math.toDegrees(Math.PI) == 180"]
    Function toDegrees(angle: f64) -> f64 { angle * (180.0 / consts::PI) }

    /// The remainder, with the sign of the divisor.
    #[example = "Math.floorMod(-1L, 7) == 6"]
    Function floorMod(left: i64, right: i32) -> Result<i32> { Ok(floor_divide(left, right.into())?.1 as i32) }

    /// The number as an `int`. Throws if it does not fit.
    #[example = "Math.toIntExact(7L) == 7"]
    Function toIntExact(number: i64) -> Result<i32> { exact(number.try_into().ok()) }

    /// A number from 0 up to 1, which follows from the seed and the row's number.
    #[example = "Math.random() < 1"]
    #[varies = Varies::ByRow]
    Function random[cx](site: CallSite) -> f64 { math::random(cx, site.0) }
}
