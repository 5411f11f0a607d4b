//! Sums, products, powers and roots.

use super::exact::{Exact, arithmetic, check_working_digits, shifted, widening};
use super::whole::{Step, Whole};
use super::{Decimal, MathContext, RoundingMode};
use crate::{Context, Result};

const MOST_POWER: u32 = 999_999_999;

impl<'a> Decimal<'a> {
    #[inline]
    pub fn plus(self, cx: &'a Context, other: Self) -> Result<Self> {
        let left = self;
        widening!(|left, other| left.plus(cx, other)?.finish(cx))
    }

    #[inline]
    pub fn minus(self, cx: &'a Context, other: Self) -> Result<Self> {
        let left = self;
        widening!(|left, other| left.plus(cx, other.negated())?.finish(cx))
    }

    #[inline]
    pub fn times(self, cx: &'a Context, other: Self) -> Result<Self> {
        let left = self;
        widening!(|left, other| left.times(cx, &other)?.finish(cx))
    }

    #[inline]
    pub fn negate(self, cx: &'a Context) -> Self {
        match self.unscaled_i128() {
            Some(unscaled) => Self::from_i128(cx, -unscaled, self.scale()),
            None => Self::from_big(cx, -self.unscaled_big(), self.scale()),
        }
    }

    #[inline]
    pub fn abs(self, cx: &'a Context) -> Self {
        if self.signum() < 0 { self.negate(cx) } else { self }
    }

    /// The same digits, with the point this many places further right.
    pub fn scale_by_power_of_ten(self, cx: &'a Context, places: i64) -> Result<Self> {
        let number = self;
        widening!(|number| Exact { scale: number.scale - places, ..number }.finish(cx))
    }

    /// Like [`Decimal::scale_by_power_of_ten`], but a moved point leaves no negative scale.
    pub fn move_point_right(self, cx: &'a Context, places: i64) -> Result<Self> {
        let moved = self.scale_by_power_of_ten(cx, places)?;
        moved.set_scale(cx, moved.scale().max(0), RoundingMode::Unnecessary)
    }

    pub fn pow(self, cx: &'a Context, exponent: i32, context: MathContext) -> Result<Self> {
        let is_exact = context.precision == 0;
        let length = exponent.unsigned_abs().checked_ilog10().map_or(0, |it| it + 1);
        if exponent.unsigned_abs() > MOST_POWER
            || if is_exact { exponent < 0 } else { length > context.precision }
        {
            return Err(arithmetic("Invalid operation"));
        }
        let precision = if is_exact { 0 } else { context.precision + length + 1 };
        let (base, working) = (self, MathContext { precision, ..context });
        widening!(|base| base.power(cx, exponent, working)?.rounded(context)?.finish(cx))
    }

    pub fn sqrt(self, cx: &'a Context, context: MathContext) -> Result<Self> {
        let square = self;
        match self.signum() {
            ..0 => Err(arithmetic("Attempted square root of negative BigDecimal")),
            0 => Ok(Self::Small { scale: self.scale() / 2, unscaled: 0 }),
            _ => widening!(|square| square.root(cx, context)?.finish(cx)),
        }
    }
}

impl<W: Whole> Exact<W> {
    #[inline]
    pub fn negated(self) -> Self {
        Self { unscaled: self.unscaled.negated(), scale: self.scale }
    }

    #[inline]
    pub fn plus(self, cx: &Context, other: Self) -> Step<Self> {
        let scale = self.scale.max(other.scale);
        let (left, right) = (self.padded_to(cx, scale)?, other.padded_to(cx, scale)?);
        Ok(Self { unscaled: left.unscaled.plus(&right.unscaled)?, scale })
    }

    #[inline]
    pub fn times(&self, cx: &Context, other: &Self) -> Step<Self> {
        check_working_digits(cx, self.unscaled.digits_at_most() + other.unscaled.digits_at_most())?;
        Ok(Self {
            unscaled: self.unscaled.times(&other.unscaled)?,
            scale: self.scale + other.scale,
        })
    }

    /// By squaring from the highest bit, rounding each step, which is the order that Java specifies.
    fn power(&self, cx: &Context, exponent: i32, context: MathContext) -> Step<Self> {
        let mut power = Self::new(1, 0);
        for bit in (0..u32::BITS - exponent.unsigned_abs().leading_zeros()).rev() {
            power = power.times(cx, &power)?.rounded(context)?;
            if exponent.unsigned_abs() >> bit & 1 == 1 {
                power = power.times(cx, self)?.rounded(context)?;
            }
        }
        if exponent < 0 { Self::new(1, 0).divided(cx, &power, context) } else { Ok(power) }
    }

    fn root(&self, cx: &Context, context: MathContext) -> Step<Self> {
        let precision = i64::from(context.precision);
        let zeros = (2 * precision + 2 - self.unscaled.digits()).max(0);
        let zeros = zeros + ((self.scale + zeros) & 1);
        let square = shifted(cx, &self.unscaled, zeros)?;
        let root = square.square_root();
        let is_exact = root.times(&root)? == square;
        if !is_exact && precision == 0 {
            return Err(arithmetic("Computed square root not exact.").into());
        }
        // One more digit stands for all that follow, and breaks a tie.
        let unscaled = shifted(cx, &root, 1)?.plus(&i64::from(!is_exact).into())?;
        let root = Self { unscaled, scale: (self.scale + zeros) / 2 + 1 }.rounded(context)?;
        root.stripped_to(i64::MIN).padded_to(cx, self.scale / 2)?.rounded(context)
    }
}
