//! Dates and times.

mod calendar;
mod date;

use super::Group;

pub(super) static GROUPS: &[&Group] = &[
    &date::DATE,
    &date::TIMESTAMP,
    &date::SYSTEM,
    &calendar::CONSTANTS,
    &calendar::CALENDAR,
    &calendar::GREGORIAN,
];
