//! `java.lang.String`.

mod builder;
mod case;
mod charset;
mod edit;
mod locale;
mod pattern;
mod search;
mod slice;
mod utf16;

use std::borrow::Cow;
use std::fmt;

pub use builder::TextBuilder;
pub use charset::Charset;
pub use edit::join;
pub use locale::Locale;
pub use pattern::{ByteClass, BytePattern, Case, Place};
pub(crate) use search::find;
pub use utf16::CodePoints;
pub(crate) use utf16::{encode, join_surrogates, split_surrogates};

/// Text in WTF-8: UTF-8 that may also hold half a surrogate pair, but never two halves that fit.
/// Equal strings therefore have equal bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    /// Bytes that are not WTF-8 give meaningless results, but no panic.
    #[inline]
    pub const fn from_wtf8(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    #[inline]
    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// Half a surrogate pair becomes `?`, as it does when Java writes it.
    pub fn to_string_lossy(self) -> Cow<'a, str> {
        let replaced = |_| self.code_points().map(|it| char::from_u32(it).unwrap_or('?')).collect();
        simdutf8::basic::from_utf8(self.0).map_or_else(replaced, Cow::Borrowed)
    }

    /// The start of the text, for a message.
    pub fn excerpt(self) -> Cow<'a, str> {
        const LIMIT: usize = 200;
        match self.0.iter().skip(LIMIT).position(|&byte| !utf16::is_continuation(byte)) {
            Some(more) => Text(&self.0[..LIMIT + more]).to_string_lossy() + "...",
            None => self.to_string_lossy(),
        }
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string_lossy(), f)
    }
}
