//! A decimal while it is computed, and the limit on its digits.

use std::cmp::Ordering;

use super::Decimal;
use super::whole::{Step, Stop, Whole};
use crate::{Context, Exception, Result, Throw};

/// Evaluates the body with each named [`Decimal`] as an [`Exact`] on `i128`, and if that
/// overflows, again on `BigInt`.
macro_rules! widening {
    (|$($name:ident),+| $body:expr) => {
        $crate::decimal::exact::first_that_fits(
            || {
                $(let $name = $crate::decimal::exact::Exact::<i128>::of($name)?;)+
                $body
            },
            || {
                $(let $name =
                    $crate::decimal::exact::Exact::<::bigdecimal::num_bigint::BigInt>::of($name)?;)+
                $body
            },
        )
    };
}

pub(super) use widening;

#[inline]
pub(super) fn first_that_fits<T>(
    narrow: impl FnOnce() -> Step<T>,
    wide: impl FnOnce() -> Step<T>,
) -> Result<T> {
    #[cold]
    #[inline(never)]
    fn rarely<T>(wide: impl FnOnce() -> Step<T>) -> Step<T> {
        wide()
    }
    let result = match narrow() {
        Err(Stop::Overflow) => rarely(wide),
        result => result,
    };
    result.map_err(|stop| match stop {
        Stop::Throw(throw) => throw,
        Stop::Overflow => arithmetic("Overflow"),
    })
}

#[derive(Clone)]
pub(super) struct Exact<W> {
    pub unscaled: W,
    pub scale: i64,
}

impl<W: Whole> Exact<W> {
    #[inline]
    pub fn of(decimal: Decimal<'_>) -> Step<Self> {
        Ok(Self { unscaled: W::unscaled(decimal)?, scale: decimal.scale().into() })
    }

    #[inline]
    pub fn new(unscaled: i64, scale: i64) -> Self {
        Self { unscaled: unscaled.into(), scale }
    }

    #[inline]
    pub fn finish(self, cx: &Context) -> Step<Decimal<'_>> {
        if self.unscaled.digits_at_most() > digit_limit(cx) {
            check_digits(cx, self.unscaled.digits())?;
        }
        let scale = match i32::try_from(self.scale) {
            Ok(scale) => scale,
            _ if self.unscaled.is_zero() => {
                if self.scale < 0 {
                    i32::MIN
                } else {
                    i32::MAX
                }
            }
            _ => {
                return Err(
                    arithmetic(if self.scale < 0 { "Overflow" } else { "Underflow" }).into()
                );
            }
        };
        Ok(self.unscaled.into_decimal(cx, scale))
    }

    /// The place of the first digit, counted from the point.
    #[inline]
    pub fn order_of_magnitude(&self) -> i64 {
        self.unscaled.digits() - self.scale
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Step<Ordering> {
        let (sign, other_sign) = (self.unscaled.sign_order(), other.unscaled.sign_order());
        if sign != other_sign || sign.is_eq() {
            return Ok(sign.cmp(&other_sign));
        }
        let order = self.order_of_magnitude().cmp(&other.order_of_magnitude());
        if order.is_ne() {
            return Ok(if sign.is_lt() { order.reverse() } else { order });
        }
        let power = W::power_of_ten(self.scale.abs_diff(other.scale) as u32)?;
        Ok(match self.scale < other.scale {
            true => self.unscaled.times(&power)?.cmp(&other.unscaled),
            false => self.unscaled.cmp(&other.unscaled.times(&power)?),
        })
    }

    /// The same value at a scale of at least `scale`.
    #[inline]
    pub fn padded_to(self, cx: &Context, scale: i64) -> Step<Self> {
        if scale <= self.scale {
            return Ok(self);
        }
        Ok(Self { unscaled: shifted(cx, &self.unscaled, scale - self.scale)?, scale })
    }

    /// Without trailing zeros, as far as the scale stays at `scale` or above.
    pub fn stripped_to(mut self, scale: i64) -> Self {
        if self.unscaled.is_zero() {
            self.scale = self.scale.min(scale);
        }
        for (zeros, power) in [(16, 10_000_000_000_000_000), (1, 10)] {
            while self.scale - zeros >= scale {
                let (quotient, remainder) = self.unscaled.divided_by(&W::from(power));
                if !remainder.is_zero() {
                    break;
                }
                self = Self { unscaled: quotient, scale: self.scale - zeros };
            }
        }
        self
    }
}

/// The number with this many zeros after it.
#[inline]
pub(super) fn shifted<W: Whole>(cx: &Context, number: &W, zeros: i64) -> Step<W> {
    if zeros <= 0 || number.is_zero() {
        return Ok(number.clone());
    }
    check_working_digits(cx, zeros)?;
    number.times(&W::power_of_ten(u32::try_from(zeros).map_err(|_| Stop::Overflow)?)?)
}

#[inline]
fn digit_limit(cx: &Context) -> i64 {
    cx.limits().decimal_digits.min(i32::MAX as usize) as i64
}

#[inline]
pub(super) fn check_digits(cx: &Context, digits: i64) -> Result<()> {
    if digits > digit_limit(cx) { Err(too_long(cx)) } else { Ok(()) }
}

/// A step on the way, such as a dividend, may be twice as long as a result.
#[inline]
pub(super) fn check_working_digits(cx: &Context, digits: i64) -> Result<()> {
    check_digits(cx, digits / 2 - 40)
}

#[cold]
fn too_long(cx: &Context) -> Throw {
    let limit = cx.limits().decimal_digits;
    Exception::Limit.with(format!("a BigDecimal is longer than the limit of {limit} digits"))
}

#[cold]
pub(super) fn arithmetic(message: &'static str) -> Throw {
    Exception::Arithmetic.with(message)
}
