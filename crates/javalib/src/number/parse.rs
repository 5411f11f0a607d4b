//! `Long.parseLong`, `Double.parseDouble` and their like.

use crate::{Exception, Result, Text, Throw, character};

#[inline]
pub fn parse_long(text: Text<'_>) -> Result<i64> {
    parse_integer(text, 10)
}

/// An optional sign, then digits of any script, and no spaces.
#[inline]
pub fn parse_integer<T: TryFrom<i128>>(text: Text<'_>, radix: i32) -> Result<T> {
    let (sign, digits) = split_sign(text.as_bytes());
    signed(sign, digits, radix).ok_or_else(|| malformed(text))
}

/// Not even zero may have a minus sign.
pub fn parse_unsigned<T: TryFrom<i128>>(text: Text<'_>, radix: i32) -> Result<T> {
    if text.as_bytes().starts_with(b"-") {
        Err(malformed(text))
    } else {
        parse_integer(text, radix)
    }
}

/// `Long.decode`: hexadecimal after `0x` or `#`, octal after `0`, and otherwise decimal.
pub fn decode_integer<T: TryFrom<i128>>(text: Text<'_>) -> Result<T> {
    let (sign, unsigned) = split_sign(text.as_bytes());
    let number = match unsigned {
        [b'0', b'x' | b'X', digits @ ..] | [b'#', digits @ ..] => signed(sign, digits, 16),
        [b'0', ..] => signed(sign, unsigned, 8),
        _ => signed(sign, unsigned, 10),
    };
    number.ok_or_else(|| malformed(text))
}

#[inline]
pub fn parse_double(text: Text<'_>) -> Result<f64> {
    parse_real(text, 53, -1074, |exact| exact)
}

#[inline]
pub fn parse_float(text: Text<'_>) -> Result<f32> {
    parse_real(text, 24, -149, |exact| exact as f32)
}

#[inline]
fn split_sign(bytes: &[u8]) -> (i8, &[u8]) {
    match bytes {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    }
}

#[inline]
fn signed<T: TryFrom<i128>>(sign: i8, digits: &[u8], radix: i32) -> Option<T> {
    T::try_from(i128::from(sign) * i128::from(magnitude(digits, radix)?)).ok()
}

#[inline]
fn magnitude(digits: &[u8], radix: i32) -> Option<u64> {
    if radix == 10 && (1..=19).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit) {
        return Some(digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')));
    }
    if digits.is_empty() {
        return None;
    }
    Text::from_wtf8(digits).units().try_fold(0, |sum: u64, unit| {
        let digit = character::digit(unit.into(), radix)?;
        sum.checked_mul(radix as u64)?.checked_add(digit.into())
    })
}

/// `precision` is the type's significant bits, and `least` the power of two of its smallest value.
#[inline]
fn parse_real<T: fast_float2::FastFloat>(
    text: Text<'_>,
    precision: i64,
    least: i64,
    narrow: fn(f64) -> T,
) -> Result<T> {
    let (sign, unsigned) = split_sign(text.trim().as_bytes());
    let bare = match unsigned {
        [bare @ .., b'd' | b'D' | b'f' | b'F'] | bare => bare,
    };
    let number = match bare {
        [b'0', b'x' | b'X', rest @ ..] => hexadecimal(rest, precision, least).map(narrow),
        [b'0'..=b'9' | b'.', ..] => fast_float2::parse(bare).ok(),
        _ if unsigned == b"NaN" => Some(narrow(f64::NAN)),
        _ if unsigned == b"Infinity" => Some(narrow(f64::INFINITY)),
        _ => None,
    };
    number.map(|it| if sign < 0 { -it } else { it }).ok_or_else(|| malformed(text))
}

/// What follows `0x` in `0x1.8p3`, rounded once, half to even.
#[cold]
fn hexadecimal(bytes: &[u8], precision: i64, least: i64) -> Option<f64> {
    let (mantissa, power) = str::from_utf8(bytes).ok()?.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (sign, power) = split_sign(power.as_bytes());
    if whole.len() + fraction.len() == 0 || power.is_empty() {
        return None;
    }
    let power = power.iter().try_fold(0, |sum: i64, &digit| {
        Some((sum * 10 + i64::from(char::from(digit).to_digit(10)?)).min(1 << 40))
    })?;
    let (mut bits, mut power) = (0_u128, i64::from(sign) * power - 4 * fraction.len() as i64);
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if bits >> 100 == 0 {
            bits = bits << 4 | digit;
        } else {
            (bits, power) = (bits | digit.min(1), power + 4);
        }
    }
    let dropped =
        (i64::from(128 - bits.leading_zeros()) - precision).max(least - power).clamp(0, 120);
    if dropped > 0 {
        bits = (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    }
    Some(libm::scalbn(bits as f64, (power + dropped).clamp(-9999, 9999) as i32))
}

#[cold]
fn malformed(text: Text<'_>) -> Throw {
    Exception::NumberFormat.with(format!("For input string: \"{}\"", text.excerpt()))
}
