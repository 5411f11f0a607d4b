//! `java.math.BigDecimal`.

mod arithmetic;
mod convert;
mod division;
mod exact;
mod rounding;
mod text;
mod whole;

use std::cmp::Ordering;

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;

pub use rounding::{MathContext, RoundingMode};

use self::exact::widening;
use self::whole::Whole;
use crate::Context;

/// `unscaled` times ten to the power of `-scale`, in the narrowest variant that holds it.
///
/// Generated code builds `Small` values, and relies on this layout.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Decimal<'a> {
    Small { scale: i32, unscaled: i64 } = 0,
    Wide { scale: i32, unscaled: &'a i128 },
    Big(&'a BigDecimal),
}

impl<'a> Decimal<'a> {
    #[inline]
    pub const fn from_long(number: i64) -> Self {
        Self::Small { scale: 0, unscaled: number }
    }

    #[inline]
    pub fn from_i128(cx: &'a Context, unscaled: i128, scale: i32) -> Self {
        match i64::try_from(unscaled) {
            Ok(unscaled) => Self::Small { scale, unscaled },
            // Without this one value, negating and dividing an `i128` cannot overflow.
            Err(_) if unscaled == i128::MIN => Self::from_big(cx, unscaled.into(), scale),
            Err(_) => Self::Wide { scale, unscaled: cx.scratch(16).alloc(unscaled) },
        }
    }

    /// From a two's complement integer of any width, lowest byte first.
    pub fn from_le_bytes(cx: &'a Context, unscaled: &[u8], scale: i32) -> Self {
        Self::from_big(cx, BigInt::from_signed_bytes_le(unscaled), scale)
    }

    fn from_big(cx: &'a Context, unscaled: BigInt, scale: i32) -> Self {
        match i128::try_from(&unscaled) {
            Ok(unscaled) if unscaled != i128::MIN => Self::from_i128(cx, unscaled, scale),
            _ => Self::Big(cx.keep(BigDecimal::new(unscaled, scale.into()))),
        }
    }

    #[inline]
    pub fn scale(self) -> i32 {
        match self {
            Self::Small { scale, .. } | Self::Wide { scale, .. } => scale,
            Self::Big(big) => big.fractional_digit_count() as i32,
        }
    }

    /// The unscaled value, if it fits.
    #[inline]
    pub fn unscaled_i128(self) -> Option<i128> {
        match self {
            Self::Small { unscaled, .. } => Some(unscaled.into()),
            Self::Wide { unscaled, .. } => Some(*unscaled),
            Self::Big(_) => None,
        }
    }

    pub fn unscaled_big(self) -> BigInt {
        match self {
            Self::Small { unscaled, .. } => unscaled.into(),
            Self::Wide { unscaled, .. } => (*unscaled).into(),
            Self::Big(big) => big.as_bigint_and_scale().0.into_owned(),
        }
    }

    #[inline]
    pub fn signum(self) -> i32 {
        self.unscaled_i128().map_or_else(|| self.unscaled_big().sign_order(), |it| it.cmp(&0))
            as i32
    }

    /// The number of digits of the unscaled value.
    pub fn precision(self) -> i32 {
        self.unscaled_i128().map_or_else(|| self.unscaled_big().digits(), |it| it.digits()) as i32
    }

    /// By value, so that 1.50 is 1.5.
    #[inline]
    pub fn compare(self, other: Decimal<'_>) -> Ordering {
        match (self, other) {
            (Self::Small { scale, unscaled }, Decimal::Small { scale: same, unscaled: right })
                if scale == same =>
            {
                unscaled.cmp(&right)
            }
            _ => {
                let left = self;
                widening!(|left, other| left.compare(&other)).unwrap_or(Ordering::Equal)
            }
        }
    }

    /// By value and scale, so that 1.50 is not 1.5.
    pub fn equals(self, other: Decimal<'_>) -> bool {
        self.scale() == other.scale() && self.compare(other).is_eq()
    }

    pub fn hash_code(self) -> i32 {
        self.unscaled_hash_code().wrapping_mul(31).wrapping_add(self.scale())
    }

    /// `BigInteger.hashCode`.
    pub fn unscaled_hash_code(self) -> i32 {
        let mix = |hash: i32, word: u32| hash.wrapping_mul(31).wrapping_add(word.cast_signed());
        let magnitude = match self.unscaled_i128() {
            Some(small) => [96, 64, 32, 0]
                .into_iter()
                .fold(0, |hash, shift| mix(hash, (small.unsigned_abs() >> shift) as u32)),
            None => self.unscaled_big().iter_u32_digits().rev().fold(0, mix),
        };
        magnitude.wrapping_mul(self.signum())
    }
}
