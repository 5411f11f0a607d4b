//! New text from old: joining, repeating, replacing and reversing.

use std::hint::select_unpredictable;

use super::search::find;
use super::{Text, TextBuilder};
use crate::object::write_text;
use crate::{Context, Exception, Items, Result, Value};

impl<'a> Text<'a> {
    pub fn from_units(cx: &'a Context, units: impl Iterator<Item = u16>) -> Result<Self> {
        let mut out = TextBuilder::new(cx);
        units.for_each(|unit| out.push_code_point(unit.into()));
        out.finish()
    }

    #[inline]
    pub fn from_unit(cx: &'a Context, unit: u16) -> Self {
        Text(cx.bytes(super::encode(unit.into(), &mut [0; 4]).0))
    }

    pub fn from_code_point(cx: &'a Context, code_point: i32) -> Result<Self> {
        if !(0..=0x10FFFF).contains(&code_point) {
            return Err(Exception::IllegalArgument.with(format!("{code_point} is no code point")));
        }
        Ok(Text(cx.bytes(super::encode(code_point.cast_unsigned(), &mut [0; 4]).0)))
    }

    #[inline]
    pub fn concat(self, cx: &'a Context, more: Text<'_>) -> Result<Self> {
        let mut out = TextBuilder::with_capacity(cx, self.0.len() + more.0.len());
        out.push(self);
        out.push(more);
        out.finish()
    }

    pub fn repeat(self, cx: &'a Context, count: i32) -> Result<Self> {
        let negative = |_| Exception::IllegalArgument.with(format!("count is negative: {count}"));
        let count = usize::try_from(count).map_err(negative)?;
        let size = self.0.len().saturating_mul(count);
        cx.check_size(size)?;
        let mut out = TextBuilder::with_capacity(cx, size);
        (0..count.min(size)).for_each(|_| out.push(self));
        out.finish()
    }

    #[inline]
    pub fn replace(self, cx: &'a Context, old: Text<'a>, new: Text<'_>) -> Result<Self> {
        if old.is_empty() {
            return self.interleaved(cx, new);
        }
        // Removing a byte could bring two halves of a pair together.
        if let (&[old], [] | [_]) = (old.0, new.0)
            && self.0.is_ascii()
        {
            return Ok(self.replace_byte(cx, old, new.0.first().copied()));
        }
        let (mut rest, part) = self.searchable(cx, old);
        let Some(mut found) = find(rest, part) else { return Ok(self) };
        let pairs_were_divided = rest.len() != self.0.len();
        let mut out = TextBuilder::with_capacity(cx, self.0.len() + new.0.len());
        loop {
            out.push(Text(&rest[..found]));
            out.push(new);
            rest = &rest[found + part.len()..];
            let Some(next) = find(rest, part) else { break };
            found = next;
        }
        out.push(Text(rest));
        let replaced = out.finish()?;
        if pairs_were_divided { Text::from_units(cx, replaced.units()) } else { Ok(replaced) }
    }

    /// Backwards, with each surrogate pair kept whole.
    pub fn reverse(self, cx: &'a Context) -> Result<Self> {
        let mut out = TextBuilder::with_capacity(cx, self.0.len());
        self.code_points().rev().for_each(|it| out.push_code_point(it));
        out.finish()
    }

    /// `StringBuilder.replace`, for which `end` may be past the end.
    pub fn splice(self, cx: &'a Context, begin: i32, end: i32, new: Text<'_>) -> Result<Self> {
        let end = end.min(self.length());
        self.substring(cx, begin, end)?;
        self.substring(cx, 0, begin)?.concat(cx, new)?.concat(cx, self.substring_from(cx, end)?)
    }

    pub fn to_char_array(self, cx: &'a Context) -> Result<&'a Items<'a>> {
        crate::collection::collect(cx, self.units().map(|unit| Ok(Value::Char(unit))))
    }

    /// With no branch on a hit, which no processor could predict.
    fn replace_byte(self, cx: &'a Context, old: u8, new: Option<u8>) -> Self {
        let (out, mut length) = (cx.scratch(self.0.len()).alloc_slice_copy(self.0), 0);
        for &byte in self.0 {
            out[length] = select_unpredictable(byte == old, new.unwrap_or(old), byte);
            length += usize::from(byte != old || new.is_some());
        }
        Text(&out[..length])
    }

    #[cold]
    fn interleaved(self, cx: &'a Context, between: Text<'_>) -> Result<Self> {
        let mut out = TextBuilder::new(cx);
        out.push(between);
        for unit in self.units() {
            out.push_code_point(unit.into());
            out.push(between);
        }
        out.finish()
    }
}

/// `String.join`, whose parts must be text or null.
pub fn join<'a>(cx: &'a Context, separator: Text<'_>, parts: &Items<'_>) -> Result<Text<'a>> {
    let mut out = TextBuilder::new(cx);
    for (index, part) in parts.iter().enumerate() {
        if !matches!(part, Value::String(_) | Value::Null) {
            let message = format!("{} cannot be cast to CharSequence", part.runtime_type());
            return Err(Exception::ClassCast.with(message));
        }
        if index > 0 {
            out.push(separator);
        }
        write_text(&mut out, part)?;
    }
    out.finish()
}
