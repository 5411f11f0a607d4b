//! `%d`, `%x`, `%f` and the other conversions of numbers.

use bumpalo::collections::Vec;

use super::{Specifier, mismatch};
use crate::number::{Digits, in_radix};
use crate::object::to_text;
use crate::{Class, Context, Result, Text, TextBuilder, Value};

pub(super) fn whole<'a>(
    cx: &'a Context,
    specifier: &Specifier,
    value: Value<'a>,
) -> Result<Text<'a>> {
    let (number, bits): (i64, u32) = match value {
        Value::Byte(number) => (number.into(), 8),
        Value::Short(number) => (number.into(), 16),
        Value::Int(number) => (number.into(), 32),
        Value::Long(number) => (number, 64),
        Value::Instance(Class::BigInteger, _) if specifier.conversion == b'd' => {
            let text = to_text(cx, value)?.as_bytes();
            let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |it| (-1, it));
            return assemble(cx, specifier, signs(specifier, sign), digits, b"");
        }
        _ => return Err(mismatch(specifier, value)),
    };
    if specifier.conversion == b'd' {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number.unsigned_abs()).as_bytes();
        return assemble(cx, specifier, signs(specifier, number.signum()), digits, b"");
    }
    if b"+ (".iter().any(|&flag| specifier.has(flag)) {
        return Err(specifier.refuse("has no sign"));
    }
    let (radix, prefix) = if specifier.conversion == b'o' { (8, "0") } else { (16, "0x") };
    let digits = in_radix(cx, i128::from(number) & ((1 << bits) - 1), radix);
    assemble(
        cx,
        specifier,
        (if specifier.has(b'#') { prefix } else { "" }, ""),
        digits.as_bytes(),
        b"",
    )
}

/// Java rounds half up from the digits that `toString` would print, not from the binary value.
pub(super) fn real<'a>(
    cx: &'a Context,
    specifier: &Specifier,
    value: Value<'a>,
) -> Result<Text<'a>> {
    let (sign, mut magnitude) = match value {
        Value::Float(number) => return real(cx, specifier, Value::Double(number.into())),
        Value::Double(number) if number.is_nan() => return Ok("NaN".into()),
        Value::Double(number) if number.is_infinite() => {
            let (open, close) = signs(specifier, number.signum() as i64);
            return Text::from(open).concat(cx, "Infinity".into())?.concat(cx, close.into());
        }
        Value::Double(number) => (number.signum() as i64, Magnitude::of_double(cx, number)),
        Value::Decimal(_) => {
            let text = to_text(cx, value)?.as_bytes();
            (if text.starts_with(b"-") { -1 } else { 1 }, Magnitude::of_decimal(cx, text))
        }
        _ => return Err(mismatch(specifier, value)),
    };
    let precision = specifier.precision.map_or(6, |precision| precision as i64);
    let (decimals, notation) = match specifier.conversion {
        b'f' => (precision, Notation::Plain),
        b'e' => {
            if let (Value::Decimal(zero), true) = (value, magnitude.digits.is_empty()) {
                magnitude.point = 1 - i64::from(zero.scale());
            }
            (precision, Notation::Scientific)
        }
        _ => {
            let precision = precision.max(1);
            if !matches!(value, Value::Decimal(_)) {
                magnitude.round_to(precision);
            }
            match magnitude.power() {
                power if (-4..precision).contains(&power) => {
                    (precision - 1 - power, Notation::Plain)
                }
                _ => (precision - 1, Notation::Scientific),
            }
        }
    };
    let (whole, fraction) = magnitude.write(cx, specifier, decimals, notation)?;
    assemble(cx, specifier, signs(specifier, sign), whole.as_bytes(), fraction.as_bytes())
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Plain,
    Scientific,
}

/// A number without its sign.
struct Magnitude<'a> {
    /// With no zero in front, and so empty for zero.
    digits: Vec<'a, u8>,
    /// How many digits come before the point. May be negative, or more than there are.
    point: i64,
}

impl<'a> Magnitude<'a> {
    fn of_double(cx: &'a Context, number: f64) -> Self {
        let Digits { significand, exponent } = Digits::of_double(number);
        Self::new(cx, itoa::Buffer::new().format(significand).as_bytes(), exponent.into())
    }

