//! Decimals from and to Java's other numbers.

use std::io::Write;

use super::exact::{arithmetic, widening};
use super::whole::Whole;
use super::{Decimal, RoundingMode};
use crate::number::Digits;
use crate::{Class, Context, Exception, Primitive, Result, Throw, Value};

impl<'a> Decimal<'a> {
    /// Any `Number`. A `double` or `float` gives the digits that it prints.
    #[inline]
    pub fn from_number(number: Value<'a>) -> Result<Self> {
        match number {
            Value::Double(real) => Self::from_double(real),
            Value::Float(real) => Self::as_printed(real.into(), || Digits::of_float(real)),
            Value::Null => Err(Throw::null()),
            other => (other.as_integer().map(Self::from_long).or_else(|| Self::held_by(other)))
                .ok_or_else(|| {
                    Exception::ClassCast.with(format!("a {} is no number", other.runtime_type()))
                }),
        }
    }

    /// The value of a BigDecimal, or of a BigInteger, which is one of scale zero in an instance.
    #[inline]
    pub fn held_by(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Decimal(decimal) => Some(decimal),
            Value::Instance(Class::BigInteger, state) => Self::held_by(state.get(0)?),
            _ => None,
        }
    }

    /// A decimal of scale zero as a BigInteger.
    #[inline]
    pub fn into_big_integer(self, cx: &'a Context) -> Value<'a> {
        Value::Instance(Class::BigInteger, cx.items(&[Value::Decimal(self)]))
    }

    /// `BigDecimal.valueOf(double)`.
    pub fn from_double(real: f64) -> Result<Self> {
        Self::as_printed(real, || Digits::of_double(real))
    }

    /// `new BigDecimal(double)`: the binary value, with all its digits.
    pub fn from_double_exactly(cx: &'a Context, real: f64) -> Result<Self> {
        if finite(real)? == 0.0 {
            return Ok(Self::from_long(0));
        }
        let (fraction, exponent) = libm::frexp(real);
        let bits = libm::scalbn(fraction, 53) as i64;
        let exponent = exponent - 53 + bits.trailing_zeros() as i32;
        let odd = Self::from_long(bits >> bits.trailing_zeros());
        let base = Self::Small {
            scale: (exponent < 0).into(),
            unscaled: if exponent < 0 { 5 } else { 2 },
        };
        base.pow(cx, exponent.abs(), super::MathContext::UNLIMITED)?.times(cx, odd)
    }

    fn as_printed(real: f64, digits: impl FnOnce() -> Digits) -> Result<Self> {
        finite(real)?;
        let Digits { significand, exponent } = digits();
        let is_plain = real == 0.0 || (1e-3..1e7).contains(&real.abs());
        // Java prints at least one digit after the point.
        let zeros = if is_plain { (exponent + 1).max(0) } else { (significand < 10).into() };
        let unscaled = significand as i64 * 10_i64.pow(zeros as u32) * real.signum() as i64;
        Ok(Self::Small { scale: zeros - exponent, unscaled })
    }

    /// `longValue()`, `doubleValue()` and their like.
    #[inline]
    pub fn to_primitive(self, to: Primitive) -> Option<Value<'static>> {
        match to {
            Primitive::Double => Some(Value::Double(self.to_double())),
            Primitive::Float => Some(Value::Float(self.nearest())),
            _ => Value::Long(self.to_long()).convert(to),
        }
    }

    #[inline]
    pub fn to_double(self) -> f64 {
        match self {
            // Both operands are exact, so the quotient is correctly rounded.
            Self::Small { scale: scale @ 0..=18, unscaled }
                if unscaled.unsigned_abs() <= 1 << 53 =>
            {
                unscaled as f64 / 10_i64.pow(scale as u32) as f64
            }
            _ => self.nearest(),
        }
    }

    /// The low 64 bits of the whole part.
    #[inline]
    pub fn to_long(self) -> i64 {
        let number = self;
        let low_bits = widening!(|number| {
            let whole = number.cut_to(0, RoundingMode::Down)?;
            let unit = 10_i64.wrapping_pow(whole.scale.unsigned_abs() as u32);
            Ok(whole.unscaled.low_bits().wrapping_mul(unit))
        });
        low_bits.unwrap_or(0)
    }

    /// Throws if it has a fraction or does not fit.
    pub fn to_whole_exactly<T: TryFrom<i64>>(self) -> Result<T> {
        let number = self;
        widening!(|number| number.cut_to(0, RoundingMode::Unnecessary).map(drop))?;
        let whole = Some(self.to_long()).filter(|it| self.compare(Self::from_long(*it)).is_eq());
        whole.and_then(|it| it.try_into().ok()).ok_or_else(|| arithmetic("Overflow"))
    }

    fn nearest<T: fast_float2::FastFloat>(self) -> T {
        let power = -i64::from(self.scale());
        let parsed = match self.unscaled_i128() {
            Some(unscaled) => {
                let mut buffer = [b' '; 64];
                let written = write!(&mut buffer[..], "{unscaled}e{power}");
                written.ok().and_then(|()| fast_float2::parse(buffer.trim_ascii_end()).ok())
            }
            None => fast_float2::parse(format!("{}e{power}", self.unscaled_big())).ok(),
        };
        parsed.unwrap_or_default()
    }
}

fn finite(real: f64) -> Result<f64> {
    if real.is_finite() { Ok(real) } else { Err(Exception::NumberFormat.with("Infinite or NaN")) }
}
