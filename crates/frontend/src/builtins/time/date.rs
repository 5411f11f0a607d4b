//! `java.util.Date`, `java.sql.Timestamp`, and the system's clock.

use rowsplit_javalib::time::civil::Civil;
use rowsplit_javalib::time::{Calendar, Field};
use rowsplit_javalib::{Class, Context, Date, Exception, Result, Text, Type, Value};

use super::shared::sample;
use super::types::{Instant, LocalDate, LocalDateTime, Of};
use crate::builtins::convert::java_type;
use crate::builtins::{Argument, DatePart, Output, builtins};

#[derive(Clone, Copy)]
pub struct Timestamp(pub Date);

/// `java.sql.Date`, which differs from a Date in little but its text.
#[derive(Clone, Copy)]
pub struct SqlDate(Date);

java_type! {
    Timestamp = Type::Object(Class::Timestamp), [Value::Date(it)] <=> [Timestamp(it)];
}

builtins! {
    pub static DATE: Date in DateAndTime;

    /// The present.
    #[example = r#"new java.util.Date().getTime() == System.currentTimeMillis()"#]
    #[varies = Varies::ByCall]
    Constructor new[cx]() -> Date { Date::new(cx.now) }

    /// The instant so many milliseconds after the start of 1970 in UTC.
    #[example = r#"new java.util.Date(5L).getTime() == 5"#]
    #[intrinsic = Intrinsic::Rising]
    Constructor new(millis: i64) -> Date { Date::new(millis) }

    /// Midnight of a day. The year counts from 1900, and January is 0.
    #[example = r#"new java.util.Date(124, 0, 31).getDate() == 31"#]
    Constructor new[cx](year: i32, month: i32, day: i32) -> Date {
        at(cx, [year.wrapping_add(1900), month, day, 0, 0, 0])
    }

    /// A minute of a day. The year counts from 1900, and January is 0.
    #[example = r#"new java.util.Date(124, 0, 31, 9, 30).getMinutes() == 30"#]
    Constructor new[cx](year: i32, month: i32, day: i32, hour: i32, minute: i32) -> Date {
        at(cx, [year.wrapping_add(1900), month, day, hour, minute, 0])
    }

    /// A second of a day. The year counts from 1900, and January is 0.
    #[example = r#"new java.util.Date(124, 0, 31, 9, 30, 15).getSeconds() == 15"#]
    Constructor new[cx](year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32) -> Date {
        at(cx, [year.wrapping_add(1900), month, day, hour, minute, second])
    }

    /// Whether it is earlier than another date, by a millisecond or more.
    #[example = r#"new java.util.Date(1).before(new java.util.Date(2))"#]
    #[intrinsic = Intrinsic::Before]
    Method before(date: Date, other: Date) -> bool { date.millis < other.millis }

    /// Whether it is later than another date, by a millisecond or more.
    #[example = r#"new java.util.Date(2).after(new java.util.Date(1))"#]
    #[intrinsic = Intrinsic::After]
    Method after(date: Date, other: Date) -> bool { date.millis > other.millis }

    /// -1, 0 or 1 as it is before, at or after another date.
    #[example = r#"new java.util.Date(1).compareTo(new java.util.Date(9)) == -1"#]
    #[intrinsic = Intrinsic::CompareTo]
    Method compareTo(date: Date, other: Date) -> i32 { date.compare_to(other) }

    /// The milliseconds since the start of 1970 in UTC.
    #[example = r#"new java.util.Date(86400000L).getTime() / 1000 == 86400"#]
    #[intrinsic = Intrinsic::GetTime]
    Method getTime(date: Date) -> i64 { date.millis }

    /// The date of an instant, to the millisecond.
    #[example = "java.util.Date.from(java.time.Instant.EPOCH).getTime() == 0"]
    Function from(instant: Instant<'a>) -> Result<Date> { millis(instant).map(Date::new) }

    /// The same instant for `java.time`.
    #[example = "new java.util.Date(0).toInstant().equals(java.time.Instant.EPOCH)"]
    #[intrinsic = Intrinsic::Rising]
    Method toInstant(date: Date) -> Instant<'a> { Of(date.to_instant().into()) }

    /// The year minus 1900.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getYear() == 124"#]
    #[intrinsic = Intrinsic::DatePart(DatePart::Year)]
    Method getYear[cx](date: Date) -> i32 { get(cx, date, Field::Year) - 1900 }

    /// The month, where January is 0.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getMonth() == 2"#]
    #[intrinsic = Intrinsic::DatePart(DatePart::Month)]
    Method getMonth[cx](date: Date) -> i32 { get(cx, date, Field::Month) }

    /// The day of the month.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getDate() == 10"#]
    #[intrinsic = Intrinsic::DatePart(DatePart::DayOfMonth)]
    Method getDate[cx](date: Date) -> i32 { get(cx, date, Field::DayOfMonth) }

    /// The day of the week, where Sunday is 0.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getDay() == 0"#]
    #[intrinsic = Intrinsic::DatePart(DatePart::DayOfWeek)]
    Method getDay[cx](date: Date) -> i32 { get(cx, date, Field::DayOfWeek) - 1 }

    /// The hour, from 0 to 23.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getHours() == 12"#]
    Method getHours[cx](date: Date) -> i32 { get(cx, date, Field::HourOfDay) }

    /// The minute of the hour.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getMinutes() == 30"#]
    Method getMinutes[cx](date: Date) -> i32 { get(cx, date, Field::Minute) }

    /// The second of the minute.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").getSeconds() == 45"#]
    Method getSeconds[cx](date: Date) -> i32 { get(cx, date, Field::Second) }

    /// The minutes by which UTC is ahead of the run's zone at that time.
    #[example = r#"new java.util.Date(0).getTimezoneOffset() < 24 * 60"#]
    Method getTimezoneOffset[cx](date: Date) -> i32 { (-cx.zone().offset_at(date.millis) / 60_000) as i32 }
}

builtins! {
    pub static TIMESTAMP: Timestamp in DateAndTime;

    /// The instant so many milliseconds after the start of 1970 in UTC.
    #[example = r#"new java.sql.Timestamp(1005L).getNanos() == 5000000"#]
    #[intrinsic = Intrinsic::Rising]
    Constructor new(millis: i64) -> Timestamp { Timestamp(Date::timestamp(millis)) }

    /// A nanosecond of a day. The year counts from 1900, and January is 0.
    #[example = r#"new java.sql.Timestamp(124, 0, 31, 9, 30, 15, 7).getNanos() == 7"#]
    Constructor new[cx](
        year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32, nanos: i32,
    ) -> Result<Timestamp> {
        if !(0..1_000_000_000).contains(&nanos) {
            return Err(Exception::IllegalArgument.with("nanos > 999999999 or < 0"));
        }
        let date = at(cx, [year.wrapping_add(1900), month, day, hour, minute, second]);
        Ok(Timestamp(date.with_nanos(nanos as u32)))
    }

    /// Reads `yyyy-mm-dd hh:mm:ss`, with up to nine decimals, in the run's zone.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45.5").getNanos() == 500000000"#]
    #[cost = Cost::High]
    Function valueOf[cx](text: Option<Text<'a>>) -> Result<Timestamp> {
        Date::parse_timestamp(cx.zone(), text.unwrap_or("".into())).map(Timestamp)
    }

    /// Whether it is earlier than another timestamp, to the nanosecond.
    #[example = r#"new java.sql.Timestamp(1).before(new java.sql.Timestamp(2))"#]
    #[intrinsic = Intrinsic::Before]
    Method before(time: Timestamp, other: Timestamp) -> bool { time.0.order(other.0).is_lt() }

    /// Whether it is later than another timestamp, to the nanosecond.
    #[example = r#"new java.sql.Timestamp(2).after(new java.sql.Timestamp(1))"#]
    #[intrinsic = Intrinsic::After]
    Method after(time: Timestamp, other: Timestamp) -> bool { time.0.order(other.0).is_gt() }

    /// The fraction of the second, in nanoseconds.
    #[example = r#"new java.sql.Timestamp(1).getNanos() == 1000000"#]
    Method getNanos(time: Timestamp) -> i32 { time.0.fraction() as i32 }

    /// A wall time in the run's zone.
    #[example = concat!("java.sql.Timestamp.valueOf(", sample!(LocalDateTime), ").getHours() == 12")]
    Function valueOf[cx](wall: LocalDateTime<'a>) -> Timestamp {
        Timestamp(Date::of_local(cx.zone(), wall.0).with_nanos(wall.0.wall.nanos))
    }

    /// The timestamp of an instant.
    #[example = "java.sql.Timestamp.from(java.time.Instant.EPOCH).getTime() == 0"]
    Function from(instant: Instant<'a>) -> Timestamp {
        Timestamp(Date::new(instant.0.wall.seconds.wrapping_mul(1000)).with_nanos(instant.0.wall.nanos))
    }

    /// Its wall time in the run's zone.
    #[example = r#"java.sql.Timestamp.valueOf("2024-03-10 12:30:45").toLocalDateTime().getHour() == 12"#]
    #[cost = Cost::Medium]
    Method toLocalDateTime[cx](time: Timestamp) -> Result<LocalDateTime<'a>> { time.0.to_local(cx.zone()).map(Of) }
}

builtins! {
    pub static SQL_DATE: SqlDate in DateAndTime;

    /// A date that prints as `yyyy-mm-dd`. It keeps its time of day.
    #[example = r#"new java.sql.Date(new java.util.Date(124, 2, 10).getTime()).toString().equals("2024-03-10")"#]
    Constructor new(millis: i64) -> SqlDate { SqlDate(Date::new(millis)) }

    /// Reads `yyyy-mm-dd`, as midnight in the run's zone.
    #[example = r#"java.sql.Date.valueOf("2024-03-10").equals(new java.util.Date(124, 2, 10))"#]
    #[cost = Cost::High]
    Function valueOf[cx](text: Option<Text<'a>>) -> Result<SqlDate> {
        Date::parse_sql_date(cx.zone(), text.unwrap_or("".into())).map(SqlDate)
    }

    /// A day's midnight in the run's zone.
    #[example = concat!("java.sql.Date.valueOf(", sample!(LocalDate), ").getDate() == 10")]
    Function valueOf[cx](day: LocalDate<'a>) -> SqlDate { SqlDate(Date::of_local(cx.zone(), day.0)) }

    /// Its day in the run's zone.
    #[example = r#"java.sql.Date.valueOf("2024-03-10").toLocalDate().getYear() == 2024"#]
    #[cost = Cost::Medium]
    Method toLocalDate[cx](date: SqlDate) -> Result<LocalDate<'a>> { Ok(Of(date.0.to_local(cx.zone())?.day())) }
}

builtins! {
    pub static SYSTEM: System in DateAndTime;

    /// The present, in milliseconds since the start of 1970 in UTC.
    #[example = r#"System.currentTimeMillis() == new java.util.Date().getTime()"#]
    #[varies = Varies::ByCall]
    Function currentTimeMillis[cx]() -> i64 { cx.now }
}

/// From the year down to the second, where January is 0.
#[inline]
pub fn at(cx: &Context, fields: [i32; 6]) -> Date {
    let [year, month, day, hour, minute, second] = fields.map(i64::from);
    let time = ((hour * 60 + minute) * 60 + second) * 1000;
    Date::at(cx.zone(), Civil { year, month: month + 1, day }, time)
}

#[inline(always)]
fn get(cx: &Context, date: Date, field: Field) -> i32 {
    Calendar::new(cx, date.millis).get(field)
}

fn millis(instant: Instant<'_>) -> Result<i64> {
    instant
        .0
        .wall
        .total_millis()
        .map_err(|_| Exception::IllegalArgument.with("the instant is too far for a Date"))
}

impl<'a> Argument<'a> for SqlDate {
    const TYPE: Type = Type::Object(Class::SqlDate);

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        Date::from_value(cx, value).map(SqlDate)
    }
}

impl<'a> Output<'a> for SqlDate {
    const TYPE: Type = Type::Object(Class::SqlDate);

    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(self.0.to_sql_date(cx))
    }
}
