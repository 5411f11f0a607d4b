//! Jackson's `JsonNode`.

/// A node is the text of one valid JSON value, with no space around it. The missing node is empty.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a [u8]);

impl<'a> Json<'a> {
    pub(crate) const fn from_valid(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }
}
