//! Finding one text in another.

use bumpalo::collections::Vec;
use memchr::memmem;

use super::Text;
use super::utf16::encode;
use crate::Context;

/// Up to here a plain scan is done before a searcher would be built.
const SHORT_TEXT: usize = 256;

impl<'a> Text<'a> {
    #[inline]
    pub fn starts_with(self, cx: &'a Context, prefix: Text<'a>) -> bool {
        let (text, prefix) = self.searchable(cx, prefix);
        text.starts_with(prefix)
    }

    pub fn starts_with_at(self, cx: &'a Context, prefix: Text<'a>, index: i32) -> bool {
        self.rest_from(cx, index).is_some_and(|rest| rest.starts_with(cx, prefix))
    }

    #[inline]
    pub fn ends_with(self, cx: &'a Context, suffix: Text<'a>) -> bool {
        let (text, suffix) = self.searchable(cx, suffix);
        text.ends_with(suffix)
    }

    #[inline]
    pub fn contains(self, cx: &'a Context, part: Text<'a>) -> bool {
        let (text, part) = self.searchable(cx, part);
        find(text, part).is_some()
    }

    #[inline]
    pub fn index_of(self, cx: &'a Context, part: Text<'a>) -> i32 {
        let (text, part) = self.searchable(cx, part);
        index_at(text, find(text, part))
    }

    pub fn index_of_from(self, cx: &'a Context, part: Text<'a>, from: i32) -> i32 {
        let from = from.clamp(0, self.length());
        let found = self.rest_from(cx, from).map_or(-1, |rest| rest.index_of(cx, part));
        if found < 0 { -1 } else { from + found }
    }

    pub fn last_index_of(self, cx: &'a Context, part: Text<'a>) -> i32 {
        let (text, part) = self.searchable(cx, part);
        let found = match part {
            &[byte] => memchr::memrchr(byte, text),
            _ => memmem::rfind(text, part),
        };
        index_at(text, found)
    }

    /// The last occurrence that starts at or before `from`.
    pub fn last_index_of_from(self, cx: &'a Context, part: Text<'a>, from: i32) -> i32 {
        let head = self.region(cx, 0, from.saturating_add(part.length())).unwrap_or(self);
        if from < 0 { -1 } else { head.last_index_of(cx, part) }
    }

    /// Applies one of the searches to a character, which is nowhere if it is no code point.
    #[inline]
    pub fn search_for(code_point: i32, search: impl FnOnce(Text<'_>) -> i32) -> i32 {
        match code_point {
            0..=0x10FFFF => search(encode(code_point.cast_unsigned(), &mut [0; 4])),
            _ => -1,
        }
    }

    /// Both texts in a form in which a search for bytes is a search for UTF-16 units. That takes
    /// work only if `part` could match half of a pair.
    #[inline]
    pub(crate) fn searchable(self, cx: &'a Context, part: Text<'a>) -> (&'a [u8], &'a [u8]) {
        match part.0 {
            [0xED, 0xB0..=0xBF, ..] | [.., 0xED, 0xA0..=0xAF, _] => {
                (self.with_pairs_divided(cx), part.with_pairs_divided(cx))
            }
            _ => (self.0, part.0),
        }
    }

    #[cold]
    fn with_pairs_divided(self, cx: &'a Context) -> &'a [u8] {
        let mut bytes = Vec::new_in(cx.scratch(self.0.len() * 2));
        for unit in self.units() {
            bytes.extend_from_slice(encode(unit.into(), &mut [0; 4]).0);
        }
        bytes.into_bump_slice()
    }
}

#[inline]
pub(crate) fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    match *part {
        [] => Some(0),
        [byte] => memchr::memchr(byte, text),
        [first, .., last] if text.len() <= SHORT_TEXT => {
            let starts = &text[..(text.len() + 1).checked_sub(part.len())?];
            memchr::memchr_iter(first, starts).find(|&start| {
                let candidate = &text[start..start + part.len()];
                candidate.last() == Some(&last) && candidate == part
            })
        }
        _ => memmem::find(text, part),
    }
}

#[inline]
fn index_at(text: &[u8], offset: Option<usize>) -> i32 {
    offset.map_or(-1, |offset| Text(&text[..offset]).length())
}
