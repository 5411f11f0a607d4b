//! Steps over the parts of valid JSON.

use std::hash::{Hash, Hasher};
use std::iter::from_fn;

use super::Json;
use crate::{Context, Result, Text, TextBuilder};

/// What lies between a string's quotes, with its escapes.
#[derive(Clone, Copy)]
pub struct JsonString<'a>(&'a [u8]);

impl<'a> JsonString<'a> {
    #[inline]
    pub fn between_quotes(json: &'a [u8]) -> Option<Self> {
        if let [b'"', inner @ .., b'"'] = json { Some(Self(inner)) } else { None }
    }

    #[inline]
    pub fn to_text(self, cx: &'a Context) -> Result<Text<'a>> {
        if !self.has_escapes() {
            return Ok(Text::from_wtf8(self.0));
        }
        let mut out = TextBuilder::with_capacity(cx, self.0.len());
        self.units().for_each(|unit| out.push_code_point(unit.into()));
        out.finish()
    }

    #[inline]
    pub(super) fn is(self, text: Text<'_>) -> bool {
        match self.0.len() > text.as_bytes().len() {
            true => self.has_escapes() && self.units().eq(text.units()),
            false => self.0 == text.as_bytes() && !self.has_escapes(),
        }
    }

    pub(super) fn units(self) -> impl Iterator<Item = u16> {
        let mut written = Text::from_wtf8(self.0).units();
        from_fn(move || {
            let unit = written.next()?;
            if unit != u16::from(b'\\') {
                return Some(unit);
            }
            Some(match written.next()? as u8 {
                b'b' => 8,
                b't' => 9,
                b'n' => 10,
                b'f' => 12,
                b'r' => 13,
                b'u' => (0..4).try_fold(0, |sum, _| {
                    Some(sum << 4 | char::from(written.next()? as u8).to_digit(16)? as u16)
                })?,
                other => other.into(),
            })
        })
    }

    #[inline]
    fn has_escapes(self) -> bool {
        self.0.contains(&b'\\')
    }
}

impl PartialEq for JsonString<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.units().eq(other.units())
    }
}

impl Eq for JsonString<'_> {}

impl Hash for JsonString<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.units().for_each(|unit| state.write_u16(unit));
    }
}

/// The members of an object, and none of any other value.
pub(super) struct Members<'a>(&'a [u8]);

impl<'a> Members<'a> {
    #[inline]
    pub fn of(json: &'a [u8]) -> Self {
        Self(if json.starts_with(b"{") { json } else { b"" })
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (JsonString<'a>, Json<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((next_value(&mut self.0)?.as_string()?, next_value(&mut self.0)?))
    }
}

impl<'a> Json<'a> {
    /// The elements of an array, and none of any other value.
    pub(super) fn elements(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.0.starts_with(b"[") { self.0 } else { b"" };
        from_fn(move || next_value(&mut rest))
    }
}

/// Takes the value after the bracket, colon or comma that `rest` starts with.
#[inline]
fn next_value<'a>(rest: &mut &'a [u8]) -> Option<Json<'a>> {
    let text = rest.get(1..)?.trim_ascii_start();
    let length = match text.first()? {
        b']' | b'}' => return None,
        b'"' => string_length(text),
        b'[' | b'{' => depths(text).find(|(_, depth)| *depth == 0)?.0,
        _ => text.iter().position(|it| matches!(it, b',' | b']' | b'}' | ..=b' '))?,
    };
    let (value, after) = text.split_at_checked(length)?;
    *rest = after.trim_ascii_start();
    Some(Json(value))
}

/// Of the string that the text starts with, quotes included.
#[inline]
fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = text.get(length) {
        length += 1 + usize::from(byte == b'\\');
        if byte == b'"' {
            break;
        }
    }
    length
}

/// The place after each bracket, and how many are open there.
#[inline]
fn depths(text: &[u8]) -> impl Iterator<Item = (usize, isize)> {
    let (mut place, mut depth) = (0, 0);
    from_fn(move || {
        loop {
            let byte = *text.get(place)?;
            place += if byte == b'"' { string_length(&text[place..]) } else { 1 };
            match byte {
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => continue,
            }
            return Some((place, depth));
        }
    })
}

pub(super) fn nesting_exceeds(text: &[u8], limit: usize) -> bool {
    depths(text).any(|(_, depth)| depth > limit as isize)
}
