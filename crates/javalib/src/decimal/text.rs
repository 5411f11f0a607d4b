//! Decimals from and to text.

use bigdecimal::num_bigint::BigInt;

use super::Decimal;
use super::exact::check_digits;
use crate::number::parse_long;
use crate::{Context, Exception, Result, Text, TextBuilder, character};

impl<'a> Decimal<'a> {
    /// `new BigDecimal(String)`: a sign, digits of any script with a point, and an exponent.
    pub fn parse(cx: &'a Context, text: Text<'_>) -> Result<Self> {
        let malformed =
            || Exception::NumberFormat.with(format!("\"{}\" is no decimal number", text.excerpt()));
        let (sign, unsigned) = match text.as_bytes() {
            [b'-', rest @ ..] => (-1, rest),
            [b'+', rest @ ..] | rest => (1, rest),
        };
        let (mantissa, power) = match memchr::memchr2(b'e', b'E', unsigned) {
            Some(at) => (&unsigned[..at], parse_long(Text::from_wtf8(&unsigned[at + 1..])).ok()),
            None => (unsigned, Some(0)),
        };
        let (whole, fraction) = match memchr::memchr(b'.', mantissa) {
            Some(at) => (Text::from_wtf8(&mantissa[..at]), Text::from_wtf8(&mantissa[at + 1..])),
            None => (Text::from_wtf8(mantissa), "".into()),
        };
        let scale = (power.filter(|_| !whole.is_empty() || !fraction.is_empty()))
            .and_then(|power| i64::from(fraction.length()).checked_sub(power)?.try_into().ok())
            .ok_or_else(malformed)?;
        let digits =
            || whole.units().chain(fraction.units()).map(|it| character::digit(it.into(), 10));
        let (mut unscaled, mut significant) = (0_i128, 0);
        for digit in digits() {
            let digit = digit.ok_or_else(malformed)?;
            significant += i64::from(significant > 0 || digit > 0);
            unscaled = unscaled.wrapping_mul(10).wrapping_add(digit.into());
        }
        check_digits(cx, significant)?;
        if significant <= 38 {
            return Ok(Self::from_i128(cx, sign * unscaled, scale));
        }
        let unscaled = digits().flatten().fold(BigInt::ZERO, |sum, digit| sum * 10 + digit);
        Ok(Self::from_big(cx, unscaled * sign, scale))
    }

    /// `toString`: with an exponent if the scale is negative or the number tiny.
    pub fn write(self, out: &mut TextBuilder<'_>) {
        self.write_with_exponents(out, 1);
    }

    /// `toEngineeringString`: any exponent is a multiple of three.
    pub fn write_engineering(self, out: &mut TextBuilder<'_>) {
        self.write_with_exponents(out, 3);
    }

    /// `toPlainString`.
    pub fn write_plain(self, out: &mut TextBuilder<'_>) {
        let scale = if self.signum() == 0 { self.scale().max(0) } else { self.scale() };
        self.write_digits(out, scale.into());
    }

    fn write_with_exponents(self, out: &mut TextBuilder<'_>, step: i64) {
        let scale = i64::from(self.scale());
        let power = i64::from(self.precision()) - 1 - scale;
        if scale >= 0 && power >= -6 {
            return self.write_digits(out, scale);
        }
        let power = match self.signum() {
            0 => power + (-power).rem_euclid(step),
            _ => power - power.rem_euclid(step),
        };
        self.write_digits(out, scale + power);
        if power != 0 {
            write!(out, "E{power:+}");
        }
    }

    /// The unscaled value, with this many digits after the point.
    fn write_digits(self, out: &mut TextBuilder<'_>, scale: i64) {
        let (mut buffer, long) = (itoa::Buffer::new(), &mut String::new());
        let digits = match self.unscaled_i128() {
            Some(unscaled) => buffer.format(unscaled.unsigned_abs()),
            None => {
                *long = self.unscaled_big().magnitude().to_string();
                long
            }
        };
        let places = scale.max(0) as usize;
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        out.push_str(if self.signum() < 0 { "-" } else { "" });
        out.push_str(if whole.is_empty() { "0" } else { whole });
        out.push_repeated(b'0', (-scale).max(0) as usize);
        out.push_str(if places > 0 { "." } else { "" });
        out.push_repeated(b'0', places - fraction.len());
        out.push_str(fraction);
    }
}
