//! `RoundingMode`, `MathContext`, and dropping digits.

use super::Decimal;
use super::exact::{Exact, arithmetic, widening};
use super::whole::{Step, Whole};
use crate::{Class, Context, Exception, JavaObject, Result};

/// In the order of Java's ordinals, which are also the old `ROUND_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundingMode {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    Unnecessary,
}

impl RoundingMode {
    pub const NAMES: [&str; 8] =
        ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"];

    #[inline]
    pub fn from_ordinal(ordinal: i32) -> Result<Self> {
        use RoundingMode::*;
        let mode = [Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven, Unnecessary]
            .get(ordinal as usize)
            .copied();
        mode.ok_or_else(|| Exception::IllegalArgument.with("Invalid rounding mode"))
    }

    /// The rounded quotient, and whether it is exact.
    #[inline]
    pub(super) fn divide<W: Whole>(self, dividend: &W, divisor: &W) -> Step<(W, bool)> {
        let (quotient, remainder) = dividend.divided_by(divisor);
        if remainder.is_zero() {
            return Ok((quotient, true));
        }
        let is_negative = dividend.sign_order() != divisor.sign_order();
        let remainder = remainder.magnitude();
        let against_half = remainder.cmp(&divisor.magnitude().plus(&remainder.negated())?);
        let is_away_from_zero = match self {
            Self::Up => true,
            Self::Down => false,
            Self::Ceiling => !is_negative,
            Self::Floor => is_negative,
            Self::HalfUp => against_half.is_ge(),
            Self::HalfDown => against_half.is_gt(),
            Self::HalfEven => against_half.then((quotient.low_bits() & 1).cmp(&0)).is_gt(),
            Self::Unnecessary => return Err(arithmetic("Rounding necessary").into()),
        };
        let step = i64::from(is_away_from_zero) * if is_negative { -1 } else { 1 };
        Ok((quotient.plus(&step.into())?, false))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MathContext {
    /// The significant digits to keep. Zero keeps all.
    pub precision: u32,
    pub mode: RoundingMode,
}

impl MathContext {
    pub const UNLIMITED: Self = Self { precision: 0, mode: RoundingMode::HalfUp };

    pub fn new(precision: i32, mode: RoundingMode) -> Result<Self> {
        let precision = u32::try_from(precision);
        Ok(Self {
            precision: precision.map_err(|_| Exception::IllegalArgument.with("Digits < 0"))?,
            mode,
        })
    }
}

impl JavaObject for MathContext {
    fn class(&self) -> Class {
        Class::MathContext
    }

    fn to_text(&self, _: &Context) -> String {
        let mode = RoundingMode::NAMES[self.mode as usize];
        format!("precision={} roundingMode={mode}", self.precision)
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast() == Some(self)
    }
}

impl<'a> Decimal<'a> {
    #[inline]
    pub fn set_scale(self, cx: &'a Context, scale: i32, mode: RoundingMode) -> Result<Self> {
        let (number, scale) = (self, i64::from(scale));
        widening!(|number| number.cut_to(scale, mode)?.padded_to(cx, scale)?.finish(cx))
    }

    pub fn round(self, cx: &'a Context, context: MathContext) -> Result<Self> {
        let number = self;
        widening!(|number| number.rounded(context)?.finish(cx))
    }

    pub fn strip_trailing_zeros(self, cx: &'a Context) -> Result<Self> {
        let number = if self.signum() == 0 { return Ok(Self::from_long(0)) } else { self };
        widening!(|number| number.stripped_to(i64::MIN).finish(cx))
    }
}

impl<W: Whole> Exact<W> {
    /// Rounded to a scale of at most `scale`.
    #[inline]
    pub fn cut_to(self, scale: i64, mode: RoundingMode) -> Step<Self> {
        if scale >= self.scale {
            return Ok(self);
        }
        // Every number far below the last place rounds alike.
        let dropped = (self.scale - scale).min(self.unscaled.digits_at_most() + 1);
        let (unscaled, _) = mode.divide(&self.unscaled, &W::power_of_ten(dropped as u32)?)?;
        Ok(Self { unscaled, scale })
    }

    pub fn rounded(mut self, context: MathContext) -> Step<Self> {
        // Rounding 999 up adds a digit, which takes a second turn.
        while context.precision > 0
            && let excess @ 1.. = self.unscaled.digits() - i64::from(context.precision)
        {
            let scale = self.scale - excess;
            self = self.cut_to(scale, context.mode)?;
        }
        Ok(self)
    }
}
