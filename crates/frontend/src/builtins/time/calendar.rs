//! `java.util.Calendar` and `GregorianCalendar`. Their setters return nothing, so no expression has them.

use rowsplit_javalib::time::civil::is_leap_year;
use rowsplit_javalib::time::{Calendar, Field, TimeZone};
use rowsplit_javalib::{Class, Context, Date, Result, Type, Value};

use super::date::at;
use super::types::{Instant, Of};
use crate::builtins::convert::unexpected;
use crate::builtins::{Argument, Held, Output, builtins};

pub struct Gregorian<'a>(pub Calendar<'a>);

macro_rules! constants {
    ($($name:ident = $value:literal, $doc:literal;)*) => {
        builtins! {
            pub static CONSTANTS: Calendar in DateAndTime;
            $(
                #[doc = $doc]
                #[example = concat!("java.util.Calendar.", stringify!($name), " == ", $value)]
                Constant $name() -> i32 { $value }
            )*
        }
    };
}

constants! {
    ERA = 0, "The field that is BC or AD.";
    YEAR = 1, "The field of the year.";
    MONTH = 2, "The field of the month, where January is 0.";
    WEEK_OF_YEAR = 3, "The field of the week. Weeks start on Sunday, and the first has 1 January.";
    WEEK_OF_MONTH = 4, "The field of the week within the month.";
    DATE = 5, "The same as `DAY_OF_MONTH`.";
    DAY_OF_MONTH = 5, "The field of the day within the month.";
    DAY_OF_YEAR = 6, "The field of the day within the year.";
    DAY_OF_WEEK = 7, "The field of the weekday, where Sunday is 1.";
    DAY_OF_WEEK_IN_MONTH = 8, "The field that is 1 for a month's first seven days, 2 for the next, and so on.";
    AM_PM = 9, "The field that is AM or PM.";
    HOUR = 10, "The field of the hour, from 0 to 11.";
    HOUR_OF_DAY = 11, "The field of the hour, from 0 to 23.";
    MINUTE = 12, "The field of the minute.";
    SECOND = 13, "The field of the second.";
    MILLISECOND = 14, "The field of the millisecond.";
    ZONE_OFFSET = 15, "The field of the zone's standard offset, in milliseconds.";
    DST_OFFSET = 16, "The field of daylight saving, in milliseconds.";
    JANUARY = 0, "A value of `MONTH`.";
    FEBRUARY = 1, "A value of `MONTH`.";
    MARCH = 2, "A value of `MONTH`.";
    APRIL = 3, "A value of `MONTH`.";
    MAY = 4, "A value of `MONTH`.";
    JUNE = 5, "A value of `MONTH`.";
    JULY = 6, "A value of `MONTH`.";
    AUGUST = 7, "A value of `MONTH`.";
    SEPTEMBER = 8, "A value of `MONTH`.";
    OCTOBER = 9, "A value of `MONTH`.";
    NOVEMBER = 10, "A value of `MONTH`.";
    DECEMBER = 11, "A value of `MONTH`.";
    SUNDAY = 1, "A value of `DAY_OF_WEEK`.";
    MONDAY = 2, "A value of `DAY_OF_WEEK`.";
    TUESDAY = 3, "A value of `DAY_OF_WEEK`.";
    WEDNESDAY = 4, "A value of `DAY_OF_WEEK`.";
    THURSDAY = 5, "A value of `DAY_OF_WEEK`.";
    FRIDAY = 6, "A value of `DAY_OF_WEEK`.";
    SATURDAY = 7, "A value of `DAY_OF_WEEK`.";
    AM = 0, "A value of `AM_PM`.";
    PM = 1, "A value of `AM_PM`.";
}

