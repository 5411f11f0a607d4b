//! Columns of cells, as views of the text that they were read from.
//!
//! The text is checked for UTF-8 once, as a whole, which is far quicker than cell by cell.

#![allow(unsafe_code)]

use std::ops::{Deref, Range};
use std::sync::Arc;

use arrow_array::builder::make_view;
use arrow_array::{ArrayRef, StringViewArray};
use arrow_buffer::{Buffer, NullBufferBuilder};

/// Offsets into a text, and into the cells made from it, fit in 32 bits.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

const INLINE_BYTES: usize = 12;

/// Whole records of a text file.
pub struct Text {
    bytes: Buffer,
    is_utf8: bool,
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        assert!(bytes.len() <= MAX_TEXT_BYTES);
        Self { is_utf8: simdutf8::basic::from_utf8(&bytes).is_ok(), bytes: bytes.into() }
    }

    /// `None` if these bytes are not UTF-8.
    #[inline(always)]
    pub fn utf8(&self, range: Range<usize>) -> Option<&str> {
        match self.is_utf8 {
            // SAFETY: `new` checked the bytes, and they cannot change.
            true => unsafe { str::from_utf8_unchecked(&self.bytes) }.get(range),
            false => str::from_utf8(&self.bytes[range]).ok(),
        }
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

/// After the line feed, carriage return or both that end the line at `start`.
#[inline]
pub fn line_end(text: &[u8], start: usize) -> Option<usize> {
    let at = start + memchr::memchr2(b'\n', b'\r', &text[start..])?;
    Some(at + if text[at..].starts_with(b"\r\n") { 2 } else { 1 })
}

pub struct CellColumn<'a> {
    text: &'a Text,
    views: Vec<u128>,
    /// The cells that are not as the text spells them.
    unescaped: String,
    nulls: NullBufferBuilder,
}

/// A cell is not UTF-8. Null was added in its place.
pub struct NotUtf8;

impl<'a> CellColumn<'a> {
    pub fn new(text: &'a Text, rows: usize) -> Self {
        let (views, nulls) = (Vec::with_capacity(rows), NullBufferBuilder::new(rows));
        Self { text, views, unescaped: String::new(), nulls }
    }

    #[inline(always)]
    pub fn push(&mut self, range: Range<usize>) -> Result<(), NotUtf8> {
        let start = range.start;
        let Some(cell) = self.text.utf8(range) else { return self.refuse() };
        // One wide load, in place of a copy whose length the processor cannot predict.
        let view = match self.text[start..].first_chunk().map(|it| u128::from_le_bytes(*it)) {
            Some(wide) if cell.len() <= INLINE_BYTES => {
                (wide & ((1 << (8 * cell.len())) - 1)) << 32 | cell.len() as u128
            }
            Some(wide) => {
                (start as u128) << 96 | u128::from(wide as u32) << 32 | cell.len() as u128
            }
            None => make_view(cell.as_bytes(), 0, start as u32),
        };
        self.views.push(view);
        self.nulls.append_non_null();
        Ok(())
    }

    pub fn push_unescaped(&mut self, cell: &[u8]) -> Result<(), NotUtf8> {
        let Ok(cell) = str::from_utf8(cell) else { return self.refuse() };
        let offset = u32::try_from(self.unescaped.len()).expect("no longer than the text");
        self.views.push(make_view(cell.as_bytes(), 1, offset));
        self.unescaped.push_str(cell);
        self.nulls.append_non_null();
        Ok(())
    }

    #[inline(always)]
    pub fn push_null(&mut self) {
        self.views.push(0);
        self.nulls.append_null();
    }

    pub fn finish(mut self) -> ArrayRef {
        let buffers: Arc<[Buffer]> =
            [self.text.bytes.clone(), self.unescaped.into_bytes().into()].into();
        // SAFETY: each view is of a `str` at its offset in its buffer, and has one null bit.
        Arc::new(unsafe {
            StringViewArray::new_unchecked(self.views.into(), buffers, self.nulls.finish())
        })
    }

    #[cold]
    fn refuse(&mut self) -> Result<(), NotUtf8> {
        self.push_null();
        Err(NotUtf8)
    }
}
