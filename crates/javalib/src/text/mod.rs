//! `java.lang.String`.

use std::borrow::Cow;
use std::fmt;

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

    pub fn to_string_lossy(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.0)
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
