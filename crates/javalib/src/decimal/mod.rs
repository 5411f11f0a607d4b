//! `java.math.BigDecimal`.

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;

use crate::Context;

/// `unscaled` times ten to the power of `-scale`. It is `Big` only if `unscaled` outgrows 64 bits.
///
/// Generated code builds `Small` values, and relies on this layout.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Decimal<'a> {
    Small { scale: i32, unscaled: i64 } = 0,
    Big(&'a BigDecimal),
}

impl<'a> Decimal<'a> {
    #[inline]
    pub fn from_i128(cx: &'a Context, unscaled: i128, scale: i32) -> Self {
        match i64::try_from(unscaled) {
            Ok(unscaled) => Self::Small { scale, unscaled },
            Err(_) => Self::from_big(cx, unscaled.into(), scale),
        }
    }

    /// From a two's complement integer of any width, lowest byte first.
    pub fn from_le_bytes(cx: &'a Context, unscaled: &[u8], scale: i32) -> Self {
        Self::from_big(cx, BigInt::from_signed_bytes_le(unscaled), scale)
    }

    fn from_big(cx: &'a Context, unscaled: BigInt, scale: i32) -> Self {
        match i64::try_from(&unscaled) {
            Ok(unscaled) => Self::Small { scale, unscaled },
            Err(_) => Self::Big(cx.keep(BigDecimal::new(unscaled, scale.into()))),
        }
    }
}
