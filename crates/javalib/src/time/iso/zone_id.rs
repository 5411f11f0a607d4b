//! `ZoneId` and `ZoneOffset`.

use super::{DAY_SECONDS, Time, within};
use crate::time::pattern::Cursor;
use crate::time::{Zone, push_offset};
use crate::{Class, Context, Exception, Object, Result, Text, TextBuilder, Value};

/// Offsets are in seconds.
#[derive(Clone, Copy)]
pub enum ZoneId<'a> {
    Offset(i64),
    Region(&'a Zone, &'a Object),
}

impl<'a> ZoneId<'a> {
    #[inline]
    pub fn of(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Time(Time { class: Class::ZoneOffset, seconds, .. }) => {
                Some(Self::Offset(seconds))
            }
            Value::Object(object) => Some(Self::Region(object.downcast()?, object)),
            _ => None,
        }
    }

    #[inline]
    pub fn to_value(self) -> Value<'a> {
        match self {
            Self::Offset(seconds) => {
                Value::Time(Time { seconds, nanos: 0, class: Class::ZoneOffset })
            }
            Self::Region(_, object) => Value::Object(object),
        }
    }

    pub fn region(cx: &'a Context, zone: &Zone) -> Self {
        let object = cx.prepared(zone.id().as_bytes(), || Ok(zone.clone()));
        object.ok().and_then(|it| Self::of(Value::Object(it))).unwrap_or(Self::Offset(0))
    }

    /// `ZoneId.of`.
    pub fn named(cx: &'a Context, name: Text<'_>) -> Result<Self> {
        let bytes = name.as_bytes();
        if let [b'Z'] | [b'+' | b'-', ..] = bytes {
            return Self::parse_offset(name).map(Self::Offset);
        }
        let unknown =
            || Exception::DateTime.with(format!("Unknown time-zone ID: {}", name.excerpt()));
        let object = cx.prepared(bytes, || {
            let sign = bytes.iter().position(|it| b"+-".contains(it)).unwrap_or(bytes.len());
            let (prefix @ (b"UTC" | b"GMT" | b"UT"), offset) = bytes.split_at(sign) else {
                return Zone::named(&name.to_string_lossy()).ok_or_else(unknown);
            };
            let seconds =
                if offset.is_empty() { 0 } else { Self::parse_offset(Text::from_wtf8(offset))? };
            let mut id = TextBuilder::new(cx);
            id.push(Text::from_wtf8(prefix));
            if seconds != 0 {
                ZoneId::Offset(seconds).write(&mut id);
            }
            Ok(Zone::fixed(&id.as_text().to_string_lossy(), seconds * 1000))
        })?;
        Self::of(Value::Object(object)).ok_or_else(unknown)
    }

    /// `ZoneOffset.of`: `Z`, `+h`, `+hh`, `+hh:mm` or `+hh:mm:ss`, with or without the colons.
    pub fn parse_offset(text: Text<'_>) -> Result<i64> {
        let mut cursor = Cursor(text.as_bytes());
        let mut read = || {
            let sign = cursor.sign()?;
            let hours = cursor.digits(cursor.0.len().clamp(1, 2))?;
            let separator: &[u8] = if cursor.0.starts_with(b":") { b":" } else { b"" };
            let mut part = || match cursor.0 {
                [] => Some(0),
                _ => cursor.eat(separator).then(|| cursor.digits(2))?.filter(|it| *it < 60),
            };
            let seconds = (hours * 60 + part()?) * 60 + part()?;
            cursor.0.is_empty().then_some(sign * seconds)
        };
        let invalid =
            || Exception::DateTime.with(format!("Invalid ID for ZoneOffset: {}", text.excerpt()));
        if text.as_bytes() == b"Z" {
            Ok(0)
        } else {
            Self::checked_offset(read().ok_or_else(invalid)?)
        }
    }

    pub fn checked_offset(seconds: i64) -> Result<i64> {
        within("OffsetSeconds", seconds, -18 * 3600, 18 * 3600)
    }

    #[inline]
    pub fn offset_at(self, instant: i64) -> i64 {
        match self {
            Self::Offset(seconds) => seconds,
            Self::Region(zone, _) => zone.iso_offset_at(instant.saturating_mul(1000)) / 1000,
        }
    }

    /// A skipped time moves forward, and a repeated one keeps `preferred` or is the earlier.
    #[inline]
    pub fn to_instant(self, wall: i64, preferred: Option<i64>) -> i64 {
        let [before, after] = [-DAY_SECONDS, DAY_SECONDS].map(|it| self.offset_at(wall + it));
        let mut candidates = preferred.into_iter().chain([before, after]);
        wall - candidates.find(|it| self.offset_at(wall - it) == *it).unwrap_or(before)
    }

    pub fn write(self, out: &mut TextBuilder<'_>) {
        match self {
            Self::Offset(0) => out.push_str("Z"),
            Self::Offset(seconds) => {
                push_offset(out, seconds, if seconds % 60 == 0 { 2 } else { 3 }, ":")
            }
            Self::Region(zone, _) => out.push_str(zone.id()),
        }
    }
}
