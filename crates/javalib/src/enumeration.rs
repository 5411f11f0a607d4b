//! The constants of Java's enums.

use crate::Class;
use crate::decimal::RoundingMode;

/// The names of an enum's constants, by ordinal.
pub fn names(class: Class) -> &'static [&'static str] {
    match class {
        Class::RoundingMode => &RoundingMode::NAMES,
        _ => &[],
    }
}

pub fn name(class: Class, ordinal: u32) -> &'static str {
    names(class).get(ordinal as usize).copied().unwrap_or_default()
}
