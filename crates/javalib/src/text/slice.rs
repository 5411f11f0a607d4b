//! Parts of a text, by UTF-16 index.
//!
//! An offset counts bytes. One that falls inside a four-byte character stands for the place between
//! the two halves of its surrogate pair.

use std::ops::Range;

use super::utf16::{encode, is_continuation, split_surrogates};
use super::{Text, TextBuilder};
use crate::{Context, Exception, Result, Throw, character};

impl<'a> Text<'a> {
    #[inline]
    pub fn char_at(self, index: i32) -> Result<u16> {
        match self.0.get(..=index as u32 as usize) {
            Some(head @ [.., last]) if head.is_ascii() => Ok((*last).into()),
            _ => self.units().nth(index as usize).ok_or_else(|| self.no_such_index(index)),
        }
    }

    /// The code point that starts at `index`, or the second half of a pair.
    pub fn code_point_at(self, cx: &Context, index: i32) -> Result<u32> {
        let rest = self.offset_of(index).map(|start| self.slice(cx, start..self.0.len()));
        rest.and_then(|it| it.code_points().next()).ok_or_else(|| self.no_such_index(index))
    }

    pub fn code_point_before(self, cx: &Context, index: i32) -> Result<u32> {
        let head = self.offset_of(index).map(|end| self.slice(cx, 0..end));
        head.and_then(|it| it.code_points().next_back()).ok_or_else(|| self.no_such_index(index))
    }

    #[inline]
    pub fn substring(self, cx: &'a Context, begin: i32, end: i32) -> Result<Self> {
        match self.0.get(..end as usize) {
            Some(head) if (0..=end).contains(&begin) && head.is_ascii() => {
                Ok(Text(&head[begin as usize..]))
            }
            _ => match self.offset_of(begin).zip(self.offset_of(end)) {
                Some((start, end)) if start <= end => Ok(self.slice(cx, start..end)),
                _ => Err(self.no_such_range(begin, end)),
            },
        }
    }

    #[inline]
    pub fn substring_from(self, cx: &'a Context, begin: i32) -> Result<Self> {
        self.rest_from(cx, begin).ok_or_else(|| self.no_such_range(begin, self.length()))
    }

    /// The parts that `regionMatches` compares, if both texts have them. A negative length
    /// compares nothing, but still counts towards the bounds.
    pub fn regions(
        self,
        cx: &'a Context,
        index: i32,
        other: Option<Self>,
        start: i32,
        length: i32,
    ) -> Result<Option<(Self, Self)>> {
        let part = |text: Self, begin: i32| match length {
            ..0 => (begin >= 0 && begin + length <= text.length()).then_some(Text(b"")),
            _ => text.region(cx, begin, length),
        };
        // Java looks at the other text last, so null may pass.
        let Some(own) = part(self, index).filter(|_| start >= 0) else { return Ok(None) };
        Ok(Some(own).zip(part(other.ok_or_else(Throw::null)?, start)))
    }

    /// The text up to `end`, once the range from `begin` is known to be in it.
    pub fn up_to_end_of(self, cx: &'a Context, begin: i32, end: i32) -> Result<Self> {
        self.substring(cx, begin, end).and_then(|_| self.substring(cx, 0, end))
    }

    /// The `length` units from `begin`, if it has them all.
    pub fn region(self, cx: &'a Context, begin: i32, length: i32) -> Option<Self> {
        let rest = self.rest_from(cx, begin)?;
        Some(rest.slice(cx, 0..rest.offset_of(length)?))
    }

    /// Without the spaces and control characters at either end.
    #[inline]
    pub fn trim(self) -> Self {
        let mut bytes = self.0;
        while let [0..=b' ', rest @ ..] = bytes {
            bytes = rest;
        }
        while let [rest @ .., 0..=b' '] = bytes {
            bytes = rest;
        }
        Self(bytes)
    }

    #[inline]
    pub fn strip_leading(mut self) -> Self {
        let mut rest = self.code_points();
        while rest.next().is_some_and(character::is_whitespace) {
            self = rest.as_text();
        }
        self
    }

    #[inline]
    pub fn strip_trailing(mut self) -> Self {
        let mut rest = self.code_points();
        while rest.next_back().is_some_and(character::is_whitespace) {
            self = rest.as_text();
        }
        self
    }

    #[inline]
    pub(crate) fn rest_from(self, cx: &'a Context, index: i32) -> Option<Self> {
        Some(self.slice(cx, self.offset_of(index)?..self.0.len()))
    }

    #[inline]
    pub(crate) fn offset_of(self, index: i32) -> Option<usize> {
        let index = usize::try_from(index).ok()?;
        if self.0.get(..index)?.is_ascii() {
            return Some(index);
        }
        let starts_unit = |&offset: &usize| {
            !is_continuation(self.0[offset]) || (offset >= 2 && self.0[offset - 2] >= 0xF0)
        };
        (0..self.0.len()).filter(starts_unit).chain([self.0.len()]).nth(index)
    }

    /// Copies only if a bound divides a surrogate pair.
    #[inline]
    pub(crate) fn slice(self, cx: &'a Context, offsets: Range<usize>) -> Self {
        if self.divides_pair(offsets.start) || self.divides_pair(offsets.end) {
            return Text(cx.bytes(&self.with_halves(offsets)));
        }
        Text(self.0.get(offsets).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn divides_pair(self, offset: usize) -> bool {
        self.0.get(offset).is_some_and(|&byte| is_continuation(byte))
    }

    #[cold]
    fn with_halves(self, Range { mut start, mut end }: Range<usize>) -> Vec<u8> {
        let pair_around = |offset: usize| {
            let whole = Text(self.0.get(offset.checked_sub(2)?..)?).code_points().next()?;
            let (high, low) = split_surrogates(whole);
            (start < end && self.divides_pair(offset)).then_some((high, low?))
        };
        let (first, last) = (pair_around(start), pair_around(end));
        let mut bytes = Vec::new();
        if let Some((_, low)) = first {
            bytes.extend(encode(low.into(), &mut [0; 4]).0);
            start += 2;
        }
        end -= if last.is_some() { 2 } else { 0 };
        bytes.extend(self.0.get(start..end).unwrap_or_default());
        if let Some((high, _)) = last {
            bytes.extend(encode(high.into(), &mut [0; 4]).0);
        }
        bytes
    }

    #[cold]
    fn no_such_index(self, index: i32) -> Throw {
        let length = self.length();
        Exception::StringIndexOutOfBounds.with(format!("index {index}, length {length}"))
    }

    #[cold]
    fn no_such_range(self, begin: i32, end: i32) -> Throw {
        let length = self.length();
        Exception::StringIndexOutOfBounds.with(format!("begin {begin}, end {end}, length {length}"))
    }
}

impl TextBuilder<'_> {
    #[inline]
    pub(crate) fn push_slice(&mut self, text: Text<'_>, offsets: Range<usize>) {
        self.push(text.slice(self.context(), offsets));
    }
}
