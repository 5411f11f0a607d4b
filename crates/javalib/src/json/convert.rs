//! A node as text, a number or a boolean, by Jackson's lenient rules.

use super::{Json, JsonKind};
use crate::number::{parse_double, parse_long, primitive_value};
use crate::object::to_text;
use crate::{Context, Decimal, Primitive, Result, Text, Value};

impl<'a> Json<'a> {
    /// The Integer, Long, BigInteger or Double of a number.
    #[inline]
    pub fn number(self, cx: &'a Context) -> Result<Option<Value<'a>>> {
        Ok(match (self.kind(), self.whole()) {
            (_, Some(whole)) => Some(whole.try_into().map_or(Value::Long(whole), Value::Int)),
            (JsonKind::Whole, _) => {
                Some(Decimal::parse(cx, Text::from_wtf8(self.0))?.into_big_integer(cx))
            }
            (JsonKind::Real, _) => Some(Value::Double(self.real())),
            _ => None,
        })
    }

    /// A number with no point that fits a `long`.
    #[inline]
    pub fn whole(self) -> Option<i64> {
        str::from_utf8(self.0).ok()?.parse().ok()
    }

    /// Empty for an object, an array and the missing node.
    #[inline]
    pub fn as_text(self, cx: &'a Context) -> Result<Text<'a>> {
        match (self.kind(), self.as_string()) {
            (_, Some(string)) => string.to_text(cx),
            (JsonKind::Real, _) => to_text(cx, Value::Double(self.real())),
            (JsonKind::Array | JsonKind::Object, _) => Ok("".into()),
            _ => Ok(Text::from_wtf8(self.without_sign_of_zero())),
        }
    }

    /// `asInt`, `asLong` and `asDouble`. `None` asks for the default.
    #[inline]
    pub fn as_primitive(self, cx: &'a Context, to: Primitive) -> Result<Option<Value<'static>>> {
        let number = match (self.kind(), self.as_string()) {
            (_, Some(string)) => spelled_number(string.to_text(cx)?.trim(), to),
            (JsonKind::Boolean, _) => Some(Value::Int(self.is_true().into())),
            _ => self.number(cx)?,
        };
        Ok(number.and_then(|it| primitive_value(it, to)))
    }

    /// `None` asks for the default.
    pub fn as_boolean(self, cx: &'a Context) -> Result<Option<bool>> {
        Ok(match self.kind() {
            JsonKind::Whole => Some(self.whole() != Some(0)),
            JsonKind::Real => None,
            _ => str::from_utf8(self.as_text(cx)?.trim().as_bytes())
                .ok()
                .and_then(|it| it.parse().ok()),
        })
    }

    pub fn is_true(self) -> bool {
        self.0 == b"true"
    }

    pub(super) fn real(self) -> f64 {
        fast_float2::parse(self.0).unwrap_or_default()
    }

    pub(super) fn without_sign_of_zero(self) -> &'a [u8] {
        if self.0 == b"-0" { b"0" } else { self.0 }
    }
}

/// Plain digits must fit the type, and anything else is read as a double.
fn spelled_number(text: Text<'_>, to: Primitive) -> Option<Value<'static>> {
    let digits = match text.as_bytes() {
        [b'+' | b'-', digits @ ..] | digits => digits,
    };
    match to {
        Primitive::Int | Primitive::Long if digits.iter().all(u8::is_ascii_digit) => {
            let whole = parse_long(text).ok()?;
            (to == Primitive::Long || i32::try_from(whole).is_ok()).then_some(Value::Long(whole))
        }
        _ => parse_double(text).ok().map(Value::Double),
    }
}
