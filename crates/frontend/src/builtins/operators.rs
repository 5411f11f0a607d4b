//! What Java's operators on objects lower to.

use super::internal;

internal! {
    /// `bytes.length`.
    pub static BYTES_LENGTH = fn(bytes: &'a [u8]) -> i32 { bytes.len() as i32 }
}