    fn of_decimal(cx: &'a Context, text: &[u8]) -> Self {
        let mut parts = text.split(|&byte| byte == b'E');
        let mantissa = parts.next().unwrap_or_default();
        let power = parts.next().and_then(|it| str::from_utf8(it).ok()?.parse().ok()).unwrap_or(0);
        let decimals = mantissa.iter().rev().position(|&byte| byte == b'.').unwrap_or(0);
        Self::new(cx, mantissa, power - decimals as i64)
    }

    fn new(cx: &'a Context, text: &[u8], exponent: i64) -> Self {
        let digits = text.iter().copied().filter(u8::is_ascii_digit).skip_while(|&it| it == b'0');
        let mut significant = Vec::with_capacity_in(text.len(), cx.scratch(text.len()));
        significant.extend(digits);
        let point = if significant.is_empty() { 1 } else { significant.len() as i64 + exponent };
        Self { digits: significant, point }
    }

    fn power(&self) -> i64 {
        self.point - 1
    }

    fn round_to(&mut self, significant: i64) {
        let Ok(kept) = usize::try_from(significant) else { return self.digits.clear() };
        let rounds_up = self.digits.get(kept).is_some_and(|&next| next >= b'5');
        self.digits.truncate(kept);
        if rounds_up {
            let nines = self.digits.iter().rev().take_while(|&&digit| digit == b'9').count();
            self.digits.truncate(kept - nines);
            match self.digits.last_mut() {
                Some(last) => *last += 1,
                None => {
                    self.digits.push(b'1');
                    self.point += 1;
                }
            }
        }
    }

    /// The digits before the point, and everything from the point on.
    fn write(
        mut self,
        cx: &'a Context,
        specifier: &Specifier,
        decimals: i64,
        notation: Notation,
    ) -> Result<(Text<'a>, Text<'a>)> {
        self.round_to(decimals + if notation == Notation::Plain { self.point } else { 1 });
        let point = if notation == Notation::Plain { self.point } else { 1 };
        let mut whole = TextBuilder::new(cx);
        self.write_digits(&mut whole, (point - 1).min(0), point);
        let mut fraction = TextBuilder::new(cx);
        fraction.push_str(if decimals > 0 || specifier.has(b'#') { "." } else { "" });
        self.write_digits(&mut fraction, point, point + decimals);
        if notation == Notation::Scientific {
            write!(fraction, "e{:+03}", self.power());
        }
        Ok((whole.finish()?, fraction.finish()?))
    }

    /// The digits at these places, with zeros where there are none.
    fn write_digits(&self, out: &mut TextBuilder<'_>, from: i64, to: i64) {
        let clamped = |place: i64| place.clamp(0, self.digits.len() as i64) as usize;
        let digits = &self.digits[clamped(from)..clamped(to)];
        let before = (to.min(0) - from.min(0)) as usize;
        out.push_repeated(b'0', before);
        out.push(Text::from_wtf8(digits));
        out.push_repeated(b'0', (to - from) as usize - before - digits.len());
    }
}

/// What goes before and after a number of this sign.
fn signs(specifier: &Specifier, sign: i64) -> (&'static str, &'static str) {
    match sign {
        ..0 if specifier.has(b'(') => ("(", ")"),
        ..0 => ("-", ""),
        _ if specifier.has(b'+') => ("+", ""),
        _ if specifier.has(b' ') => (" ", ""),
        _ => ("", ""),
    }
}

/// Adds the separators of thousands, and the zeros that fill the width.
fn assemble<'a>(
    cx: &'a Context,
    specifier: &Specifier,
    (open, close): (&str, &str),
    whole: &[u8],
    fraction: &[u8],
) -> Result<Text<'a>> {
    let groups = whole.rchunks(if specifier.has(b',') { 3 } else { usize::MAX }).rev();
    let length = open.len() + whole.len() + groups.len() - 1 + fraction.len() + close.len();
    let mut out = TextBuilder::new(cx);
    out.push_str(open);
    if specifier.has(b'0') {
        out.push_repeated(b'0', specifier.width.unwrap_or(0).saturating_sub(length));
    }
    for (index, group) in groups.enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        out.push(Text::from_wtf8(group));
    }
    out.push(Text::from_wtf8(fraction));
    out.push_str(close);
    out.finish()
}
