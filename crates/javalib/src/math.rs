//! `java.lang.Math`. A JVM has code of its own for some functions, and fdlibm's for the rest.
//! The platform's library is closest to the first, and `libm` is fdlibm but for what is mended here.

pub use libm::{acos, asin, atan, cbrt, expm1, fma, hypot, log1p, log10, remainder};

use std::f64::consts::{FRAC_PI_2, LN_2};

use crate::{Context, Exception, Result, Throw};

/// NaN wins, and -0.0 is below 0.0.
#[inline]
pub fn min(left: f64, right: f64) -> f64 {
    if left.is_nan() || left < right || (left == right && left.is_sign_negative()) {
        left
    } else {
        right
    }
}

#[inline]
pub fn max(left: f64, right: f64) -> f64 {
    -min(-left, -right)
}

/// To the nearest whole number, and up from a half.
#[inline]
pub fn round(number: f64) -> f64 {
    let below = number.floor();
    if number - below >= 0.5 { below + 1.0 } else { below }
}

#[inline]
pub fn signum(number: f64) -> f64 {
    if number == 0.0 { number } else { number.signum() }
}

#[inline]
pub fn pow(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        _ if base.abs() == 1.0 && !exponent.is_finite() => f64::NAN,
        _ => base.powf(exponent),
    }
}

macro_rules! of_the_platform {
    ($($name:ident $method:ident),*) => {$(
        #[inline]
        pub fn $name(number: f64) -> f64 {
            number.$method()
        }
    )*};
}

of_the_platform!(sin sin, cos cos, tan tan, exp exp, log ln);

pub fn atan2(y: f64, x: f64) -> f64 {
    let exponent = |number: f64| (number.abs().to_bits() >> 32) as i32;
    match y.is_finite() && x < 0.0 && (exponent(y) - exponent(x)) >> 20 > 60 {
        true => FRAC_PI_2.next_up().copysign(y),
        false => libm::atan2(y, x),
    }
}

pub fn sinh(number: f64) -> f64 {
    let grown = expm1(number.abs());
    match number.abs() {
        ..1.0 => 0.5 * (2.0 * grown - grown * grown / (grown + 1.0)),
        ..22.0 => 0.5 * (grown + grown / (grown + 1.0)),
        large => half_of_exp(large),
    }
    .copysign(number)
}

pub fn cosh(number: f64) -> f64 {
    match number.abs() {
        small if small < LN_2 / 2.0 => 1.0 + expm1(small).powi(2) / (2.0 * (1.0 + expm1(small))),
        middling @ ..22.0 => 0.5 * libm::exp(middling) + 0.5 / libm::exp(middling),
        large => half_of_exp(large),
    }
}

pub fn tanh(number: f64) -> f64 {
    match number.abs() {
        small @ ..1.0 => -expm1(-2.0 * small) / (expm1(-2.0 * small) + 2.0),
        large => 1.0 - 2.0 / (expm1(2.0 * large) + 2.0),
    }
    .copysign(number)
}

/// Also where the whole would overflow.
fn half_of_exp(number: f64) -> f64 {
    match libm::exp(number) {
        f64::INFINITY => 0.5 * libm::exp(0.5 * number) * libm::exp(0.5 * number),
        whole => 0.5 * whole,
    }
}

/// The quotient rounded down, and the remainder that goes with it.
#[inline]
pub fn floor_divide(dividend: i64, divisor: i64) -> Result<(i64, i64)> {
    let (quotient, remainder) = divide(dividend, divisor)?;
    let rounded_up = remainder != 0 && (remainder ^ divisor) < 0;
    Ok(if rounded_up { (quotient - 1, remainder + divisor) } else { (quotient, remainder) })
}

/// The quotient rounded up, and the remainder that goes with it.
#[inline]
pub fn ceil_divide(dividend: i64, divisor: i64) -> Result<(i64, i64)> {
    let (quotient, remainder) = divide(dividend, divisor)?;
    let rounded_down = remainder != 0 && (remainder ^ divisor) >= 0;
    Ok(if rounded_down { (quotient + 1, remainder - divisor) } else { (quotient, remainder) })
}

/// The result of a checked operation, for the methods whose names end in `Exact`.
#[inline]
pub fn exact<T>(result: Option<T>) -> Result<T> {
    result.ok_or_else(|| Exception::Arithmetic.with("integer overflow"))
}

pub fn check_bounds<T: PartialOrd>(least: T, most: T) -> Result<()> {
    if least <= most { Ok(()) } else { Err(disordered_bounds()) }
}

pub fn clamp(number: f64, least: f64, most: f64) -> Result<f64> {
    if least.is_nan() || most.is_nan() || least.total_cmp(&most).is_gt() {
        return Err(disordered_bounds());
    }
    Ok(min(most, max(number, least)))
}

/// From 0 up to 1. It follows from the seed, the row and the call's place, and from nothing else.
#[inline]
pub fn random(cx: &Context, call_site: i64) -> f64 {
    let stream = mix(mix(cx.environment.seed) ^ call_site.cast_unsigned());
    (mix(stream ^ mix(cx.row.get())) >> 11) as f64 / (1_u64 << 53) as f64
}

/// One step of SplitMix64.
#[inline]
fn mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[inline]
fn divide(dividend: i64, divisor: i64) -> Result<(i64, i64)> {
    if divisor == 0 {
        return Err(Exception::Arithmetic.with("/ by zero"));
    }
    Ok((dividend.wrapping_div(divisor), dividend.wrapping_rem(divisor)))
}

#[cold]
fn disordered_bounds() -> Throw {
    Exception::IllegalArgument.with("the lower bound is not at or below the upper one")
}
