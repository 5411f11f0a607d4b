//! `java.lang.Math`. Logarithms and trigonometry are those of fdlibm, which Java is specified by.

pub use libm::{
    acos, asin, atan, atan2, cbrt, cos, cosh, exp, expm1, fma, hypot, log, log1p, log10, remainder,
    sin, sinh, tan, tanh,
};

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
        _ => libm::pow(base, exponent),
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
