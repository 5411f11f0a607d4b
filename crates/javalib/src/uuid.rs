//! `java.util.UUID`.

use crate::number::parse_integer;
use crate::{Exception, Result, Text, TextBuilder};

/// Java orders the two halves as signed numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uuid(pub i64, pub i64);

impl Uuid {
    /// `UUID.fromString`: five groups of hexadecimal digits, which may be short or long.
    pub fn parse(text: Text<'_>) -> Result<Self> {
        let groups = text.as_bytes().split(|&byte| byte == b'-');
        if text.length() > 36 || groups.clone().count() != 5 {
            let message = format!("Invalid UUID string: {}", text.excerpt());
            return Err(Exception::IllegalArgument.with(message));
        }
        let bits = groups.zip([32, 16, 16, 16, 48]).try_fold(0, |bits: u128, (group, width)| {
            let group: i64 = parse_integer(Text::from_wtf8(group), 16)?;
            Ok(bits << width | group as u128 & ((1 << width) - 1))
        });
        bits.map(Self::from)
    }

    /// As files spell one: 32 digits, with or without hyphens and braces.
    pub fn from_cell(text: &[u8]) -> Option<Self> {
        uuid::Uuid::try_parse_ascii(text).ok().map(|it| it.as_u128().into())
    }

    pub fn write(self, out: &mut TextBuilder<'_>) {
        let uuid = uuid::Uuid::from_u64_pair(self.0.cast_unsigned(), self.1.cast_unsigned());
        out.push_str(uuid.hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()));
    }

    pub fn version(self) -> i32 {
        (self.0 >> 12 & 15) as i32
    }

    pub fn variant(self) -> i32 {
        [0, 0, 0, 0, 2, 2, 6, 7][(self.1.cast_unsigned() >> 61) as usize]
    }
}

impl From<u128> for Uuid {
    fn from(bits: u128) -> Self {
        Self((bits >> 64) as i64, bits as i64)
    }
}