builtins! {
    pub static CALENDAR: Calendar in DateAndTime;

    /// The present, in the run's zone.
    #[example = r#"java.util.Calendar.getInstance().getTime().equals(new java.util.Date())"#]
    #[varies = Varies::ByCall]
    Function getInstance[cx]() -> Calendar<'a> { Calendar::new(cx, cx.now) }

    /// The present, in a zone.
    #[example = r#"java.util.Calendar.getInstance(java.util.TimeZone.getTimeZone("GMT+1")).get(java.util.Calendar.ZONE_OFFSET) == 3600000"#]
    #[varies = Varies::ByCall]
    Function getInstance[cx](zone: Held<'a, TimeZone>) -> Calendar<'a> {
        Calendar::new(cx, cx.now).in_zone(Value::Object(zone.object))
    }

    /// The same instant for `java.time`.
    #[example = "new java.util.GregorianCalendar(2024, 0, 1).toInstant().isAfter(java.time.Instant.EPOCH)"]
    Method toInstant(calendar: Calendar<'a>) -> Instant<'a> { Of(Date::new(calendar.millis).to_instant().into()) }

    /// The instant, as a Date.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 1).getTime().getYear() == 124"#]
    Method getTime(calendar: Calendar<'a>) -> Date { Date::new(calendar.millis) }

    /// The milliseconds since the start of 1970 in UTC.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 1).getTimeInMillis() > 0"#]
    Method getTimeInMillis(calendar: Calendar<'a>) -> i64 { calendar.millis }

    /// The value of a field.
    #[example = r#"new java.util.GregorianCalendar(2024, 1, 1).get(java.util.Calendar.DAY_OF_YEAR) == 32"#]
    Method get(calendar: Calendar<'a>, field: i32) -> Result<i32> { Ok(calendar.get(Field::numbered(field)?)) }

    /// The lowest value of a field.
    #[example = r#"new java.util.GregorianCalendar(2024, 1, 9).getActualMinimum(java.util.Calendar.DATE) == 1"#]
    Method getActualMinimum(calendar: Calendar<'a>, field: i32) -> Result<i32> {
        Ok(calendar.actual_minimum(Field::numbered(field)?))
    }

    /// The highest value of a field in that month or year.
    #[example = r#"new java.util.GregorianCalendar(2024, 1, 9).getActualMaximum(java.util.Calendar.DATE) == 29"#]
    #[cost = Cost::Medium]
    Method getActualMaximum(calendar: Calendar<'a>, field: i32) -> Result<i32> {
        Ok(calendar.actual_maximum(Field::numbered(field)?))
    }

    /// The year that the week belongs to.
    #[example = r#"new java.util.GregorianCalendar(2024, 11, 30).getWeekYear() == 2025"#]
    Method getWeekYear(calendar: Calendar<'a>) -> i32 { calendar.week_year() }

    /// Whether it is earlier than another calendar. False for anything else, even a Date.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 1).before(new java.util.GregorianCalendar(2024, 0, 2))"#]
    Method before[cx](calendar: Calendar<'a>, other: Value<'a>) -> bool {
        Calendar::of(cx, other).is_some_and(|other| calendar.millis < other.millis)
    }

    /// Whether it is later than another calendar. False for anything else, even a Date.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 2).after(new java.util.GregorianCalendar(2024, 0, 1))"#]
    Method after[cx](calendar: Calendar<'a>, other: Value<'a>) -> bool {
        Calendar::of(cx, other).is_some_and(|other| calendar.millis > other.millis)
    }

    /// -1, 0 or 1 as it is before, at or after another calendar.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 32).compareTo(new java.util.GregorianCalendar(2024, 1, 1)) == 0"#]
    Method compareTo(calendar: Calendar<'a>, other: Calendar<'a>) -> i32 { calendar.millis.cmp(&other.millis) as i32 }
}

builtins! {
    pub static GREGORIAN: GregorianCalendar in DateAndTime;

    /// The present, in the run's zone.
    #[example = r#"new java.util.GregorianCalendar().getTime().equals(new java.util.Date())"#]
    #[varies = Varies::ByCall]
    Constructor new[cx]() -> Gregorian<'a> { in_default_zone(cx, Date::new(cx.now)) }

    /// Midnight of a day. January is 0, and a month or a day out of range runs over.
    #[example = r#"new java.util.GregorianCalendar(2024, 2, 0).getTime().getDate() == 29"#]
    Constructor new[cx](year: i32, month: i32, day: i32) -> Gregorian<'a> {
        in_default_zone(cx, at(cx, [year, month, day, 0, 0, 0]))
    }

    /// A minute of a day.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 1, 9, 30).getTime().getHours() == 9"#]
    Constructor new[cx](year: i32, month: i32, day: i32, hour: i32, minute: i32) -> Gregorian<'a> {
        in_default_zone(cx, at(cx, [year, month, day, hour, minute, 0]))
    }

    /// A second of a day.
    #[example = r#"new java.util.GregorianCalendar(2024, 0, 1, 9, 30, 15).getTime().getSeconds() == 15"#]
    Constructor new[cx](year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32) -> Gregorian<'a> {
        in_default_zone(cx, at(cx, [year, month, day, hour, minute, second]))
    }

    /// Whether a year has a 29 February.
    #[example = r#"new java.util.GregorianCalendar().isLeapYear(2024)"#]
    Method isLeapYear(_calendar: Gregorian<'a>, year: i32) -> bool {
        if year > 1582 { is_leap_year(year.into()) } else { year % 4 == 0 }
    }
}

fn in_default_zone(cx: &Context, date: Date) -> Gregorian<'_> {
    Gregorian(Calendar::new(cx, date.millis))
}

impl<'a> Argument<'a> for Calendar<'a> {
    const TYPE: Type = Type::Object(Class::Calendar);

    #[inline]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        Calendar::of(cx, value).ok_or_else(|| unexpected(value))
    }
}

impl<'a> Output<'a> for Calendar<'a> {
    const TYPE: Type = Type::Object(Class::Calendar);

    #[inline]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(self.to_value(cx))
    }
}

impl<'a> Argument<'a> for Gregorian<'a> {
    const TYPE: Type = Type::Object(Class::GregorianCalendar);

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        Calendar::from_value(cx, value).map(Gregorian)
    }
}

impl<'a> Output<'a> for Gregorian<'a> {
    const TYPE: Type = Type::Object(Class::GregorianCalendar);

    #[inline]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        self.0.into_value(cx)
    }
}
