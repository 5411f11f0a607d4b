//! Arrays, lists and sets.

use crate::object::{equals, hash_code, write_text};
use crate::{Items, Result, TextBuilder, Value};

pub fn equal_in_order(left: &Items<'_>, right: &Items<'_>) -> bool {
    left.len() == right.len() && left.iter().zip(right.iter()).all(|(a, b)| equals(a, b))
}

pub fn contains_all(items: &Items<'_>, wanted: &Items<'_>) -> bool {
    wanted.iter().all(|wanted| items.iter().any(|item| equals(wanted, item)))
}

pub fn hash_in_order<'a>(members: impl Iterator<Item = Value<'a>>) -> i32 {
    members.fold(1, |hash: i32, member| hash.wrapping_mul(31).wrapping_add(hash_code(member)))
}

pub fn byte_values(bytes: &[u8]) -> impl Iterator<Item = Value<'static>> {
    bytes.iter().map(|byte| Value::Byte(byte.cast_signed()))
}

/// Appends `[a, b, c]`.
pub fn write_members<'a>(
    out: &mut TextBuilder<'_>,
    members: impl Iterator<Item = Value<'a>>,
) -> Result<()> {
    out.push_str("[");
    for (index, member) in members.enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        write_text(out, member)?;
    }
    out.push_str("]");
    Ok(())
}
