//! The constants of Java's enums.

use crate::decimal::RoundingMode;
use crate::time::iso::Unit;
use crate::{Class, Exception, Result, Text};

/// The names of an enum's constants, by ordinal.
pub fn names(class: Class) -> &'static [&'static str] {
    match class {
        Class::RoundingMode => &RoundingMode::NAMES,
        Class::ChronoUnit => &Unit::NAMES,
        Class::DayOfWeek => {
            &["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"]
        }
        Class::Month => &[
            "JANUARY",
            "FEBRUARY",
            "MARCH",
            "APRIL",
            "MAY",
            "JUNE",
            "JULY",
            "AUGUST",
            "SEPTEMBER",
            "OCTOBER",
            "NOVEMBER",
            "DECEMBER",
        ],
        _ => &[],
    }
}

pub fn name(class: Class, ordinal: u32) -> &'static str {
    names(class).get(ordinal as usize).copied().unwrap_or_default()
}

/// `valueOf`.
pub fn ordinal(class: Class, name: Text<'_>) -> Result<u32> {
    let unknown = || {
        Exception::IllegalArgument.with(format!(
            "No {} is called {}",
            class.simple_name(),
            name.excerpt()
        ))
    };
    names(class)
        .iter()
        .position(|it| Text::from(*it) == name)
        .map(|it| it as u32)
        .ok_or_else(unknown)
}
