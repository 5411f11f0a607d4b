//! Dates and times.

mod amounts;
mod calendar;
mod date;
mod enums;
mod formats;
mod local;
mod shared;
mod types;
mod zoned;
mod zones;

pub use formats::DatePattern;

use super::Group;

#[rustfmt::skip]
pub(super) static GROUPS: &[&Group] = &[
    &date::DATE, &date::TIMESTAMP, &date::SQL_DATE, &date::SYSTEM,
    &calendar::CONSTANTS, &calendar::CALENDAR, &calendar::GREGORIAN,
    &formats::SIMPLE, &formats::FORMATTER, &formats::STANDARD,
    &zones::TIME_ZONE, &zones::ZONE_ID, &zones::ZONE_OFFSET,
    &local::DATE, &local::DATE_COMMON, &local::DATE_READ, &local::DATE_FIELDS, &local::DATE_STEPS,
    &local::TIME, &local::TIME_COMMON, &local::TIME_READ, &local::TIME_CLOCK, &local::TIME_STEPS,
    &local::BOTH, &local::BOTH_COMMON, &local::BOTH_READ, &local::BOTH_FIELDS, &local::BOTH_CLOCK, &local::BOTH_STEPS,
    &local::MONTH, &local::MONTH_COMMON, &local::MONTH_READ, &local::MONTH_STEPS,
    &local::YEAR,
    &zoned::INSTANT, &zoned::INSTANT_COMMON, &zoned::INSTANT_STEPS,
    &zoned::ZONED, &zoned::ZONED_COMMON, &zoned::ZONED_READ, &zoned::ZONED_PARTS, &zoned::ZONED_FIELDS, &zoned::ZONED_CLOCK, &zoned::ZONED_STEPS,
    &zoned::OFFSET, &zoned::OFFSET_COMMON, &zoned::OFFSET_READ, &zoned::OFFSET_PARTS,
    &amounts::DURATION, &amounts::DURATION_UNITS, &amounts::PERIOD,
    &enums::UNIT, &enums::UNITS, &enums::WEEKDAY, &enums::WEEKDAYS, &enums::MONTH, &enums::MONTHS,
];
