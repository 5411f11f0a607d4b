//! `Double.toString`, `Long.toString` and their like.

use std::fmt::LowerExp;
use std::io::Write;

use crate::{Context, Text, TextBuilder};

/// The digits that Java prints for a finite number, without its sign: the fewest that identify it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits {
    /// Ends in zero only if it is zero.
    pub significand: u64,
    /// The power of ten that the significand is multiplied by.
    pub exponent: i32,
}

impl Digits {
    pub fn of_double(number: f64) -> Self {
        if number.is_subnormal() { Self::of_subnormal(number.abs()) } else { Self::of(number) }
    }

    pub fn of_float(number: f32) -> Self {
        if number.is_subnormal() { Self::of_subnormal(number.abs()) } else { Self::of(number) }
    }

    fn of(number: impl ryu::Float) -> Self {
        Self::read(ryu::Buffer::new().format_finite(number).as_bytes())
    }

    /// Java always has room for two digits, and takes the closest: 4.9E-324, where 5E-324 would do.
    fn of_subnormal(number: impl ryu::Float + LowerExp) -> Self {
        let shortest = Self::of(number);
        let mut buffer = [b' '; 16];
        if shortest.significand >= 10 || write!(&mut buffer[..], "{number:.1e}").is_err() {
            return shortest;
        }
        Self::read(buffer.trim_ascii())
    }

    fn read(text: &[u8]) -> Self {
        let mut parts = text.split(|&byte| byte == b'e');
        let (mantissa, power) =
            (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let whole = |digits: &[u8]| {
            let digits = digits.iter().filter(|it| it.is_ascii_digit());
            digits.fold(0, |sum: u64, digit| sum * 10 + u64::from(digit - b'0'))
        };
        let decimals = mantissa.iter().rev().position(|&byte| byte == b'.').unwrap_or(0);
        let sign = if power.starts_with(b"-") { -1 } else { 1 };
        let mut significand = whole(mantissa);
        let mut exponent = sign * whole(power) as i32 - decimals as i32;
        while significand != 0 && significand % 10 == 0 {
            significand /= 10;
            exponent += 1;
        }
        Self { significand, exponent: if significand == 0 { 0 } else { exponent } }
    }

    fn write(self, out: &mut TextBuilder<'_>) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.significand);
        let power = self.exponent + digits.len() as i32 - 1;
        let mut write_with_point = |before: usize| {
            let (whole, fraction) = digits.split_at(before.min(digits.len()));
            out.push_str(whole);
            out.push_repeated(b'0', before - whole.len());
            out.push_str(".");
            out.push_str(if fraction.is_empty() { "0" } else { fraction });
        };
        match power {
            0..7 => write_with_point(power as usize + 1),
            -3..0 => {
                out.push_str(&"0.00"[..(1 - power) as usize]);
                out.push_str(digits);
            }
            _ => {
                write_with_point(1);
                write!(out, "E{power}");
            }
        }
    }
}

/// In lower case, after a minus sign if it is negative. A radix outside 2 to 36 means ten.
pub fn in_radix(cx: &Context, number: i128, radix: i32) -> Text<'_> {
    let radix = if (2..=36).contains(&radix) { radix as u64 } else { 10 };
    let mut buffer = [b'-'; 65];
    let (mut rest, mut start) = (number.unsigned_abs() as u64, buffer.len());
    while rest != 0 || start == buffer.len() {
        start -= 1;
        buffer[start] = b"0123456789abcdefghijklmnopqrstuvwxyz"[(rest % radix) as usize];
        rest /= radix;
    }
    Text::from_wtf8(cx.bytes(&buffer[start - usize::from(number < 0)..]))
}

pub fn write_double(out: &mut TextBuilder<'_>, number: f64) {
    write_real(out, number, || Digits::of_double(number));
}

pub fn write_float(out: &mut TextBuilder<'_>, number: f32) {
    write_real(out, number.into(), || Digits::of_float(number));
}

fn write_real(out: &mut TextBuilder<'_>, number: f64, digits: impl FnOnce() -> Digits) {
    if number.is_nan() {
        return out.push_str("NaN");
    }
    if number.is_sign_negative() {
        out.push_str("-");
    }
    if number.is_infinite() { out.push_str("Infinity") } else { digits().write(out) }
}
