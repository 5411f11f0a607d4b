//! The two integer types under a decimal. Each algorithm is written once, for both.

use std::cmp::Ordering;

use bigdecimal::num_bigint::BigInt;

use super::Decimal;
use crate::{Context, Throw};

/// Why a computation has no result.
pub(super) enum Stop {
    /// It needs a wider integer type.
    Overflow,
    Throw(Throw),
}

pub(super) type Step<T> = Result<T, Stop>;

impl From<Throw> for Stop {
    fn from(throw: Throw) -> Self {
        Self::Throw(throw)
    }
}

pub(super) trait Whole: Clone + Ord + From<i64> {
    fn unscaled(decimal: Decimal<'_>) -> Step<Self>;
    fn into_decimal(self, cx: &Context, scale: i32) -> Decimal<'_>;
    fn power_of_ten(exponent: u32) -> Step<Self>;
    fn plus(&self, other: &Self) -> Step<Self>;
    fn times(&self, other: &Self) -> Step<Self>;
    /// The quotient towards zero, and the remainder. The divisor is not zero.
    fn divided_by(&self, divisor: &Self) -> (Self, Self);
    fn negated(&self) -> Self;
    fn square_root(&self) -> Self;
    fn sign_order(&self) -> Ordering;
    /// Zero has one.
    fn digits(&self) -> i64;
    /// At least [`Whole::digits`], found quickly.
    fn digits_at_most(&self) -> i64;
    /// In two's complement.
    fn low_bits(&self) -> i64;

    fn is_zero(&self) -> bool {
        self.sign_order().is_eq()
    }

    fn magnitude(&self) -> Self {
        if self.sign_order().is_lt() { self.negated() } else { self.clone() }
    }
}

const POWERS_OF_TEN: [i128; 39] = {
    let mut powers = [1; 39];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

#[inline]
fn negatable(result: Option<i128>) -> Step<i128> {
    match result {
        Some(i128::MIN) | None => Err(Stop::Overflow),
        Some(result) => Ok(result),
    }
}

impl Whole for i128 {
    #[inline]
    fn unscaled(decimal: Decimal<'_>) -> Step<Self> {
        negatable(decimal.unscaled_i128())
    }

    #[inline]
    fn into_decimal(self, cx: &Context, scale: i32) -> Decimal<'_> {
        Decimal::from_i128(cx, self, scale)
    }

    #[inline]
    fn power_of_ten(exponent: u32) -> Step<Self> {
        negatable(POWERS_OF_TEN.get(exponent as usize).copied())
    }

    #[inline]
    fn plus(&self, other: &Self) -> Step<Self> {
        negatable(self.checked_add(*other))
    }

    #[inline]
    fn times(&self, other: &Self) -> Step<Self> {
        match (i64::try_from(*self), i64::try_from(*other)) {
            (Ok(left), Ok(right)) => Ok(i128::from(left) * i128::from(right)),
            _ => negatable(self.checked_mul(*other)),
        }
    }

    #[inline]
    fn divided_by(&self, divisor: &Self) -> (Self, Self) {
        let quotient = match (i64::try_from(*self), i64::try_from(*divisor)) {
            (Ok(left), Ok(right @ 1..)) => (left / right).into(),
            _ => self / divisor,
        };
        (quotient, self - quotient * divisor)
    }

    #[inline]
    fn negated(&self) -> Self {
        -self
    }

    fn square_root(&self) -> Self {
        self.abs().isqrt()
    }

    #[inline]
    fn sign_order(&self) -> Ordering {
        self.cmp(&0)
    }

    #[inline]
    fn digits(&self) -> i64 {
        let bits = 128 - self.unsigned_abs().leading_zeros() as usize;
        let floor = (bits * 1233) >> 12;
        (floor as i64 + i64::from(self.abs() >= POWERS_OF_TEN[floor])).max(1)
    }

    #[inline]
    fn digits_at_most(&self) -> i64 {
        39
    }

    #[inline]
    fn low_bits(&self) -> i64 {
        *self as i64
    }
}

impl Whole for BigInt {
    fn unscaled(decimal: Decimal<'_>) -> Step<Self> {
        Ok(decimal.unscaled_big())
    }

    fn into_decimal(self, cx: &Context, scale: i32) -> Decimal<'_> {
        Decimal::from_big(cx, self, scale)
    }

    fn power_of_ten(exponent: u32) -> Step<Self> {
        Ok(Self::from(10).pow(exponent))
    }

    fn plus(&self, other: &Self) -> Step<Self> {
        Ok(self + other)
    }

    fn times(&self, other: &Self) -> Step<Self> {
        Ok(self * other)
    }

    fn divided_by(&self, divisor: &Self) -> (Self, Self) {
        let quotient = self / divisor;
        let remainder = self - &quotient * divisor;
        (quotient, remainder)
    }

    fn negated(&self) -> Self {
        -self
    }

    fn square_root(&self) -> Self {
        BigInt::magnitude(self).sqrt().into()
    }

    fn sign_order(&self) -> Ordering {
        self.cmp(&Self::ZERO)
    }

    fn digits(&self) -> i64 {
        let most = self.digits_at_most();
        let is_short = Whole::magnitude(self) < Self::from(10).pow(most as u32 - 1);
        (most - i64::from(is_short)).max(1)
    }

    fn digits_at_most(&self) -> i64 {
        (self.bits() as f64 * std::f64::consts::LOG10_2) as i64 + 1
    }

    fn low_bits(&self) -> i64 {
        let magnitude = self.iter_u64_digits().next().unwrap_or(0).cast_signed();
        magnitude.wrapping_mul(self.sign_order() as i64)
    }
}
