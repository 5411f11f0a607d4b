//! Quotients and remainders.

use super::exact::{Exact, arithmetic, shifted, widening};
use super::whole::{Step, Whole};
use super::{Decimal, MathContext, RoundingMode};
use crate::{Context, Result};

impl<'a> Decimal<'a> {
    /// Under [`MathContext::UNLIMITED`], throws unless the quotient ends.
    pub fn divide(self, cx: &'a Context, divisor: Self, context: MathContext) -> Result<Self> {
        let dividend = self;
        widening!(|dividend, divisor| dividend.divided(cx, &divisor, context)?.finish(cx))
    }

    #[inline]
    pub fn divide_to_scale(
        self,
        cx: &'a Context,
        divisor: Self,
        scale: i32,
        mode: RoundingMode,
    ) -> Result<Self> {
        let dividend = self;
        widening!(|dividend, divisor| dividend
            .at_scale(cx, &divisor, scale.into(), mode)?
            .0
            .finish(cx))
    }

    pub fn divide_to_integral_value(self, cx: &'a Context, divisor: Self) -> Result<Self> {
        let dividend = self;
        widening!(|dividend, divisor| dividend.whole_quotient(cx, &divisor)?.finish(cx))
    }

    pub fn remainder(self, cx: &'a Context, divisor: Self) -> Result<Self> {
        let dividend = self;
        widening!(|dividend, divisor| {
            let multiple = dividend.whole_quotient(cx, &divisor)?.times(cx, &divisor)?;
            dividend.plus(cx, multiple.negated())?.finish(cx)
        })
    }
}

impl<W: Whole> Exact<W> {
    /// An exact quotient has the scale nearest to the dividend's less the divisor's.
    pub fn divided(&self, cx: &Context, divisor: &Self, context: MathContext) -> Step<Self> {
        let preferred = self.scale - divisor.scale;
        if self.unscaled.is_zero() || divisor.unscaled.is_zero() {
            return Ok(self.at_scale(cx, divisor, preferred, context.mode)?.0);
        }
        let scale = match context.precision {
            0 => preferred + divisor.places_of_reciprocal(),
            precision => {
                let is_longer = self.mantissa().compare(&divisor.mantissa())?.is_ge();
                let order = self.order_of_magnitude() - divisor.order_of_magnitude();
                i64::from(precision) - order - i64::from(is_longer)
            }
        };
        let mode = if context.precision == 0 { RoundingMode::Down } else { context.mode };
        match self.at_scale(cx, divisor, scale, mode)? {
            (quotient, true) => Ok(quotient.stripped_to(preferred)),
            (_, false) if context.precision == 0 => Err(arithmetic(
                "Non-terminating decimal expansion; no exact representable decimal result.",
            )
            .into()),
            (quotient, false) => quotient.rounded(context),
        }
    }

    /// The quotient, and whether it is exact.
    #[inline]
    fn at_scale(
        &self,
        cx: &Context,
        divisor: &Self,
        scale: i64,
        mode: RoundingMode,
    ) -> Step<(Self, bool)> {
        if divisor.unscaled.is_zero() {
            return Err(arithmetic("Division by zero").into());
        }
        // Every quotient far below the last place rounds alike.
        let zeros = (scale + divisor.scale - self.scale).max(-self.unscaled.digits_at_most() - 1);
        let dividend = shifted(cx, &self.unscaled, zeros)?;
        let (unscaled, is_exact) =
            mode.divide(&dividend, &shifted(cx, &divisor.unscaled, -zeros)?)?;
        Ok((Self { unscaled, scale }, is_exact))
    }

    fn whole_quotient(&self, cx: &Context, divisor: &Self) -> Step<Self> {
        let preferred = self.scale - divisor.scale;
        let (quotient, _) = self.at_scale(cx, divisor, 0, RoundingMode::Down)?;
        quotient.stripped_to(preferred).padded_to(cx, preferred)
    }

    /// The digits as a positive number below one.
    fn mantissa(&self) -> Self {
        Self { unscaled: self.unscaled.magnitude(), scale: self.unscaled.digits() }
    }

    /// The places within which a division by these digits ends, if it ever does.
    fn places_of_reciprocal(&self) -> i64 {
        let multiplicity = |prime: i64| {
            let divided = |number: &W| {
                let (quotient, remainder) = number.divided_by(&prime.into());
                remainder.is_zero().then_some(quotient)
            };
            std::iter::successors(divided(&self.unscaled), divided).count() as i64
        };
        multiplicity(2).max(multiplicity(5))
    }
}
