//! Builds text in the context's arena.

use std::fmt;

use bumpalo::collections::Vec;

use super::Text;
use super::utf16::{encode, join_surrogates};
use crate::{Context, Result};

/// Stops growing at the size limit, which [`TextBuilder::finish`] then reports. `write!` works on it
/// and returns nothing.
pub struct TextBuilder<'a> {
    cx: &'a Context,
    bytes: Vec<'a, u8>,
    overflowed: bool,
}

impl<'a> TextBuilder<'a> {
    #[inline]
    pub fn new(cx: &'a Context) -> Self {
        Self::with_capacity(cx, 48)
    }

    #[inline]
    pub fn with_capacity(cx: &'a Context, bytes: usize) -> Self {
        let capacity = bytes.min(cx.limits().value_bytes);
        Self { cx, bytes: Vec::with_capacity_in(capacity, cx.scratch(capacity)), overflowed: false }
    }

    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// What has been written so far.
    pub fn as_text(&self) -> Text<'_> {
        Text(&self.bytes)
    }

    /// Appends text, joining two halves of a surrogate pair where they meet.
    #[inline]
    pub fn push(&mut self, text: Text<'_>) {
        match text.0 {
            [0xED, 0xB0..=0xBF, _, ..] => self.push_after_high_surrogate(text.0),
            bytes => self.extend(bytes),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.extend(text.as_bytes());
    }

    /// Appends a code point, or half a surrogate pair.
    #[inline]
    pub fn push_code_point(&mut self, code_point: u32) {
        self.push(encode(code_point, &mut [0; 4]));
    }

    /// Appends an ASCII character `count` times.
    pub fn push_repeated(&mut self, ascii: u8, count: usize) {
        if self.make_room(count) {
            self.bytes.resize(self.bytes.len() + count, ascii);
        }
    }

    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.overflowed |= fmt::write(self, arguments).is_err();
    }

    /// Throws if the text has outgrown the limit. For loops that could otherwise run on for long.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.overflowed { self.cx.check_size(usize::MAX) } else { Ok(()) }
    }

    #[inline]
    pub fn finish(self) -> Result<Text<'a>> {
        self.check()?;
        Ok(Text(self.bytes.into_bump_slice()))
    }

    #[inline]
    fn extend(&mut self, bytes: &[u8]) {
        if self.make_room(bytes.len()) {
            self.bytes.extend_from_slice_copy(bytes);
        }
    }

    #[inline]
    fn make_room(&mut self, more: usize) -> bool {
        more <= self.bytes.capacity() - self.bytes.len() || self.grow(more)
    }

    #[cold]
    fn grow(&mut self, more: usize) -> bool {
        let limit = self.cx.limits().value_bytes;
        let needed = self.bytes.len().saturating_add(more);
        self.overflowed |= needed > limit;
        if !self.overflowed {
            let capacity = needed.max(self.bytes.capacity().saturating_mul(2)).min(limit);
            self.cx.scratch(capacity);
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        !self.overflowed
    }

    #[cold]
    fn push_after_high_surrogate(&mut self, bytes: &[u8]) {
        let mut rest = Text(bytes).code_points();
        let high = self.as_text().code_points().next_back();
        match high.zip(rest.next()).and_then(|(high, low)| join_surrogates(high, low)) {
            Some(whole) => {
                self.bytes.truncate(self.bytes.len().saturating_sub(3));
                self.push_code_point(whole);
                self.extend(rest.as_text().0);
            }
            None => self.extend(bytes),
        }
    }
}

impl fmt::Write for TextBuilder<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        if self.overflowed { Err(fmt::Error) } else { Ok(()) }
    }
}
